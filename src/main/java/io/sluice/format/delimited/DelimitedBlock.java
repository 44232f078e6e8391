package io.sluice.format.delimited;

import io.sluice.format.Block;
import io.sluice.format.Buffers;
import io.sluice.format.Records;
import io.sluice.format.Text;
import io.sluice.schema.Cells;
import io.sluice.schema.Misfit;
import io.sluice.schema.Words;

/** Whole records of delimited text, at the start of a buffer. */
final class DelimitedBlock implements Block {
  private static final Misfit MISQUOTED =
      new Misfit(
          "bad-quote",
          "text follows the quote that closes a value",
          "Double each quote inside a quoted value. If the file has \\\" for that, set escape; if its quotes are just text, set quote to none.");
  private static final int DOS_END_OF_FILE = 0x1A;
  private static final int SHOWN_BYTES = 200;

  private final Heading heading;
  private final Text text;
  private final byte[] buffer;
  private final int length;
  private final boolean last;
  private int position;
  private long line;

  DelimitedBlock(
      Heading heading, Text text, byte[] buffer, int length, long firstLine, boolean last) {
    this.heading = heading;
    this.text = text;
    this.buffer = buffer;
    this.length = length;
    this.line = firstLine;
    this.last = last;
  }

  @Override
  public boolean fill(Records records) {
    Cells cells = records.cells();
    int size = length - position;
    cells.store(buffer, position, size);
    FieldScanner scanner = new FieldScanner(heading.dialect(), cells);
    int blankRows = 0;
    int shortRow = -1;
    int width = cells.width();
    // Each short record takes a whole row of cells, so a block of them is taken in several goes.
    int maxRows = Block.BYTES / width + 1;
    while (scanner.hasNext() && records.size() < maxRows) {
      int start = scanner.position();
      int linesBefore = scanner.lines;
      int at = cells.reserve(heading.fields());
      int count = scanner.next(cells.grid(), at, heading.fields());
      if (isBlank(cells, at, count, start, scanner.position())) {
        blankRows++;
        continue;
      }
      records.addReserved(line + linesBefore, start, scanner.position());
      if (count != width || scanner.irregular || scanner.misquoted) {
        examine(records, at, count, scanner.misquoted);
        shortRow = count < width ? records.size() - 1 : shortRow;
      }
    }
    if (!Words.isAscii(cells.bytes(), 0, scanner.position())) {
      rejectInvalidText(records, scanner.position());
    }
    position += scanner.position();
    line += scanner.lines;
    records.traits(
        new Records.Traits(
            heading.dialect().isPlain(),
            blankRows == 0 && !scanner.sawCarriageReturn,
            scanner.sawNul,
            blankRows,
            last && position == length && shortRow >= 0 && shortRow == records.size() - 1));
    return position < length;
  }

  private boolean isBlank(Cells cells, int at, int count, int start, int end) {
    byte[] bytes = cells.bytes();
    long first = cells.grid()[at];
    if (Cells.length(first) > 0 && (bytes[Cells.start(first)] & 0xFF) > ' ') {
      return false;
    }
    // In a file of one column, "" is the only way to write a row that holds NULL.
    return isBlank(heading.dialect(), bytes, start, end)
        && (count > 1 || cells.width() > 1 || bytes[start] != heading.dialect().quote());
  }

  /** Whether a record has nothing but delimiters, spaces and empty quotes. */
  static boolean isBlank(Dialect dialect, byte[] bytes, int start, int end) {
    int at = start;
    while (at < end) {
      int found = bytes[at];
      if (found == dialect.quote() && bytes[at + 1] == found && bytes[at + 2] != found) {
        at += 2;
      } else if (found == dialect.delimiter()
          || found == ' '
          || found == '\t'
          || found == '\r'
          || found == '\n'
          || found == DOS_END_OF_FILE) {
        at++;
      } else {
        return false;
      }
    }
    return true;
  }

  private void examine(Records records, int at, int count, boolean misquoted) {
    Cells cells = records.cells();
    int row = records.size() - 1;
    int width = cells.width();
    cells.markChanged(row);
    boolean fits = count >= width && count <= heading.fields();
    for (int extra = width; fits && extra < count; extra++) {
      fits = Cells.length(cells.trimmed(cells.grid()[at + extra])) == 0;
    }
    if (misquoted || !fits) {
      reject(records, row, misquoted ? MISQUOTED : wrongCount(count, width));
    }
  }

  private Misfit wrongCount(int count, int width) {
    String reason =
        "the record has "
            + count
            + (count == 1 ? " field" : " fields")
            + ", but there "
            + (width == 1 ? "is 1 column" : "are " + width + " columns");
    return count < width
        ? new Misfit(
            "too-few-fields",
            reason,
            "Complete the record, or quote a value that holds a line break. For lines below the data, set skip.trailing.")
        : new Misfit(
            "too-many-fields",
            reason,
            "Quote each value that holds a "
                + heading.dialect().describe()
                + ". If the delimiter or the header line is not the right one, set delimiter or skip.leading.");
  }

  private void rejectInvalidText(Records records, int end) {
    byte[] bytes = records.cells().bytes();
    if (text.firstInvalid(bytes, 0, end) < 0) {
      return;
    }
    for (int row = 0; row < records.size(); row++) {
      int start = Cells.start(records.originalOf(row));
      int invalid = text.firstInvalid(bytes, start, start + Cells.length(records.originalOf(row)));
      if (invalid >= 0) {
        reject(records, row, text.invalid(bytes[invalid]));
      }
    }
  }

  private static void reject(Records records, int row, Misfit misfit) {
    int start = Cells.start(records.originalOf(row));
    int shown = Math.min(Cells.length(records.originalOf(row)), SHOWN_BYTES);
    String value = records.cells().text(Cells.untyped(start, start + shown)).stripTrailing();
    records.reject(new Records.Rejection(row, null, value, misfit));
  }

  @Override
  public void close() {
    Buffers.give(buffer);
  }
}
