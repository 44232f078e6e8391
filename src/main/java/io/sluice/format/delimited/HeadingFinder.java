package io.sluice.format.delimited;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.sluice.format.FormatSettings;
import io.sluice.format.Records;
import io.sluice.format.Refusal;
import io.sluice.format.delimited.Sample.Look;
import io.sluice.format.delimited.Sample.Row;
import io.sluice.schema.NullWords;
import io.sluice.schema.Words;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds the delimiter and the header. Where the top of a file can be read two ways, it refuses. */
final class HeadingFinder {
  private static final String DELIMITERS = ",;\t|";
  private static final int MAX_TITLE_ROWS = 20;

  private final String file;
  private final FormatSettings settings;
  private final byte[] bytes;
  private final int end;
  private final boolean whole;
  private int start;
  private int linesSkipped;

  /** Looks at whole lines up to {@code end}; {@code whole} says that the file ends there. */
  HeadingFinder(String file, FormatSettings settings, byte[] bytes, int end, boolean whole) {
    this.file = file;
    this.settings = settings;
    this.bytes = bytes;
    this.end = end;
    this.whole = whole;
  }

  /**
   * The heading, or null if these lines are too few to tell.
   *
   * @param ample whether the lines are long enough that the header alone must do
   */
  @Nullable Heading find(boolean ample) {
    Optional<Character> stated = separatorLine();
    while (linesSkipped < settings.skipLeading().orElse(0) && start < end) {
      skipLine();
    }
    Sample sample = bestSample(settings.delimiter().or(() -> stated));
    List<Row> rows = sample.rows();
    if (!whole && rows.size() < (ample ? 1 : MAX_TITLE_ROWS + 5)) {
      return null;
    }
    if (!settings.columns().isEmpty()) {
      return headless(sample);
    }
    if (rows.isEmpty()) {
      throw Refusal.of(
              file,
              0,
              "empty-file",
              "the file has no header and no rows",
              "Send it again with its content.")
          .unfinished();
    }
    int header = settings.skipLeading().isPresent() ? 0 : headerAmong(rows);
    Dialect dialect = sample.dialect();
    if (rows.get(header).spaced() && dialect.delimiter() != ' ') {
      dialect = dialect.withSpaces();
      rows = Sample.of(dialect, bytes, start, end, whole).rows();
      header = Math.min(header, rows.size() - 1);
    }
    return headed(dialect, rows.get(header), rows.subList(header + 1, rows.size()));
  }

  /** Excel's first line, {@code sep=;}. */
  private Optional<Character> separatorLine() {
    String top = new String(bytes, 0, Math.min(end, 8), ISO_8859_1).toLowerCase(Locale.ROOT);
    int at = top.startsWith("sep=") ? 4 : top.startsWith("\"sep=") ? 5 : end;
    int lineEnd = at == 4 ? 5 : 7;
    if (at >= end || lineEnd >= end || !endsLine(lineEnd) || endsLine(at) || bytes[at] <= 0) {
      return Optional.empty();
    }
    skipLine();
    return Optional.of((char) bytes[at]);
  }

  private void skipLine() {
    while (!endsLine(start)) {
      start++;
    }
    start += bytes[start] == '\r' && start + 1 < end && bytes[start + 1] == '\n' ? 2 : 1;
    linesSkipped++;
  }

  private boolean endsLine(int at) {
    return bytes[at] == '\n' || bytes[at] == '\r';
  }

  private Sample bestSample(Optional<Character> known) {
    Sample best = null;
    Sample rival = null;
    int bestScore = 0;
    for (char delimiter : known.isPresent() ? new char[0] : DELIMITERS.toCharArray()) {
      if (Words.holds(bytes, start, end, delimiter)) {
        Sample sample = sample(delimiter);
        int score = score(sample);
        if (score > bestScore) {
          best = sample;
          bestScore = score;
          rival = null;
        } else if (score == bestScore) {
          rival = sample;
        }
      }
    }
    if (best != null && rival != null) {
      throw Refusal.of(
          file,
          linesSkipped + 1L,
          "ambiguous-delimiter",
          "both "
              + best.dialect().describe()
              + " and "
              + rival.dialect().describe()
              + " divide every line evenly",
          "Set delimiter to the one that is meant.");
    }
    return best != null ? best : sample(known.orElse(','));
  }

  /**
   * Higher for a delimiter that splits the header, then more rows evenly, then into more fields.
   */
  private int score(Sample sample) {
    int width = sample.commonWidth();
    if (width == 1) {
      return 0;
    }
    List<Row> rows = sample.rows();
    int named = settings.columns().size();
    boolean splitsHeader =
        named > 0 ? width == named || width == named + 1 : rows.get(headerAmong(rows)).width() > 1;
    if (!splitsHeader) {
      // One column with this character in its values. Commas there are refused row by row.
      return 0;
    }
    return sample.rowsOfWidth(width) * 4096 + width;
  }

  private Sample sample(char delimiter) {
    return Sample.of(Dialect.of(delimiter, settings), bytes, start, end, whole);
  }

