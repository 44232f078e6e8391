package io.sluice.plan;

import static java.util.stream.Collectors.joining;

import io.sluice.model.Mode;
import io.sluice.model.SluiceException;
import io.sluice.schema.Column;
import io.sluice.schema.ColumnMatcher;
import io.sluice.schema.ColumnNames;
import io.sluice.schema.ColumnType;
import io.sluice.schema.RowRules;
import io.sluice.schema.Table;
import io.sluice.warehouse.TableSql;
import java.util.List;
import java.util.Optional;

/** Checks a feed's settings against an existing table. No file could mend a misfit here. */
final class RulesCheck {
  private final Table table;
  private final PlanSettings settings;
  private final ColumnMatcher columns;

  RulesCheck(Table table, PlanSettings settings, ColumnMatcher columns) {
    this.table = table;
    this.settings = settings;
    this.columns = columns;
  }

  /** The rules with the table's own names, and its primary key where no keys were set. */
  RowRules resolved() {
    RowRules rules = settings.rules();
    boolean upsert = rules.mode() == Mode.UPSERT;
    List<String> keys = upsert && rules.keys().isEmpty() ? table.primaryKey() : rules.keys();
    if (upsert && keys.isEmpty()) {
      throw SluiceException.blocked(
          table.name()
              + " has no primary key, so an upsert cannot tell which rows match. Set keys.");
    }
    for (AddedColumn added : settings.added()) {
      fillable(added.name(), "add", ColumnType.varchar(settings.varcharLength()));
    }
    return new RowRules(
        rules.mode(),
        keys.stream().map(key -> comparable(key, "keys")).toList(),
        rules.latestBy().map(column -> comparable(column, "latestBy")),
        rules
            .deleteWhen()
            .map(when ->
                new RowRules.DeleteWhen(when.column(), when.values(), when.mark().map(this::mark))),
        rules.replaceWhere().stream().map(column -> comparable(column, "replaceWhere")).toList());
  }

  private String comparable(String name, String setting) {
    Column column =
        find(name)
            .orElseThrow(() ->
                blocked(
                    setting,
                    name,
                    "has no such column. Its columns are "
                        + table.columns().stream().map(Column::name).collect(joining(", "))
                        + "."));
    if (column.type().kind() == ColumnType.Kind.SUPER
        || column.filler() == Column.Filler.IDENTITY) {
      throw blocked(
          setting,
          name,
          "has it as SUPER or IDENTITY, which a file's rows cannot be matched on. Name another column.");
    }
    return column.name();
  }

  private String mark(String name) {
    ColumnType flag = ColumnType.of(ColumnType.Kind.BOOLEAN);
    Optional<Column> column = fillable(name, "deleteWhen.mark", flag);
    if (column.isPresent() && column.get().type().kind() != flag.kind()) {
      throw blocked(
          "deleteWhen.mark", name, "has it as " + column.get().type() + ". Name a BOOLEAN column.");
    }
    return column.map(Column::name).orElse(ColumnNames.legal(name));
  }

  private Optional<Column> fillable(String name, String setting, ColumnType suggested) {
    Optional<Column> column = find(name);
    if (column.isEmpty() && !settings.evolution().addsTo(table)) {
      throw blocked(
          setting,
          name,
          "has no such column. Set evolve.newColumns to add, or add it: "
              + TableSql.addColumn(table.name(), ColumnNames.legal(name), suggested)
              + ";");
    }
    if (column.isPresent() && column.get().filler() == Column.Filler.IDENTITY) {
      throw blocked(
          setting,
          name,
          "has it as an IDENTITY column, which only Redshift fills. Name another column.");
    }
    return column;
  }

  private Optional<Column> find(String name) {
    return columns
        .find(name)
        .flatMap(found ->
            table.columns().stream().filter(column -> column.name().equals(found)).findFirst());
  }

  private SluiceException blocked(String setting, String column, String problem) {
    return SluiceException.blocked(
        "The setting "
            + setting
            + " names \""
            + column
            + "\", but "
            + table.name()
            + " "
            + problem);
  }
}
