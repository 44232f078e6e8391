package io.sluice.format.delimited;

import io.sluice.schema.Cells;

/** Splits records into cells. The text is at the start of the cells' buffer and ends a line. */
final class FieldScanner {
  private final Dialect dialect;
  private final Marks finder;
  private final Cells cells;
  private final byte[] bytes;
  private final int end;

  private int position;
  private int windowStart;
  private long window;
  private boolean recordEnded;
  private byte[] unescaped = new byte[0];

  /** Lines that have ended so far, those inside quotes too. */
  int lines;

  /** Of the last record: it is not as COPY would need it. */
  boolean irregular;

  /** Of the last record: text follows a closing quote, or a quote never closes. */
  boolean misquoted;

  boolean sawNul;
  boolean sawCarriageReturn;

  FieldScanner(Dialect dialect, Cells cells) {
    this.dialect = dialect;
    this.finder = new Marks(dialect.delimiter(), dialect.quote(), dialect.escape());
    this.cells = cells;
    this.bytes = cells.bytes();
    this.end = cells.used();
    this.window = finder.in(bytes, 0);
  }

  int position() {
    return position;
  }

  boolean hasNext() {
    return position < end;
  }

  /** Reads a record, puts at most {@code room} of its cells at {@code at}, and counts them all. */
  int next(long[] grid, int at, int room) {
    irregular = false;
    misquoted = false;
    byte[] text = bytes;
    int delimiter = dialect.spaced() ? Dialect.NONE : dialect.delimiter();
    int count = 0;
    int start = position;
    long marks = marksFrom(start);
    int base = windowStart;
    while (true) {
      while (marks == 0) {
        base += Marks.WINDOW;
        marks = moveWindow(base);
      }
      int mark = base + Long.numberOfTrailingZeros(marks);
      marks &= marks - 1;
      int found = text[mark];
      if (found == delimiter) {
        if (count < room) {
          grid[at + count] = Cells.untyped(start, mark);
        }
        count++;
        start = mark + 1;
        continue;
      }
      long cell;
      if (found == '\n') {
        cell = Cells.untyped(start, mark);
        position = mark + 1;
        lines++;
        recordEnded = true;
      } else {
        cell = text[start] == dialect.quote() ? quotedField(start) : bareField(start);
      }
      if (count < room) {
        grid[at + count] = cell;
      }
      count++;
      if (recordEnded) {
        return count;
      }
      start = position;
      marks = marksFrom(start);
      base = windowStart;
    }
  }

  private long bareField(int start) {
    boolean escaped = false;
    int mark = nextMark(start);
    while (!endsField(mark)) {
      if (bytes[mark] == dialect.escape() && mark + 2 < end) {
        escaped = true;
        mark = pastEscape(mark);
      }
      irregular |= bytes[mark] == '"';
      sawNul |= bytes[mark] == 0;
      mark = nextMark(mark + 1);
    }
    endField(mark);
    if (escaped && mark - start == 2 && bytes[start + 1] == 'N') {
      return Cells.NULL;
    }
    return escaped ? unescape(start, mark, Dialect.NONE) : Cells.untyped(start, mark);
  }

  private long quotedField(int open) {
    boolean escaped = false;
    int mark = nextMark(open + 1);
    while (bytes[mark] != dialect.quote() || bytes[mark + 1] == dialect.quote()) {
      int found = bytes[mark];
      if (mark >= end - 1) {
        misquoted = true;
        return bareField(end - 1);
      } else if (found == dialect.quote()) {
        escaped = true;
        mark++;
      } else if (found == dialect.escape() && mark + 2 < end) {
        escaped = true;
        mark = pastEscape(mark);
      } else if (found == '\n' || (found == '\r' && bytes[mark + 1] != '\n')) {
        lines++;
      }
      sawNul |= bytes[mark] == 0;
      mark = nextMark(mark + 1);
    }
    // What COPY makes of "" depends on its options in ways that AWS does not document.
    irregular |= mark == open + 1;
    if (endsField(mark + 1)) {
      endField(mark + 1);
    } else {
      irregular = true;
      misquoted |= Cells.length(cells.trimmed(bareField(mark + 1))) > 0;
    }
    return escaped ? unescape(open + 1, mark, dialect.quote()) : Cells.untyped(open + 1, mark);
  }

  /** The last byte that the escape at {@code mark} covers. */
  private int pastEscape(int mark) {
    irregular = true;
    int next = mark + 1;
    if (bytes[next] == '\n' || (bytes[next] == '\r' && bytes[next + 1] != '\n')) {
      lines++;
    }
    return next;
  }

  private boolean endsField(int at) {
    int found = bytes[at];
    return found == dialect.delimiter() || found == '\n' || found == '\r';
  }

  private void endField(int at) {
    recordEnded = bytes[at] != dialect.delimiter();
    position = at + 1;
    if (recordEnded) {
      lines++;
      if (bytes[at] == '\r') {
        sawCarriageReturn = true;
        position += position < end && bytes[position] == '\n' ? 1 : 0;
      }
    } else if (dialect.spaced() && bytes[position] == ' ') {
      position++;
    }
  }

  private long unescape(int from, int to, int quote) {
    if (unescaped.length < to - from) {
      unescaped = new byte[2 * (to - from)];
    }
    int length = 0;
    int at = from;
    while (at < to) {
      int mark = Math.min(nextMark(at), to);
      System.arraycopy(bytes, at, unescaped, length, mark - at);
      length += mark - at;
      if (mark == to) {
        break;
      }
      int meant =
          bytes[mark] == quote
              ? quote
              : bytes[mark] == dialect.escape() ? meaning(bytes[mark + 1]) : -1;
      unescaped[length++] = meant < 0 ? bytes[mark] : (byte) meant;
      at = mark + (meant < 0 ? 1 : 2);
    }
    int start = cells.store(unescaped, 0, length);
    return Cells.untyped(start, start + length);
  }

  /** What an escaped byte stands for, or -1 if the escape is just text, as in {@code C:\data}. */
  private int meaning(int escaped) {
    if (escaped == dialect.quote()
        || escaped == dialect.delimiter()
        || escaped == dialect.escape()) {
      return escaped;
    }
    return switch (escaped) {
      case 'n', '\n' -> '\n';
      case 'r', '\r' -> '\r';
      case 't' -> '\t';
      case '"', '\'' -> escaped;
      default -> -1;
    };
  }

  private int nextMark(int from) {
    long marks = marksFrom(from);
    while (marks == 0) {
      marks = moveWindow(windowStart + Marks.WINDOW);
    }
    return windowStart + Long.numberOfTrailingZeros(marks);
  }

  private long marksFrom(int from) {
    int offset = from - windowStart;
    return offset >= 0 && offset < Marks.WINDOW ? window & (-1L << offset) : moveWindow(from);
  }

  private long moveWindow(int start) {
    windowStart = start;
    window = finder.in(bytes, start);
    return window;
  }
}
