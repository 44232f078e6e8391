package io.sluice.plan.asis;

import io.sluice.format.Refusal;
import io.sluice.schema.Column;
import io.sluice.schema.Column.Filler;
import io.sluice.schema.ColumnMatcher;
import io.sluice.schema.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Matches a file's names to a table that cannot be changed for it. */
record TableFit(String file, Table table, ColumnMatcher matcher) {
  TableFit(String file, Table table) {
    this(file, table, new ColumnMatcher(table.columns().stream().map(Column::name).toList()));
  }

  /** The table's column for each name, in the same order. */
  List<Column> columnsFor(List<String> names) {
    List<Column> matched = new ArrayList<>();
    for (String name : names) {
      Column column = find(name);
      if (matched.contains(column)) {
        throw refusal(
            name,
            "duplicate-column",
            "two of the file's columns are for " + column.name(),
            "Remove or rename one of the two.");
      }
      if (column.filler() == Filler.IDENTITY) {
        throw refusal(
            name,
            "identity-column",
            "Redshift gives this IDENTITY column its values",
            "Remove it from the file.");
      }
      matched.add(column);
    }
    for (Column column : table.columns()) {
      if (!column.nullable() && column.filler() == Filler.NULL && !matched.contains(column)) {
        throw refusal(
            column.name(),
            "missing-column",
            "the file lacks this column, which is NOT NULL and has no default",
            "Add it to the file, or give it a default.");
      }
    }
    return List.copyOf(matched);
  }

  Column find(String name) {
    Optional<String> found = matcher.find(name);
    return table.columns().stream()
        .filter(column -> found.equals(Optional.of(column.name())))
        .findFirst()
        .orElseThrow(() ->
            refusal(
                name,
                "unknown-column",
                table.name() + " has no such column",
                "Add it with ALTER TABLE, or remove it from the file."));
  }

  Refusal refusal(String column, String cause, String reason, String fix) {
    return Refusal.of(file, 0, cause, "column \"" + column + "\": " + reason, fix);
  }
}
