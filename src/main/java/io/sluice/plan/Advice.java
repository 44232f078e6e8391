package io.sluice.plan;

import io.sluice.model.TableName;
import io.sluice.schema.ColumnType;

/** Statements that a person can run to make a table fit a file. */
final class Advice {
  private Advice() {}

  static String addColumn(TableName table, String column, ColumnType type) {
    return alter(table) + " ADD COLUMN " + quoted(column) + " " + type + ";";
  }

  static String widen(TableName table, String column, ColumnType type) {
    return alter(table) + " ALTER COLUMN " + quoted(column) + " TYPE " + type + ";";
  }

  private static String alter(TableName table) {
    return "ALTER TABLE " + quoted(table.schema()) + "." + quoted(table.name());
  }

  private static String quoted(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }
}
