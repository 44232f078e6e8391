package io.sluice.plan;

import io.sluice.schema.Table;
import io.sluice.settings.Form;
import io.sluice.settings.Section;

/** How a table may change to fit a file. */
public record Evolution(NewColumns newColumns, Widening widen, boolean allowMissingAndNew) {
  /** What follows when a file has a column that the table lacks. */
  public enum NewColumns {
    AUTO,
    ADD,
    IGNORE,
    REFUSE
  }

  /** Whether a VARCHAR grows for a longer value. */
  public enum Widening {
    AUTO,
    ALWAYS,
    NEVER
  }

  static Evolution read(Section evolve) {
    return new Evolution(
        evolve.get(
            "newColumns",
            Form.oneOf(NewColumns.class),
            NewColumns.AUTO,
            "What to do with a column that the table lacks; auto adds it to a table that Sluice created and refuses the file otherwise."),
        evolve.get(
            "widen",
            Form.oneOf(Widening.class),
            Widening.AUTO,
            "Whether a VARCHAR is widened for a longer value; auto widens only in a table that Sluice created."),
        evolve.get(
            "allowMissingAndNew",
            Form.FLAG,
            false,
            "Accepts a file that lacks one column and brings another, which is otherwise refused as a likely rename."));
  }

  boolean addsTo(Table table) {
    return newColumns == NewColumns.ADD
        || (newColumns == NewColumns.AUTO && table.createdBySluice());
  }

  boolean widens(Table table) {
    return widen == Widening.ALWAYS || (widen == Widening.AUTO && table.createdBySluice());
  }
}
