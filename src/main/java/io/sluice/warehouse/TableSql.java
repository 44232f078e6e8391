package io.sluice.warehouse;

import io.sluice.model.TableName;
import io.sluice.schema.Column;
import io.sluice.schema.Table;
import io.sluice.schema.TableChange;
import io.sluice.schema.TableDesign;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Statements that create and alter a target. */
final class TableSql {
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
    String start = "ALTER TABLE " + Quoting.name(table);
    return Stream.concat(
            alter.widened().stream()
                .map(
                    column ->
                        start
                            + " ALTER COLUMN "
                            + Quoting.name(column.name())
                            + " TYPE "
                            + column.type().sql()),
            alter.added().stream().map(column -> start + " ADD COLUMN " + definition(column)))
        .map(Sql::new)
        .toList();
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
