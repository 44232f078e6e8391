package io.sluice.plan.asis;

import io.sluice.schema.Column;
import java.util.List;

/** What COPY must be told about a file. Files with equal layouts can share one COPY. */
public sealed interface CopyLayout {
  /** The names are COPY's keywords. */
  enum Compression {
    NONE,
    GZIP,
    ZSTD,
    BZIP2
  }

  /** The table's columns, for COPY's column list. */
  List<Column> columns();

  /**
   * For {@code FORMAT AS CSV}, with the columns in the file's order.
   *
   * @param headerLines for {@code IGNOREHEADER}; 0 if the file has no header
   */
  record Csv(List<Column> columns, Compression compression, char delimiter, int headerLines)
      implements CopyLayout {}

  /** For {@code FORMAT AS JSON 'auto ignorecase'}, with the columns in the table's order. */
  record Json(List<Column> columns, Compression compression) implements CopyLayout {}

  /**
   * For {@code FORMAT AS PARQUET}, with the columns in the file's order.
   *
   * @param nested whether COPY needs {@code SERIALIZETOJSON}
   */
  record Parquet(List<Column> columns, boolean nested) implements CopyLayout {}
}
