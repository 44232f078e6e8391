package io.sluice.schema;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.time.Year;
import java.util.Arrays;

/**
 * Passes over the values of a column that fit and are in the plain form already. That is nearly all
 * of them, so these loops are the speed of checking; whatever they stop at gets a full reading.
 *
 * @param size the most digits before the point, or the most bytes of text
 * @param kinds the set of {@link ValueKind}s that may pass
 */
record Sieve(Shape shape, int size, int scale, int kinds) {
  /** What passes, beside NULL. */
  enum Shape {
    NOTHING,
    NUMBER,
    /** Not plain, but so common that short ones get their point as they pass. */
    COMMA_NUMBER,
    TRUE_OR_FALSE,
    BOOLEAN,
    DATE,
    TIME,
    TIMESTAMP,
    UTC_TIMESTAMP,
    TEXT,
    ASCII
  }

  static final int ANY_KIND = -1;
  static final int NULL_WHEN_EMPTY = ValueKind.NULL.bit() | ValueKind.UNTYPED.bit();

  private static final int DATE_LENGTH = 10;
  private static final int SHORTEST_TIMESTAMP = 19;
  private static final long ZEROS = '0' * Words.ONES;
  private static final long TRUE = word("true");
  private static final long FALSE = word("false");
  private static final long YEAR_MONTH = word("0000-00-");
  private static final long YEAR_MONTH_DASHES = 0xFF0000FF00000000L;
  private static final long CLOCK = word("00:00:00");
  private static final long CLOCK_COLONS = 0x0000FF0000FF0000L;
  private static final long UTC = word("+00");
  private static final long UTC_WITH_MINUTES = word("+00:00");
  private static final byte[] DAYS = {0, 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};

  /** The first row from {@code row} on whose value does not pass, or the number of rows. */
  int skim(Cells cells, int column, int row) {
    return switch (shape) {
      case NUMBER -> PlainNumbers.skim(cells, column, row, this);
      case COMMA_NUMBER -> PlainNumbers.skimCommas(cells, column, row, this);
      case TEXT -> skimText(cells, column, row);
      default -> skimOthers(cells, column, row);
    };
  }

  /**
   * As {@link #skim}, but timestamps with ISO 8601's T and Z pass too. They are not plain, but so
   * common that they are rewritten as they pass.
   */
  int skimRewriting(Cells cells, int column, int from) {
    int row = skim(cells, column, from);
    while ((shape == Shape.TIMESTAMP || shape == Shape.UTC_TIMESTAMP) && row < cells.rows()) {
      int next = pastIso(cells, column, row);
      if (next == row) {
        break;
      }
      row = skim(cells, column, next);
    }
    return row;
  }

  private int pastIso(Cells cells, int column, int from) {
    for (int row = from; row < cells.rows(); row++) {
      long cell = cells.get(row, column);
      int length = Cells.length(cell);
      if (length < SHORTEST_TIMESTAMP
          || length > Evidence.LONGEST_MOMENT
          || !Cells.isOneOf(cell, kinds)
          || cells.bytes()[Cells.start(cell) + DATE_LENGTH] != 'T') {
        return row;
      }
      int start = cells.store(cells.bytes(), Cells.start(cell), length + 2);
      byte[] bytes = cells.bytes();
      bytes[start + DATE_LENGTH] = ' ';
      if (bytes[start + length - 1] == 'Z') {
        Words.put(bytes, start + length - 1, UTC);
        length += 2;
      }
      if (!passes(bytes, start, length)) {
        return row;
      }
      cells.replace(row, column, Cells.cell(Cells.kind(cell), start, length));
    }
    return cells.rows();
  }

  private int skimText(Cells cells, int column, int from) {
    long[] grid = cells.grid();
    int width = cells.width();
    int rows = cells.rows();
    int passing = kinds | ValueKind.NULL.bit();
    for (int row = from; row < rows; row++) {
      long cell = grid[row * width + column];
      if (Cells.length(cell) > size || !Cells.isOneOf(cell, passing)) {
        return row;
      }
    }
    return rows;
  }

