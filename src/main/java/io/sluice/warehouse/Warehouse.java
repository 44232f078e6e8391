package io.sluice.warehouse;

import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.util.Credentials;
import io.sluice.settings.Secret;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.jdbc.datasource.DelegatingDataSource;

/**
 * Two pools of connections. A load's transaction must take no snapshot before it has its gate, so
 * whatever it needs to look up goes through the other pool. Both close when idle, so that
 * Serverless can sleep.
 */
public final class Warehouse implements AutoCloseable {
  private static final Duration CONNECT_LIMIT = Duration.ofSeconds(15);
  private static final Duration LOOKUP_LIMIT = Duration.ofMinutes(15);
  private static final Duration IDLE_LIMIT = Duration.ofSeconds(30);

  private final HikariDataSource loads;
  private final HikariDataSource lookups;

  /** Camel shows over JMX the URL of a data source that has one, and a URL may hold a password. */
  private final DataSource loadsWithoutUrl;

  public Warehouse(WarehouseSettings settings, int concurrentLoads) {
    loads = pool("loads", settings, concurrentLoads, settings.statementTimeout());
    loadsWithoutUrl = new DelegatingDataSource(loads);
    // Spare ones serve status queries and the gate watch while every load is busy.
    lookups = pool("lookups", settings, concurrentLoads + 2, LOOKUP_LIMIT);
  }

  /** For transactions, and for statements that may take hours. */
  public DataSource loads() {
    return loadsWithoutUrl;
  }

  /** Runs statements at once, outside any load's transaction, and reconciles their counts. */
  public void execute(List<Sql> statements) {
    Tally tally = new Tally();
    for (Sql sql : statements) {
      if (sql.expectation() instanceof Sql.Anything) {
        execute(sql);
      } else {
        tally.reconcile(sql, count(sql.text()));
      }
    }
  }

  void execute(Sql sql) {
    new JdbcTemplate(lookups).execute(sql.text());
  }

  <T> List<T> query(String sql, RowMapper<T> mapper) {
    return new JdbcTemplate(lookups).query(sql, mapper);
  }

  /** In the transaction of the load that this thread runs. */
  <T> List<T> queryInLoad(String sql, RowMapper<T> mapper) {
    return new JdbcTemplate(loads()).query(sql, mapper);
  }

  long count(String sql) {
    return query(sql, (row, number) -> row.getLong(1)).getFirst();
  }

  /** Runs a user's own statement and gives its result as text: the header, then each row. */
  public void show(String sql, Consumer<List<@Nullable String>> lines) throws SQLException {
    try (Connection connection = loads.getConnection();
        Statement statement = connection.createStatement()) {
      if (!statement.execute(sql)) {
        lines.accept(List.of("rows_changed"));
        lines.accept(List.of(String.valueOf(Math.max(0, statement.getUpdateCount()))));
        return;
      }
      try (ResultSet rows = statement.getResultSet()) {
        int width = rows.getMetaData().getColumnCount();
        for (boolean header = true; header || rows.next(); header = false) {
          List<@Nullable String> line = new ArrayList<>();
          for (int column = 1; column <= width; column++) {
            line.add(header ? rows.getMetaData().getColumnLabel(column) : rows.getString(column));
          }
          lines.accept(line);
        }
      }
    }
  }

  @Override
  public void close() {
    loads.close();
    lookups.close();
  }

  private static HikariDataSource pool(
      String name, WarehouseSettings settings, int size, Duration answerLimit) {
    HikariDataSource pool = new HikariDataSource();
    pool.setPoolName(name);
    pool.setDriverClassName("com.amazon.redshift.Driver");
    pool.setJdbcUrl(settings.url());
    pool.setCredentialsProvider(() -> {
      // The mask forgets old secrets as keys rotate, and a failed login may quote the URL.
      WarehouseSettings.maskSecretsIn(settings.url());
      return Credentials.of(
          settings.user().orElse(null), settings.password().map(Secret::reveal).orElse(null));
    });
    pool.setMaximumPoolSize(size);
    pool.setMinimumIdle(0);
    pool.setIdleTimeout(IDLE_LIMIT.toMillis());
    pool.setKeepaliveTime(0);
    pool.setConnectionTimeout(CONNECT_LIMIT.toMillis());
    pool.setDataSourceProperties(driverProperties(settings.url(), answerLimit));
    return pool;
  }

  static Properties driverProperties(String url, Duration answerLimit) {
    Properties driver = new Properties();
    if (!Pattern.compile("(?i)[?&;](ssl|sslmode|authmech)=").matcher(url).find()) {
      // The driver's own default checks the certificate but not the host name.
      driver.setProperty("sslmode", "verify-full");
    }
    driver.setProperty("loginTimeout", "60");
    driver.setProperty("socketFactory", ProbingSockets.class.getName());
    driver.setProperty("socketTimeout", String.valueOf(Math.max(1, answerLimit.toSeconds())));
    driver.setProperty("raiseExceptionOnSilentRollback", "true");
    driver.setProperty("connectionTimezone", "SERVER");
    driver.setProperty("ApplicationName", "sluice");
    return driver;
  }
}
