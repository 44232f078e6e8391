package io.sluice.warehouse;

import static java.util.Objects.requireNonNullElse;

import io.sluice.model.S3Url;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;

/** Slices and load history, from STL and STV where they can be read and from SYS where not. */
public final class SystemViews {
  private static final int MAX_ERRORS = 100;

  private final Warehouse warehouse;
  private final int configuredSlices;
  private volatile @Nullable Deployment deployment;

  private record Deployment(boolean provisioned, int slices) {}

  /**
   * A row that COPY rejected.
   *
   * @param value empty on Serverless, which does not keep it
   */
  public record LoadError(
      String url, long line, String column, String value, int code, String reason) {}

  public SystemViews(Warehouse warehouse, int configuredSlices) {
    this.warehouse = warehouse;
    this.configuredSlices = configuredSlices;
  }

  public int slices() {
    return deployment().slices();
  }

  /** How many objects below a prefix COPY has read. The prefix is unique to one attempt. */
  public long objectsRead(S3Url prefix) {
    return warehouse.count(
        deployment().provisioned()
            ? "SELECT COUNT(DISTINCT filename) FROM stl_load_commits WHERE "
                + below("filename", prefix)
            : "SELECT COUNT(DISTINCT file_name) FROM sys_load_detail WHERE "
                + below("file_name", prefix));
  }

  public List<LoadError> errors(S3Url prefix) {
    String sql =
        deployment().provisioned()
            ? "SELECT filename, line_number, colname, raw_field_value, err_code, err_reason FROM stl_load_errors WHERE "
                + below("filename", prefix)
            : "SELECT file_name, line_number, column_name, '' AS raw_field_value, error_code, error_message FROM sys_load_error_detail WHERE "
                + below("file_name", prefix);
    return warehouse.query(
        sql + " ORDER BY 1, 2 LIMIT " + MAX_ERRORS,
        (row, number) ->
            new LoadError(
                text(row, 1),
                row.getLong(2),
                text(row, 3),
                text(row, 4),
                row.getInt(5),
                text(row, 6)));
  }

  private Deployment deployment() {
    Deployment known = deployment;
    if (known == null) {
      known = probe();
      deployment = known;
    }
    return known;
  }

  private Deployment probe() {
    try {
      int slices = (int) warehouse.count("SELECT COUNT(*) FROM stv_slices WHERE type = 'D'");
      return new Deployment(true, slices > 0 ? slices : configuredSlices);
    } catch (DataAccessException e) {
      // Any answer from a server that is still there means the view is not for us.
      warehouse.count("SELECT 1");
      if (e.getMostSpecificCause() instanceof SQLException refusal
          && String.valueOf(refusal.getSQLState()).matches("(08|57).*")) {
        throw e;
      }
      return new Deployment(false, configuredSlices);
    }
  }

  private static String below(String column, S3Url prefix) {
    return "LEFT(%s, %d) = %s"
        .formatted(column, prefix.toString().length(), Quoting.literal(prefix.toString()));
  }

  /** The views pad their text with blanks. */
  private static String text(ResultSet row, int column) throws SQLException {
    return requireNonNullElse(row.getString(column), "").stripTrailing();
  }
}
