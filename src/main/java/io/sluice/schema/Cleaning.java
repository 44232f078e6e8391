package io.sluice.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.schema.Findings.Change;

/** What happens to a column's values before their type matters. */
public final class Cleaning {
  private static final Misfit NUL =
      new Misfit(
          "nul-character",
          "the value holds a NUL character, which Redshift does not load reliably",
          "Remove it, or set removeNul.");

  private Cleaning() {}

  public static void apply(
      Cells cells, int column, ValueSettings settings, boolean mayHoldNul, Findings findings) {
    if (mayHoldNul) {
      handleNul(cells, column, settings.removeNul(), findings);
    }
    if (settings.trim()) {
      trim(cells, column, findings);
    }
    for (String word : settings.nulls()) {
      nullify(cells, column, word.getBytes(UTF_8), findings);
    }
  }

  private static void handleNul(Cells cells, int column, boolean remove, Findings findings) {
    for (int row = 0; row < cells.rows(); row++) {
      long cell = cells.get(row, column);
      if (!Words.holds(
          cells.bytes(), Cells.start(cell), Cells.start(cell) + Cells.length(cell), '\0')) {
        continue;
      }
      if (remove) {
        cells.replace(
            row, column, cells.store(Cells.kind(cell), cells.text(cell).replace("\0", "")));
        findings.count(Change.CLEANED, 1);
      } else {
        findings.refuse(row, NUL);
      }
    }
  }

  private static void trim(Cells cells, int column, Findings findings) {
    for (int row = 0; row < cells.rows(); row++) {
      long cell = cells.get(row, column);
      if (cells.trimmed(cell) != cell) {
        cells.replace(row, column, cells.trimmed(cell));
        findings.count(Change.TRIMMED, 1);
      }
    }
  }

  private static void nullify(Cells cells, int column, byte[] word, Findings findings) {
    for (int row = 0; row < cells.rows(); row++) {
      long cell = cells.get(row, column);
      if (cell != Cells.NULL && cells.holds(cells.trimmed(cell), word)) {
        cells.replace(row, column, Cells.NULL);
        findings.count(Change.NULLED, 1);
      }
    }
  }

  /** Makes the empty cells of delimited text empty strings. */
  public static void keepEmptyText(Cells cells, int column) {
    for (int row = 0; row < cells.rows(); row++) {
      long cell = cells.get(row, column);
      if (Cells.length(cell) == 0 && Cells.kind(cell) == ValueKind.UNTYPED) {
        cells.set(row, column, Cells.cell(ValueKind.TEXT, 0, 0));
      }
    }
  }
}
