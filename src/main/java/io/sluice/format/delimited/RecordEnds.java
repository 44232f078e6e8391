package io.sluice.format.delimited;

import java.util.Arrays;

/**
 * Finds where records end without splitting them, which is all that the reading thread does. A
 * quote opens only at the start of a field, so counting quotes would not be enough.
 */
final class RecordEnds {
  private final Dialect dialect;
  private final Marks finder;
  private int[] ends = new int[256];
  private int[] lines = new int[256];
  private int count;
  private int lineCount;
  private boolean inQuotes;

  /** The last byte that an escape or a doubled quote has made plain text. */
  private int covered;

  RecordEnds(Dialect dialect) {
    this.dialect = dialect;
    this.finder = new Marks(dialect.quote(), dialect.escape(), Dialect.NONE);
  }

  /**
   * Scans from the start of a record at 0.
   *
   * @param to where to stop; the byte there is the next of the file, or 0 at its end
   */
  void scan(byte[] bytes, int to) {
    count = 0;
    lineCount = 0;
    inQuotes = false;
    covered = Integer.MIN_VALUE;
    for (int base = 0; base < to; base += Marks.WINDOW) {
      long marks = finder.in(bytes, base);
      if (to - base < Marks.WINDOW) {
        marks &= (1L << (to - base)) - 1;
      }
      for (; marks != 0; marks &= marks - 1) {
        visit(bytes, base + Long.numberOfTrailingZeros(marks));
      }
    }
  }

  private void visit(byte[] bytes, int at) {
    int found = bytes[at];
    if (found == '\n' || (found == '\r' && bytes[at + 1] != '\n')) {
      lineCount++;
      if (!inQuotes && at != covered) {
        add(at + 1);
      }
    } else if (at == covered) {
      return;
    } else if (found == dialect.escape()) {
      covered = at + 1;
    } else if (found == dialect.quote()) {
      if (!inQuotes) {
        inQuotes = startsField(bytes, at);
      } else if (bytes[at + 1] == found) {
        covered = at + 1;
      } else {
        inQuotes = false;
      }
    }
  }

  private boolean startsField(byte[] bytes, int at) {
    if (at == 0) {
      return true;
    }
    int before = bytes[at - 1];
    if (before == ' ' && dialect.spaced()) {
      return at > 1 && bytes[at - 2] == dialect.delimiter() && at - 2 != covered;
    }
    return (before == dialect.delimiter() || before == '\n' || before == '\r') && at - 1 != covered;
  }

  private void add(int end) {
    if (count == ends.length) {
      ends = Arrays.copyOf(ends, 2 * count);
      lines = Arrays.copyOf(lines, 2 * count);
    }
    ends[count] = end;
    lines[count++] = lineCount;
  }

  int count() {
    return count;
  }

  /** The bytes that the first records take. */
  int bytesOf(int records) {
    return records == 0 ? 0 : ends[records - 1];
  }

  /** The lines that the first records take. */
  int linesOf(int records) {
    return records == 0 ? 0 : lines[records - 1];
  }

  boolean endsInQuotes() {
    return inQuotes;
  }
}
