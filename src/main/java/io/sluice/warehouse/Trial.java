package io.sluice.warehouse;

import static java.util.Objects.requireNonNull;

import io.sluice.model.LoadId;
import io.sluice.model.S3Url;
import io.sluice.model.TableName;
import java.sql.ResultSet;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.StatementCallback;

/** Times COPYs into a temporary twin of a table, which has its sort and distribution keys. */
public final class Trial {
  private final Warehouse warehouse;
  private final TableName like;
  private final String scratch;

  public record Timing(int copies, long rows, Duration time) {}

  public Trial(Warehouse warehouse, TableName like, LoadId id) {
    this.warehouse = warehouse;
    this.like = like;
    this.scratch = "sluice_tune_" + Quoting.digest(id.text());
  }

  public Timing time(List<S3Url> manifests, Supplier<CopyAccess> access, String format) {
    StatementCallback<Timing> trial =
        statement -> {
          statement.execute("CREATE TEMP TABLE " + scratch + " (LIKE " + Quoting.name(like) + ")");
          try {
            long started = System.nanoTime();
            for (S3Url manifest : manifests) {
              statement.execute(
                  "COPY %s FROM %s %s MANIFEST %s"
                      .formatted(
                          scratch,
                          Quoting.literal(manifest.toString()),
                          access.get().clauses(),
                          format));
            }
            Duration time = Duration.ofNanos(System.nanoTime() - started);
            try (ResultSet count = statement.executeQuery("SELECT COUNT(*) FROM " + scratch)) {
              count.next();
              return new Timing(manifests.size(), count.getLong(1), time);
            }
          } finally {
            statement.execute("DROP TABLE " + scratch);
          }
        };
    return requireNonNull(new JdbcTemplate(warehouse.loads()).execute(trial));
  }
}
