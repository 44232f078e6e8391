package io.sluice.schema;

import io.sluice.model.TableName;
import java.util.List;

/** A table's shape. Sluice widens only tables that it created, unless a feed allows more. */
public record Table(
    TableName name, List<Column> columns, List<String> primaryKey, boolean createdBySluice) {
  public Table {
    columns = List.copyOf(columns);
    primaryKey = List.copyOf(primaryKey);
  }
}
