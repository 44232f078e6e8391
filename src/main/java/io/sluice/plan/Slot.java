package io.sluice.plan;

import io.sluice.schema.Column;
import io.sluice.schema.ColumnType;
import org.jspecify.annotations.Nullable;

/**
 * A column that rows are checked against: one of the table's, or one that a file brings.
 *
 * @param type null while it is being inferred
 * @param existing the table's column, or null if the table lacks it
 * @param widens whether a VARCHAR grows for longer values
 */
record Slot(
    String name, @Nullable ColumnType type, @Nullable Column existing, boolean widens, Need need) {
  /** Whether a row may leave it NULL. */
  enum Need {
    OPTIONAL,
    NOT_NULL,
    KEY
  }

  /** Whether writing NULL is the same as leaving the column out of an insert. */
  boolean isNullWhenAbsent() {
    return need == Need.OPTIONAL && (existing == null || existing.filler() == Column.Filler.NULL);
  }

  /** Whether COPY may read an empty field as something other than NULL. */
  boolean mayHoldText() {
    return type == null
        || type.isText()
        || type.kind() == ColumnType.Kind.SUPER
        || type.kind() == ColumnType.Kind.VARBYTE;
  }
}
