package io.sluice.plan.asis;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import io.sluice.format.Block;
import io.sluice.format.FormatSettings;
import io.sluice.format.Formats;
import io.sluice.format.Layout;
import io.sluice.format.RecordReader;
import io.sluice.format.Records;
import io.sluice.format.Refusal;
import io.sluice.format.Text;
import io.sluice.format.delimited.DelimitedReader;
import io.sluice.format.json.JsonText;
import io.sluice.plan.asis.CopyLayout.Compression;
import io.sluice.schema.Column;
import io.sluice.schema.Column.Filler;
import io.sluice.schema.Conversion;
import io.sluice.schema.Findings;
import io.sluice.schema.Misfit;
import io.sluice.schema.ValueSettings;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Reads the first block of a CSV or JSON file with Sluice's own readers, and judges by that. */
record TextHead(String file, Compression compression, TableFit fit, FormatSettings settings) {
  private static final String DELIMITERS = ",;\t|";

  /** What COPY would change without an error. Other misfits are COPY's to find. */
  private static final Set<String> SILENT_CHANGES =
      Set.of("too-many-decimals", "zone-lost", "time-lost", "spreadsheet-damage", "wrong-type");

  CopyLayout layoutOf(InputStream content) throws IOException {
    Text text = Text.of(content, settings.encoding());
    if (text.hasByteOrderMark() || !text.charset().equals(UTF_8)) {
      throw AsIs.unsuitable(
          file,
          "the text is "
              + text.charset()
              + (text.hasByteOrderMark() ? " with a byte order mark" : "")
              + ", not plain UTF-8");
    }
    JsonText head = new JsonText(text);
    return Formats.isJson(file, head, settings) ? json(head) : csv(head);
  }

  private CopyLayout json(JsonText head) throws IOException {
    if (head.startsWithArray()) {
      throw AsIs.unsuitable(file, "COPY takes a JSON array for one row, not for a list of rows");
    }
    Records sample = sample(head.reader(file));
    List<Column> keyed = sample.columns().stream().map(this::columnForKey).toList();
    List<Column> seen = fit.columnsFor(keyed.stream().map(Column::name).distinct().toList());
    refuseSilentChanges(sample, keyed);
    // A key may first appear further down. But a column in the list gets NULL, not its default.
    return new CopyLayout.Json(
        fit.table().columns().stream()
            .filter(column -> column.filler() == Filler.NULL || seen.contains(column))
            .toList(),
        compression);
  }

  private Column columnForKey(String key) {
    Column column = fit.find(key);
    if (!column.name().equalsIgnoreCase(key)) {
      throw fit.refusal(
          key,
          "unknown-column",
          "COPY would drop this key, since it is not spelled " + column.name(),
          AsIs.USE_CHECKS);
    }
    return column;
  }

  private CopyLayout csv(JsonText head) throws IOException {
    if (settings.escape().isPresent()
        || !settings.quote().equals(Optional.of('"'))
        || settings.trailer().isPresent()
        || settings.skipTrailing().orElse(0) > 0) {
      throw AsIs.unsuitable(
          file, "COPY cannot follow the feed's quote, escape, trailer or skip.trailing");
    }
    RecordReader reader = DelimitedReader.open(file, head.text(), settings);
    Layout layout = reader.layout();
    Records sample = sample(reader);
    List<Column> columns = fit.columnsFor(layout.columns());
    List<String> above = layout.header().lines().toList();
    String firstRow = sample.size() == 0 ? "" : sample.cells().text(sample.originalOf(0));
    if (layout.header().endsWith("\r\n")
        || layout.header().endsWith("\r")
        || firstRow.endsWith("\r\n")
        || firstRow.endsWith("\r")) {
      throw AsIs.unsuitable(
          file, "its lines end in CR, which COPY is not known to leave out of the last column");
    }
    String line = firstRow.isEmpty() && !above.isEmpty() ? above.getLast() : firstRow;
    char delimiter = delimiterOf(line, sample, columns.size());
    refuseSilentChanges(sample, columns);
    return new CopyLayout.Csv(columns, compression, delimiter, above.size());
  }

  /** The delimiter with which a plain CSV reader, as COPY is, finds what Sluice's reader found. */
  private char delimiterOf(String line, Records sample, int width) {
    List<String> found =
        sample.size() == 0
            ? sample.columns()
            : IntStream.range(0, width)
                .mapToObj(column -> sample.cells().text(sample.cells().get(0, column)))
                .toList();
    String candidates = settings.delimiter().map(String::valueOf).orElse(DELIMITERS);
    for (int i = 0; i < candidates.length(); i++) {
      char delimiter = candidates.charAt(i);
      if (splitsInto(line, delimiter, found)) {
        return delimiter;
      }
    }
    throw AsIs.unsuitable(
        file, "it is not plain CSV: it has a trailing delimiter, or spaces after delimiters");
  }

  private static boolean splitsInto(String line, char delimiter, List<String> fields) {
    try {
      return CsvReader.builder().fieldSeparator(delimiter).ofCsvRecord(line).stream()
          .map(CsvRecord::getFields)
          .anyMatch(fields::equals);
    } catch (CsvParseException e) {
      return false;
    }
  }

  private Records sample(RecordReader reader) throws IOException {
    Records records = new Records();
    records.reset(reader.layout(), true);
    try (reader;
        Block block = reader.next()) {
      if (block != null) {
        var _ = block.fill(records);
      }
    }
    if (!records.rejections().isEmpty()) {
      Records.Rejection first = records.rejections().getFirst();
      Refusal refusal = refusal(records.line(first.row()), "", first.misfit());
      throw records.traits().endsShort() ? refusal.unfinished() : refusal;
    }
    return records;
  }

  private void refuseSilentChanges(Records sample, List<Column> columns) {
    Findings findings = new Findings();
    Conversion conversion = new Conversion(ValueSettings.DEFAULTS, findings);
    for (int index = 0; index < columns.size(); index++) {
      Column column = columns.get(index);
      conversion.fit(sample.cells(), index, column.type());
      for (Findings.Refused refused : findings.drain(column.name(), new HashMap<>())) {
        Misfit misfit = refused.misfit();
        if (SILENT_CHANGES.contains(misfit.cause())) {
          throw refusal(
              sample.line(refused.row()),
              "column \"" + column.name() + "\": ",
              new Misfit(
                  misfit.cause(), misfit.reason(), "Give the column a type that holds the value."));
        }
      }
    }
  }

  private Refusal refusal(long line, String subject, Misfit misfit) {
    return Refusal.of(file, line, misfit.cause(), subject + misfit.reason(), misfit.fix());
  }
}
