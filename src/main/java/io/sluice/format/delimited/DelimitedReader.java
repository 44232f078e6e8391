package io.sluice.format.delimited;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.format.Block;
import io.sluice.format.Buffers;
import io.sluice.format.FormatSettings;
import io.sluice.format.Layout;
import io.sluice.format.RecordReader;
import io.sluice.format.Records;
import io.sluice.format.Refusal;
import io.sluice.format.Text;
import io.sluice.schema.Misfit;
import io.sluice.schema.ThousandsPoints;
import io.sluice.schema.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the header of delimited text, then cuts the rest into blocks at record ends. */
public final class DelimitedReader implements RecordReader {
  private static final int FIRST_LOOK = 4 * 1024;
  private static final Set<String> TOTALS =
      Set.of("total", "totals", "total:", "grand total", "sum");

  private final String file;
  private final Text text;
  private final FormatSettings settings;
  private final int blockBytes;
  private final Lookahead ahead;
  private final Heading heading;
  private final Layout layout;
  private final RecordEnds ends;
  private final @Nullable Trailer trailer;
  private long line;
  private boolean finished;

  /**
   * Reads as far as the header.
   *
   * @throws Refusal if the file is empty, or its top can be read in more than one way
   */
  public static DelimitedReader open(String name, Text text, FormatSettings settings)
      throws IOException {
    return new DelimitedReader(name, text, settings, Block.BYTES);
  }

  DelimitedReader(String file, Text text, FormatSettings settings, int blockBytes)
      throws IOException {
    this.file = file;
    this.text = text;
    this.settings = settings;
    this.blockBytes = blockBytes;
    this.ahead = new Lookahead(text.utf8());
    this.trailer =
        settings.trailer().isPresent() ? new Trailer(file, settings.trailer().get(), text) : null;
    this.heading = findHeading(file, settings, ahead);
    this.ends = new RecordEnds(heading.dialect());
    this.line = heading.linesAbove() + 1L;
    byte[] top = take(heading.dataStart());
    this.layout = layoutOf(top);
    Buffers.give(top);
  }

  private static Heading findHeading(String file, FormatSettings settings, Lookahead ahead)
      throws IOException {
    ahead.fill(Block.BYTES);
    if (ahead.size() == 0) {
      throw Refusal.of(
              file, 0, "empty-file", "the file is empty", "Send it again with its content.")
          .unfinished();
    }
    for (int look = FIRST_LOOK; look <= 4 * Records.MAX_RECORD_BYTES; look *= 4) {
      ahead.fill(look);
      byte[] bytes = ahead.bytes();
      boolean whole = ahead.ended() && ahead.size() <= look;
      int end = whole ? ahead.size() : look - 1;
      while (!whole
          && end > 0
          && bytes[end - 1] != '\n'
          && (bytes[end - 1] != '\r' || bytes[end] == '\n')) {
        end--;
      }
      Heading heading =
          new HeadingFinder(file, settings, bytes, end, whole).find(look >= Block.BYTES);
      if (heading != null) {
        return heading;
      }
    }
    throw tooLong(file, 1, false);
  }

  private Layout layoutOf(byte[] top) {
    int length = heading.dataStart();
    int invalid = Words.isAscii(top, 0, length) ? -1 : text.firstInvalid(top, 0, length);
    if (invalid >= 0) {
      Misfit misfit = text.invalid(top[invalid]);
      long at = new String(top, 0, invalid + 1, ISO_8859_1).lines().count();
      throw Refusal.of(file, at, misfit.cause(), misfit.reason(), misfit.fix());
    }
    if (Words.holds(top, 0, length, '\0')) {
      throw Refusal.of(
          file,
          1,
          "bad-encoding",
          "the header holds NUL bytes, so this is not " + text.charset() + " text",
          "If it is UTF-16 with no byte order mark, set encoding to UTF-16LE or UTF-16BE.");
    }
    String description =
        heading.dialect().describe()
            + "-separated, "
            + text.charset()
            + ", "
            + heading.columns().size()
            + " columns, "
            + (heading.headerLine() == 0 ? "no header" : "header on line " + heading.headerLine());
    String header = (text.hasByteOrderMark() ? "\uFEFF" : "") + new String(top, 0, length, UTF_8);
    return new Layout(
        file,
        description,
        heading.columns(),
        Map.of(),
        false,
        header,
        text.charset(),
        pointsInDoubt());
  }

  private boolean pointsInDoubt() {
    if (heading.dialect().delimiter() != ';') {
      return false;
    }
    int end = Math.min(ahead.size(), FIRST_LOOK);
    while (end > 0 && ahead.bytes()[end - 1] != '\n' && ahead.bytes()[end - 1] != '\r') {
      end--;
    }
    return Sample.of(heading.dialect(), ahead.bytes(), 0, end, false).rows().stream()
        .flatMap(row -> row.cells().stream())
        .noneMatch(ThousandsPoints::settles);
  }

  @Override
  public Layout layout() {
    return layout;
  }

