package io.sluice.schema;

/** A column's type, as Redshift spells it. */
public record ColumnType(String sql) {
  /** Reads a type as the catalog or a user writes it. */
  public static ColumnType parse(String sql) {
    return new ColumnType(sql);
  }
}
