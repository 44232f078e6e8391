package io.sluice.schema;

import java.util.List;

/** Cells as a delimited file of one column would give them. */
public final class OneColumn {
  private OneColumn() {}

  public static Cells of(List<String> values) {
    Cells cells = new Cells();
    cells.clear(1);
    for (String value : values) {
      cells.reserve(1);
      cells.addRow();
      cells.set(cells.rows() - 1, 0, cells.store(ValueKind.UNTYPED, value));
    }
    return cells;
  }
}