  /** The index of the header: after title rows, where nothing else could be meant. */
  private static int headerAmong(List<Row> rows) {
    int fullestTitle = 0;
    boolean onlyCaptions = true;
    for (int i = 1; i < Math.min(rows.size(), MAX_TITLE_ROWS); i++) {
      Row above = rows.get(i - 1);
      boolean comment =
          above.cells().getFirst().startsWith("#") && above.width() != rows.getLast().width();
      int filled = comment ? 1 : above.filled();
      if (filled > 2 || (filled == 2 && above.look(0) == Look.EMPTY)) {
        break;
      }
      fullestTitle = Math.max(fullestTitle, filled);
      onlyCaptions &= filled == 1;
      Row row = rows.get(i);
      Row below = rows.get(Math.min(i + 1, rows.size() - 1));
      boolean fits =
          row.filled() > fullestTitle
              && row.width() == below.width()
              && !row.cells().getFirst().startsWith("#");
      boolean setApart = row.afterBlank() && !(below.afterBlank() && i + 1 < rows.size());
      boolean aboveData = !row.hasData() && below.hasData();
      boolean lastOfTitles =
          i + 1 >= rows.size() || !below.afterBlank() || below.filled() <= row.filled();
      if (fits
          && lastOfTitles
          && ((setApart && !looksLikeData(row, below))
              || (aboveData && (onlyCaptions || above.width() < row.width() - 1)))) {
        return i;
      }
    }
    return 0;
  }

  /** Whether a row has numbers or dates just where the next has. Years may name columns. */
  private static boolean looksLikeData(Row row, Row next) {
    boolean evidence = false;
    for (int column = 0; column < row.width(); column++) {
      Look look = row.look(column);
      if (look != next.look(column) && look != Look.EMPTY && next.look(column) != Look.EMPTY) {
        return false;
      }
      String cell = row.cells().get(column);
      boolean year = cell.length() == 4 && (cell.startsWith("19") || cell.startsWith("20"));
      evidence |= row.hasData(column) && !year;
    }
    return evidence;
  }

  private Heading headless(Sample sample) {
    List<String> columns = settings.columns();
    List<Row> rows = sample.rows();
    if (!rows.isEmpty()
        && String.join(",", rows.getFirst().cells()).equalsIgnoreCase(String.join(",", columns))) {
      return headed(sample.dialect(), rows.getFirst(), rows.subList(1, rows.size()));
    }
    return new Heading(
        sample.dialect(), columns, fields(columns.size(), rows), start, linesSkipped, 0);
  }

  private Heading headed(Dialect dialect, Row header, List<Row> data) {
    int line = linesSkipped + header.linesBefore() + 1;
    if (header.misquoted()) {
      throw Refusal.of(
          file,
          line,
          "bad-quote",
          "a quote in the header does not close at the end of its name",
          "Close the quote, or set quote or delimiter.");
    }
    if (settings.skipLeading().isEmpty() && settings.columns().isEmpty() && !data.isEmpty()) {
      refuseDoubtfulHeader(header, data, line);
    }
    int width = header.width();
    while (header.look(width - 1) == Look.EMPTY && isEmptyIn(data, width - 1)) {
      width--;
    }
    if (width > Records.MAX_COLUMNS) {
      throw Records.tooManyColumns(file, line);
    }
    return new Heading(
        dialect,
        List.copyOf(header.cells().subList(0, width)),
        fields(header.width(), data),
        header.end(),
        linesSkipped + header.linesThrough(),
        line);
  }

  private void refuseDoubtfulHeader(Row header, List<Row> data, int line) {
    Row first = data.getFirst();
    String keep =
        " If line " + line + " is the whole header, set skip.leading to " + (line - 1) + ".";
    if (looksLikeData(header, first)) {
      throw Refusal.of(
          file,
          line,
          "no-header",
          "the first row looks like data, not like column names",
          "Add a header, or name the columns with the setting columns." + keep);
    }
    if (data.size() < 3 || first.hasData() || first.width() != header.width()) {
      return;
    }
    int dataColumns = 0;
    int wordsAboveData = 0;
    for (int column = 0; column < first.width(); column++) {
      boolean dataBelow = true;
      for (Row row : data.subList(1, Math.min(data.size(), 6))) {
        dataBelow &= row.hasData(column);
      }
      dataColumns += dataBelow ? 1 : 0;
      if (dataBelow
          && first.look(column) == Look.WORDS
          && !NullWords.includes(first.cells().get(column))) {
        wordsAboveData++;
      }
    }
    if (wordsAboveData > 0 && dataColumns >= 2) {
      throw Refusal.of(
          file,
          line + 1L,
          "two-row-header",
          "the row below the header has names or units where the other rows have numbers or dates",
          "Remove one of the two rows, or set skip.leading to "
              + line
              + " to take the lower as the header."
              + keep);
    }
  }

  /** An extra empty field is a trailing delimiter only if all rows have it: else values shifted. */
  private int fields(int named, List<Row> data) {
    int footer = settings.skipTrailing().orElse(0) + (settings.trailer().isPresent() ? 1 : 0);
    List<Row> body = data.subList(0, Math.max(0, data.size() - footer));
    for (Row row : body) {
      if (row.width() != named + 1 || row.look(named) != Look.EMPTY) {
        return named;
      }
    }
    return body.isEmpty() ? named : named + 1;
  }

  private static boolean isEmptyIn(List<Row> rows, int column) {
    for (Row row : rows) {
      if (row.look(column) != Look.EMPTY) {
        return false;
      }
    }
    return true;
  }
}
