package io.sluice.schema;

import java.util.List;

/** What must happen to the table before a batch fits it. */
public sealed interface TableChange {
  record None() implements TableChange {}

  record Create(Table table, TableDesign design) implements TableChange {}

  /** Each column has the type that it will have afterwards. */
  record Alter(List<Column> added, List<Column> widened) implements TableChange {}
}
