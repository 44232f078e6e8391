package io.sluice.schema;

/** Recognises numbers that are in the plain form: digits, at most one point, no leading zero. */
final class PlainNumbers {
  private static final long ZEROS = '0' * Words.ONES;
  private static final long POINTS = ('.' ^ '0') * Words.ONES;
  private static final int SWAP = ',' ^ '.';
  private static final int LONGEST_SHORT = Long.BYTES;

  /**
   * The outline of a short number, by its length, whether it starts with 0, and which of its bytes
   * are not digits. Outlines are numbered from 1; 0 is for all that are not plain.
   */
  private static final byte[] OUTLINES = new byte[(LONGEST_SHORT + 1) << 9];

  /** The set of outlines that fit, by the most digits before and after the point. */
  private static final long[][] FITTING = new long[LONGEST_SHORT + 1][LONGEST_SHORT + 1];

  static {
    byte outline = 0;
    for (int whole = 1; whole <= LONGEST_SHORT; whole++) {
      for (int scale = 0; scale == 0 || whole + 1 + scale <= LONGEST_SHORT; scale++) {
        int length = scale == 0 ? whole : whole + 1 + scale;
        int point = scale == 0 ? 0 : 0x80 >> scale;
        OUTLINES[index(length, 0, point)] = ++outline;
        OUTLINES[index(length, 1, point)] = whole == 1 ? outline : 0;
        for (int size = whole; size <= LONGEST_SHORT; size++) {
          for (int places = scale; places <= LONGEST_SHORT; places++) {
            FITTING[size][places] |= 1L << outline;
          }
        }
      }
    }
  }

  private PlainNumbers() {}

  /** The first row from {@code from} on that is neither NULL nor a plain number that fits. */
  static int skim(Cells cells, int column, int from, Sieve limits) {
    long[] grid = cells.grid();
    byte[] bytes = cells.bytes();
    int width = cells.width();
    int rows = cells.rows();
    int kinds = limits.kinds();
    long fitting = fitting(limits);
    int at = from * width + column;
    for (int row = from; row < rows; row++, at += width) {
      long cell = grid[at];
      int length = Cells.length(cell);
      if (length == 0) {
        if (!Cells.isNull(cell)) {
          return row;
        }
      } else if (!Cells.isOneOf(cell, kinds)
          || !((length <= LONGEST_SHORT
                  && isShort(Words.get(bytes, Cells.start(cell)), length, fitting))
              || isLong(bytes, Cells.start(cell), Cells.start(cell) + length, limits))) {
        return row;
      }
    }
    return rows;
  }

  /** The same for numbers with a decimal comma, each of which is given a point in its place. */
  static int skimCommas(Cells cells, int column, int from, Sieve limits) {
    long fitting = fitting(limits);
    for (int row = from; row < cells.rows(); row++) {
      long cell = cells.get(row, column);
      int length = Cells.length(cell);
      if (Cells.isNull(cell)) {
        continue;
      }
      if (length == 0 || length > LONGEST_SHORT || !Cells.isOneOf(cell, limits.kinds())) {
        return row;
      }
      long word = Words.first(Words.get(cells.bytes(), Cells.start(cell)), length);
      // Points become commas too, so that 1.234 does not pass for what it seems.
      long marks = Words.zeros((word | (SWAP * Words.ONES)) ^ ('.' * Words.ONES));
      long swapped = word ^ ((marks >>> 7) * SWAP);
      if (!isShort(swapped, length, fitting)) {
        return row;
      }
      if (marks != 0) {
        cells.replace(row, column, Cells.cell(Cells.kind(cell), cells.store(swapped), length));
      }
    }
    return cells.rows();
  }

  private static long fitting(Sieve limits) {
    return FITTING[Math.max(0, Math.min(limits.size(), LONGEST_SHORT))][
        Math.min(limits.scale(), LONGEST_SHORT)];
  }

  /** Lengths vary at random, so this has no branch that depends on one. */
  private static boolean isShort(long word, int length, long fitting) {
    long digits = (word ^ ZEROS) << (Long.SIZE - length * Byte.SIZE);
    long others = Words.aboveNine(digits);
    long notPoints = (digits ^ POINTS) & ((others >>> 7) * 0xFF);
    int startsWithZero = ((((int) word & 0xFF) ^ '0') - 1) >>> 31;
    return notPoints == 0
        && ((fitting >>> OUTLINES[index(length, startsWithZero, (int) Words.gathered(others))]) & 1)
            != 0;
  }

  private static int index(int length, int startsWithZero, int others) {
    return (length << 9) | (startsWithZero << 8) | others;
  }

  private static boolean isLong(byte[] bytes, int start, int end, Sieve limits) {
    int first = bytes[start] == '-' ? start + 1 : start;
    int point = pastDigits(bytes, first, end);
    int whole = point - first;
    if (whole == 0 || whole > limits.size() || (whole > 1 && bytes[first] == '0')) {
      return false;
    }
    return point == end
        || (bytes[point] == '.'
            && end > point + 1
            && end - point - 1 <= limits.scale()
            && pastDigits(bytes, point + 1, end) == end);
  }

  static int pastDigits(byte[] bytes, int from, int end) {
    for (int at = from; at < end; at += Long.BYTES) {
      long others = Words.aboveNine(Words.get(bytes, at) ^ ZEROS);
      if (others != 0) {
        return Math.min(end, at + (Long.numberOfTrailingZeros(others) >>> 3));
      }
    }
    return end;
  }
}
