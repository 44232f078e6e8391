package io.sluice.warehouse;

import io.sluice.schema.Column;
import io.sluice.schema.RowRules;
import io.sluice.schema.Table;
import io.sluice.schema.TableChange;
import java.util.List;

/**
 * The table of a load, and what the load brings to it.
 *
 * @param table as it is after {@code change}
 * @param existed whether a table of this name is there before the load
 * @param columns those that the parts hold, in the parts' order
 */
public record Target(
    Table table, boolean existed, TableChange change, List<Column> columns, RowRules rules) {
  String name() {
    return Quoting.name(table.name());
  }

  List<String> columnNames() {
    return columns.stream().map(Column::name).toList();
  }

  /** A column as a join names it. Redshift allows no alias on the target of DELETE or MERGE. */
  String column(String column) {
    return Quoting.name(table.name().name()) + "." + Quoting.name(column);
  }
}
