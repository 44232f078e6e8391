package io.sluice.warehouse;

import io.sluice.model.TableName;
import io.sluice.schema.Column;
import io.sluice.schema.ColumnType;
import io.sluice.schema.Table;
import io.sluice.schema.TableChange;
import io.sluice.schema.TableDesign;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Statements that create and alter a target. */
public final class TableSql {
  /** The comment by which Sluice knows a table that it may widen. It is a stored format. */
  static final String CREATED_BY_SLUICE = "Created by Sluice";

  private TableSql() {}

  static List<Sql> create(TableChange.Create create) {
    Table table = create.table();
    List<String> lines = new ArrayList<>();
    table
        .columns()
        .forEach(column -> lines.add(definition(column) + (column.nullable() ? "" : " NOT NULL")));
    if (!table.primaryKey().isEmpty()) {
      lines.add("PRIMARY KEY (" + Quoting.names(table.primaryKey()) + ")");
    }
    String name = Quoting.name(table.name());
    return List.of(
        new Sql("CREATE TABLE " + name + body(lines) + design(create.design())),
        new Sql("COMMENT ON TABLE " + name + " IS " + Quoting.literal(CREATED_BY_SLUICE)));
  }

  static List<Sql> alter(TableName table, TableChange.Alter alter) {
    return Stream.concat(
            alter.widened().stream().map(column -> widen(table, column.name(), column.type())),
            alter.added().stream().map(column -> addColumn(table, column.name(), column.type())))
        .map(Sql::new)
        .toList();
  }

  public static String addColumn(TableName table, String column, ColumnType type) {
    return "ALTER TABLE "
        + Quoting.name(table)
        + " ADD COLUMN "
        + Quoting.name(column)
        + " "
        + type.sql();
  }

  public static String widen(TableName table, String column, ColumnType type) {
    return "ALTER TABLE "
        + Quoting.name(table)
        + " ALTER COLUMN "
        + Quoting.name(column)
        + " TYPE "
        + type.sql();
  }

  static String definition(Column column) {
    return Quoting.name(column.name()) + " " + column.type().sql();
  }

  static String body(List<String> lines) {
    return " (\n  " + String.join(",\n  ", lines) + "\n)";
  }

  private static String design(TableDesign design) {
    return design.distStyle().map(style -> " DISTSTYLE " + style).orElse("")
        + design.distKey().map(key -> " DISTKEY (" + Quoting.name(key) + ")").orElse("")
        + (design.sortKey().isEmpty()
            ? ""
            : " " + design.sortStyle() + " SORTKEY (" + Quoting.names(design.sortKey()) + ")");
  }
}
