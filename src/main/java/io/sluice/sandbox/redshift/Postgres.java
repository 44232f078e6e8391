package io.sluice.sandbox.redshift;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.sluice.sandbox.sql.Lexer;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import org.springframework.util.FileSystemUtils;

/** The PostgreSQL process, and the database in it that looks like Redshift. */
final class Postgres implements Closeable {
  private static final String ADMIN = "postgres";
  private static final Duration PATIENCE = Duration.ofMinutes(2);
  private static final Map<String, String> SETTINGS =
      Map.of(
          "listen_addresses", "127.0.0.1",
          "unix_socket_directories", "",
          // With fsync off, this still keeps commits through a killed process.
          "synchronous_commit", "on",
          "wal_level", "minimal",
          "max_wal_senders", "0",
          "full_page_writes", "off",
          "work_mem", "32MB",
          "jit", "off",
          "log_min_messages", "fatal");

  private final EmbeddedPostgres server;
  private final String password;

  Postgres(Path dir, String user, String password)
      throws IOException, SQLException, InterruptedException {
    this.password = password;
    Path data = dir.resolve("data");
    Path unfinished = dir.resolve("unfinished");
    Files.createDirectories(dir);
    stopOrphan(data);
    boolean create = Files.exists(unfinished) || !Files.exists(data);
    if (create) {
      Files.writeString(unfinished, "");
      FileSystemUtils.deleteRecursively(data);
    }
    server = start(dir, data, password);
    try {
      if (create) {
        createDatabase(user);
        Files.delete(unfinished);
      }
    } catch (IOException | SQLException e) {
      server.close();
      throw e;
    }
  }

  int port() {
    return server.getPort();
  }

  Connection connect() throws SQLException {
    return connect(RedshiftServer.DATABASE, "extended");
  }

  @Override
  public void close() throws IOException {
    server.close();
  }

  private static EmbeddedPostgres start(Path dir, Path data, String password) throws IOException {
    var log = ProcessBuilder.Redirect.appendTo(dir.resolve("postgres.log").toFile());
    Path passwordFile = Files.writeString(Files.createTempFile(dir, "password", ".tmp"), password);
    try {
      EmbeddedPostgres.Builder builder =
          EmbeddedPostgres.builder()
              .setDataDirectory(data)
              .setCleanDataDirectory(false)
              .setPGStartupWait(PATIENCE)
              .setOutputRedirector(log)
              .setErrorRedirector(log)
              .setConnectConfig("password", password)
              // These become options of initdb. The Redshift driver cannot use SCRAM with
              // PostgreSQL.
              .setLocaleConfig("auth", "md5")
              .setLocaleConfig("pwfile", passwordFile.toString())
              .setLocaleConfig("locale", "C");
      SETTINGS.forEach(builder::setServerConfig);
      return builder.start();
    } finally {
      Files.delete(passwordFile);
    }
  }

  private Connection connect(String database, String queryMode) throws SQLException {
    return server
        .getDatabase(ADMIN, database, Map.of("password", password, "preferQueryMode", queryMode))
        .getConnection();
  }

  private void createDatabase(String user) throws SQLException, IOException {
    try (Connection connection = connect("postgres", "simple");
        Statement statement = connection.createStatement()) {
      statement.execute("CREATE USER " + user + " SUPERUSER PASSWORD " + Lexer.literal(password));
      // In SQL_ASCII, lengths count bytes as Redshift's do. Clients still send and get UTF-8.
      statement.execute(
          "CREATE DATABASE "
              + RedshiftServer.DATABASE
              + " TEMPLATE template0 ENCODING 'SQL_ASCII' STRATEGY file_copy");
    }
    try (InputStream script = requireNonNull(Postgres.class.getResourceAsStream("redshift.sql"));
        Connection connection = connect(RedshiftServer.DATABASE, "simple");
        Statement statement = connection.createStatement()) {
      statement.execute(new String(script.readAllBytes(), UTF_8));
    }
  }

  /** PostgreSQL outlives a sandbox that was killed, and still holds the data. */
  private static void stopOrphan(Path data) throws IOException, InterruptedException {
    Path pidFile = data.resolve("postmaster.pid");
    if (!Files.exists(pidFile)) {
      return;
    }
    Optional<ProcessHandle> orphan =
        Files.readAllLines(pidFile).stream()
            .limit(1)
            .filter(line -> line.matches("\\d+"))
            .flatMap(pid -> ProcessHandle.of(Long.parseLong(pid)).stream())
            .filter(process -> process.info().commandLine().orElse("").contains(data.toString()))
            .findFirst();
    if (orphan.isEmpty()) {
      Files.deleteIfExists(pidFile);
      return;
    }
    orphan.get().destroy();
    for (Instant limit = Instant.now().plus(PATIENCE); Files.exists(pidFile); Thread.sleep(20)) {
      if (Instant.now().isAfter(limit)) {
        throw new IOException(
            "the PostgreSQL of an earlier run, process " + orphan.get().pid() + ", does not stop");
      }
    }
  }
}