  @Override
  public @Nullable Block next() throws IOException {
    int footer = settings.skipTrailing().orElse(0) + (trailer == null ? 0 : 1);
    for (int look = blockBytes;
        !finished;
        look = Math.min(2 * look, Records.MAX_RECORD_BYTES + 2 * Block.BYTES)) {
      ahead.fill(look);
      if (ahead.ended() && ahead.size() <= look) {
        finished = true;
        return lastBlock(footer);
      }
      ends.scan(ahead.bytes(), look - 1);
      refuseLongRecord(look - 1);
      // The records that may prove to be the file's last stay behind.
      int records = before(Math.max(1, footer));
      if (records == 0 && ends.count() > 0 && look > Records.MAX_RECORD_BYTES) {
        records = ends.count();
      }
      if (records > 0) {
        return block(records, false);
      }
    }
    return null;
  }

  private @Nullable Block lastBlock(int footer) {
    ends.scan(ahead.bytes(), ahead.size());
    refuseLongRecord(ahead.size());
    if (ends.bytesOf(ends.count()) < ahead.size()) {
      long at = line + ends.linesOf(ends.count());
      throw (ends.endsInQuotes()
              ? Refusal.of(
                  file,
                  at,
                  "unclosed-quote",
                  "a quote in this record is still open at the end of the file",
                  "Close the quote, or set quote to none if quotes are just text.")
              : Refusal.of(
                  file,
                  at,
                  "unfinished-escape",
                  "the file ends in an escape character",
                  "Send the whole file again."))
          .unfinished();
    }
    int last = before(1);
    if (footer == 0 && settings.skipTrailing().isEmpty() && last < ends.count()) {
      refuseTotals(last);
    }
    int records = footer == 0 ? ends.count() : before(footer);
    if (trailer != null) {
      int start = ends.bytesOf(last);
      trailer.passed(ahead.bytes(), start);
      String lastLine =
          new String(
              ahead.bytes(), start, ends.bytesOf(Math.min(last + 1, ends.count())) - start, UTF_8);
      trailer.check(lastLine, line + ends.linesOf(last));
    }
    return records == 0 ? null : block(records, true);
  }

  /** The number of scanned records above the last so many that are not blank. */
  private int before(int wanted) {
    int records = ends.count();
    for (int found = 0; found < wanted && records > 0; records--) {
      if (!DelimitedBlock.isBlank(
          heading.dialect(), ahead.bytes(), ends.bytesOf(records - 1), ends.bytesOf(records))) {
        found++;
      }
    }
    return records;
  }

  /** A spreadsheet's sum would load as one more row, and double every figure. */
  private void refuseTotals(int record) {
    List<Sample.Row> rows =
        Sample.of(
                heading.dialect(),
                ahead.bytes(),
                ends.bytesOf(record),
                ends.bytesOf(record + 1),
                true)
            .rows();
    for (Sample.Row row : rows) {
      List<String> words = new ArrayList<>();
      for (int column = 0; column < row.width(); column++) {
        if (row.look(column) == Sample.Look.WORDS) {
          words.add(row.cells().get(column));
        }
      }
      if (words.size() == 1
          && TOTALS.contains(words.getFirst().toLowerCase(Locale.ROOT))
          && row.hasData()) {
        throw Refusal.of(
            file,
            line + ends.linesOf(record),
            "totals-row",
            "the last row looks like a total of the others, not like data",
            "Set skip.trailing to 1 to leave it out, or to 0 to load it.");
      }
    }
  }

  private void refuseLongRecord(int scanned) {
    for (int record = 0; scanned > Records.MAX_RECORD_BYTES && record <= ends.count(); record++) {
      boolean open = record == ends.count();
      if ((open ? scanned : ends.bytesOf(record + 1)) - ends.bytesOf(record)
          > Records.MAX_RECORD_BYTES) {
        throw tooLong(file, line + ends.linesOf(record), open && ends.endsInQuotes());
      }
    }
  }

  private static Refusal tooLong(String file, long line, boolean inQuotes) {
    return inQuotes
        ? Refusal.of(
            file,
            line,
            "unclosed-quote",
            "a quote in this record is still open after 4 MiB",
            "Close the quote, or set quote to none if quotes are just text.")
        : Refusal.of(
            file,
            line,
            "record-too-long",
            "the record is longer than 4 MiB, which is Redshift's limit",
            "Shorten it, or check that the file is delimited text and that its quotes close.");
  }

  private Block block(int records, boolean last) {
    int length = ends.bytesOf(records);
    Block block =
        new DelimitedBlock(
            heading, text, last ? ahead.take(length) : take(length), length, line, last);
    line += ends.linesOf(records);
    return block;
  }

  private byte[] take(int length) {
    if (trailer != null) {
      trailer.passed(ahead.bytes(), length);
    }
    return ahead.take(length);
  }

  @Override
  public OptionalLong statedRows() {
    return trailer == null ? OptionalLong.empty() : trailer.rows();
  }

  @Override
  public void close() {
    ahead.release();
  }
}
