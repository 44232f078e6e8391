package io.sluice.warehouse;

import static java.util.Objects.requireNonNullElse;

import io.sluice.model.S3Url;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;

/** Slices and load history, from STL and STV where they can be read and from SYS where not. */
public final class SystemViews {
  private static final int MAX_ERRORS = 100;

  /** As much of a URL as the views keep. */
  private static final int URL_LENGTH = 256;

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

  /** How many of these objects COPY has read. */
  public long objectsRead(List<S3Url> objects) {
    return warehouse.count(
        deployment().provisioned()
            ? "SELECT COUNT(DISTINCT filename) FROM stl_load_commits WHERE "
                + among("filename", objects)
            : "SELECT COUNT(DISTINCT file_name) FROM sys_load_detail WHERE "
                + among("file_name", objects));
  }

  /**
   * The errors of the last COPY that failed on these objects. They are found by object, since the
   * failed session's own ids are stale after some errors and differ between STL and SYS.
   */
  public List<LoadError> errors(List<S3Url> objects) {
    String sql =
        deployment().provisioned()
            ? "SELECT filename, line_number, colname, raw_field_value, err_code, err_reason, query FROM stl_load_errors WHERE "
                + among("filename", objects)
            : "SELECT file_name, line_number, column_name, '' AS raw_field_value, error_code, error_message, query_id FROM sys_load_error_detail WHERE "
                + among("file_name", objects);
    List<Map.Entry<Long, LoadError>> errors =
        warehouse.query(
            sql + " ORDER BY 7 DESC, 1, 2 LIMIT " + MAX_ERRORS,
            (row, number) ->
                Map.entry(
                    row.getLong(7),
                    new LoadError(
                        text(row, 1),
                        row.getLong(2),
                        text(row, 3),
                        text(row, 4),
                        row.getInt(5),
                        text(row, 6))));
    return errors.stream()
        .filter(error -> error.getKey().equals(errors.getFirst().getKey()))
        .map(Map.Entry::getValue)
        .toList();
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

  private static String among(String column, List<S3Url> objects) {
    List<String> urls =
        objects.stream()
            .map(S3Url::toString)
            .map(url -> url.substring(0, Math.min(url.length(), URL_LENGTH)))
            .toList();
    return "TRIM(" + column + ") IN (" + Quoting.literals(urls) + ")";
  }

  /** The views pad their text with blanks. */
  private static String text(ResultSet row, int column) throws SQLException {
    return requireNonNullElse(row.getString(column), "").stripTrailing();
  }
}
