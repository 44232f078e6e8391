package io.sluice.format.delimited;

import io.sluice.format.Records;
import io.sluice.schema.Cells;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The first records of a file, as one dialect reads them. Blank ones are left out. */
record Sample(Dialect dialect, List<Row> rows) {
  private static final int MAX_ROWS = 25;

  /** What a cell looks like, roughly: enough to tell names from data. */
  enum Look {
    EMPTY,
    WORDS,
    NUMBER,
    DATE
  }

  /**
   * A record, with the spaces around its cells removed.
   *
   * @param linesBefore the lines of the sample above it
   * @param linesThrough the same with its own lines
   * @param spaced each delimiter has a space after it
   */
  record Row(
      List<String> cells,
      int start,
      int end,
      int linesBefore,
      int linesThrough,
      boolean afterBlank,
      boolean misquoted,
      boolean spaced) {
    int width() {
      return cells.size();
    }

    Look look(int column) {
      String cell = column < width() ? cells.get(column) : "";
      int digits = 0;
      int dividers = 0;
      for (int i = 0; i < cell.length(); i++) {
        char c = cell.charAt(i);
        if (c >= '0' && c <= '9') {
          digits++;
        } else if (digits > 0 && "-/:".indexOf(c) >= 0) {
          dividers++;
        } else if ((digits > 0 ? ".,+ TZ" : ".+-").indexOf(c) < 0) {
          return Look.WORDS;
        }
      }
      if (digits == 0) {
        return cell.isEmpty() ? Look.EMPTY : Look.WORDS;
      }
      return dividers == 0 ? Look.NUMBER : dividers == 1 ? Look.WORDS : Look.DATE;
    }

    int filled() {
      return width() - Collections.frequency(cells, "");
    }

    boolean hasData(int column) {
      Look look = look(column);
      return look == Look.NUMBER || look == Look.DATE;
    }

    boolean hasData() {
      for (int column = 0; column < width(); column++) {
        if (hasData(column)) {
          return true;
        }
      }
      return false;
    }
  }

  /**
   * Reads whole lines of text.
   *
   * @param whole whether the file ends with them, so that the last record is not cut short
   */
  static Sample of(Dialect dialect, byte[] bytes, int from, int to, boolean whole) {
    Cells cells = new Cells();
    cells.store(bytes, from, to - from);
    FieldScanner scanner = new FieldScanner(dialect, cells);
    // One more than a table can have, and then one for a delimiter at the end of the line.
    long[] fields = new long[Math.min(to - from, Records.MAX_COLUMNS + 2)];
    List<Row> rows = new ArrayList<>();
    boolean afterBlank = false;
    while (scanner.hasNext() && rows.size() < MAX_ROWS) {
      int start = scanner.position();
      int linesBefore = scanner.lines;
      int count = Math.min(scanner.next(fields, 0, fields.length), fields.length);
      List<String> texts = new ArrayList<>(count);
      boolean spaced = count > 1;
      for (int i = 0; i < count; i++) {
        String text = cells.text(fields[i]);
        spaced &= i == 0 || text.startsWith(" ") || (text.isEmpty() && i == count - 1 && i > 1);
        texts.add(text.strip());
      }
      Row row =
          new Row(
              texts,
              from + start,
              from + scanner.position(),
              linesBefore,
              scanner.lines,
              afterBlank,
              scanner.misquoted,
              spaced);
      afterBlank = row.filled() == 0;
      if (!afterBlank && (whole || scanner.hasNext() || !scanner.misquoted)) {
        rows.add(row);
      }
    }
    return new Sample(dialect, rows);
  }

  /** The number of fields, above one, that most rows have; 1 if no row has more. */
  int commonWidth() {
    int common = 1;
    int best = 0;
    for (Row row : rows) {
      int votes = row.width() == common || row.width() == 1 ? 0 : rowsOfWidth(row.width());
      if (votes > best) {
        best = votes;
        common = row.width();
      }
    }
    return common;
  }

  int rowsOfWidth(int width) {
    int count = 0;
    for (Row row : rows) {
      count += row.width() == width && !row.misquoted() ? 1 : 0;
    }
    return count;
  }
}
