package io.sluice.schema;

/** Explains why a column that is mostly numbers or dates became text. */
final class Doubts {
  private static final int LONGEST_FIGURE = 40;
  private static final int MOST_LETTERS = 3;

  private Doubts() {}

  static boolean looksLikeFigure(Cells cells, long cell) {
    int digits = 0;
    int letters = 0;
    for (int i = 0; i < Math.min(Cells.length(cell), LONGEST_FIGURE); i++) {
      int found = cells.bytes()[Cells.start(cell) + i];
      digits += found >= '0' && found <= '9' ? 1 : 0;
      letters += found >= 'A' || found < 0 ? 1 : 0;
    }
    return digits > 0 && letters <= Math.min(MOST_LETTERS, digits);
  }

  static Evidence.Doubt about(Conversion readers, Cells cells, long cell, long line) {
    String text = cells.text(cell);
    String shown =
        text.length() > LONGEST_FIGURE ? text.substring(0, LONGEST_FIGURE) + "..." : text;
    return new Evidence.Doubt(line, shown, why(readers, cells, cells.trimmed(cell)));
  }

  private static String why(Conversion readers, Cells cells, long value) {
    if (Cells.length(value) == 0) {
      return "it is empty text. List \"\" under nulls to read it as NULL.";
    }
    if (readers.numbers.read(cells, value)) {
      return readers.numbers.looksLikeCode()
          ? "it looks like a code, whose spelling a number would lose."
          : "no one type holds it and the other values.";
    }
    Misfit misfit = readers.moments.read(cells, value);
    if (misfit == null) {
      return readers.moments.moment.tooFine
          ? "it is finer than a microsecond. Set round to drop the rest."
          : "no one date or time type surely holds it and the other values. Set the column's type or zone.";
    }
    misfit =
        misfit.equals(MomentReader.UNREADABLE) ? readers.notANumber(cells.text(value)) : misfit;
    return misfit.reason() + ". " + misfit.fix();
  }
}