  private int skimOthers(Cells cells, int column, int from) {
    long[] grid = cells.grid();
    byte[] bytes = cells.bytes();
    int width = cells.width();
    int rows = cells.rows();
    for (int row = from; row < rows; row++) {
      long cell = grid[row * width + column];
      int length = Cells.length(cell);
      if (length == 0
          ? !Cells.isOneOf(cell, NULL_WHEN_EMPTY)
          : !(Cells.isOneOf(cell, kinds) && passes(bytes, Cells.start(cell), length))) {
        return row;
      }
    }
    return rows;
  }

  private boolean passes(byte[] bytes, int start, int length) {
    return switch (shape) {
      case TIMESTAMP -> isTimestamp(bytes, start, length);
      case DATE -> length == DATE_LENGTH && isDate(bytes, start);
      case TIME -> isTime(bytes, start, length);
      case UTC_TIMESTAMP -> isTimestamp(bytes, start, withoutUtc(bytes, start, length));
      case TRUE_OR_FALSE -> isTrueOrFalse(bytes, start, length);
      case BOOLEAN ->
          length == 1 ? "01tfyn".indexOf(bytes[start]) >= 0 : isTrueOrFalse(bytes, start, length);
      case ASCII -> length <= size && Words.isAscii(bytes, start, start + length);
      default -> false;
    };
  }

  private static boolean isTrueOrFalse(byte[] bytes, int start, int length) {
    return length <= 5
        && Words.first(Words.get(bytes, start), length) == (length == 4 ? TRUE : FALSE);
  }

  private static int withoutUtc(byte[] bytes, int start, int length) {
    if (length < 22) {
      return 0;
    }
    long last = Words.get(bytes, start + length - Long.BYTES);
    return last >>> 40 == UTC ? length - 3 : last >>> 16 == UTC_WITH_MINUTES ? length - 6 : 0;
  }

  private static boolean isTimestamp(byte[] bytes, int start, int length) {
    return length >= SHORTEST_TIMESTAMP
        && bytes[start + DATE_LENGTH] == ' '
        && isDate(bytes, start)
        && isTime(bytes, start + 11, length - 11);
  }

  private static boolean isDate(byte[] bytes, int start) {
    long digits = Words.get(bytes, start) ^ YEAR_MONTH;
    long days = Words.first(Words.get(bytes, start + 8) ^ ZEROS, 2);
    if ((Words.aboveNine(digits) | (digits & YEAR_MONTH_DASHES) | Words.aboveNine(days)) != 0
        || (int) digits == 0) {
      return false;
    }
    int month = pair(digits, 5);
    int day = pair(days, 0);
    return month <= 12
        && day >= 1
        && (day <= DAYS[month]
            || (month == 2 && day == 29 && Year.isLeap(pair(digits, 0) * 100L + pair(digits, 2))));
  }

  private static boolean isTime(byte[] bytes, int start, int length) {
    long digits = Words.get(bytes, start) ^ CLOCK;
    if ((Words.aboveNine(digits) | (digits & CLOCK_COLONS)) != 0
        || pair(digits, 0) > 23
        || pair(digits, 3) > 59
        || pair(digits, 6) > 59) {
      return false;
    }
    return length == 8
        || (length >= 10
            && length <= 15
            && bytes[start + 8] == '.'
            && PlainNumbers.pastDigits(bytes, start + 9, start + length) == start + length);
  }

  private static int pair(long digits, int at) {
    int two = (int) (digits >>> (at * Byte.SIZE));
    return (two & 0xFF) * 10 + ((two >>> Byte.SIZE) & 0xFF);
  }

  private static long word(String ascii) {
    return Words.get(Arrays.copyOf(ascii.getBytes(US_ASCII), Long.BYTES), 0);
  }
}
