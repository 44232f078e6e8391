package io.sluice.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import io.sluice.format.Block;
import io.sluice.format.FormatSettings;
import io.sluice.format.RecordReader;
import io.sluice.format.Records;
import io.sluice.format.Refusal;
import io.sluice.format.Text;
import io.sluice.format.delimited.DelimitedReader;
import io.sluice.schema.Cells;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The input is the body of a file of three columns. Sluice must find the records, lines and values
 * that FastCSV finds, wherever blocks are cut. Where FastCSV gives up, those before must agree.
 */
public final class Csv {
  private static final int WIDTH = 3;
  private static final String REJECTED = "rejected";
  private static final FormatSettings SETTINGS =
      new FormatSettings(
          FormatSettings.Format.DELIMITED,
          UTF_8,
          Optional.of(','),
          Optional.of('"'),
          Optional.empty(),
          List.of(),
          Optional.of(0),
          Optional.of(0),
          Optional.empty());

  private Csv() {}

  public static void fuzzerTestOneInput(byte[] input) throws Exception {
    // A first record keeps the body from deciding the layout.
    String csv = "a,b,c\n1,2,3\n" + new String(input, UTF_8);
    List<String> found = read(csv, Block.BYTES);
    List<String> inSmallBlocks = read(csv, 1 + input.length % 23);
    List<String> expected = new ArrayList<>();
    boolean wellFormed = readWithFastCsv(csv, expected);

    boolean agrees =
        found.isEmpty()
            ? !wellFormed
            : expected.equals(wellFormed ? found : found.stream().limit(expected.size()).toList());
    if (!agrees || !found.equals(inSmallBlocks)) {
      throw new AssertionError(
          "FastCSV: %s%nSluice: %s%nin small blocks: %s".formatted(expected, found, inSmallBlocks));
    }
  }

  private static boolean readWithFastCsv(String csv, List<String> records) {
    try {
      CsvReader.builder()
          .allowUnclosedQuote(false)
          .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
          .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
          .ofCsvRecord(csv)
          .stream()
          .skip(1)
          .forEach(record -> add(records, record.getStartingLineNumber(), record.getFields()));
      return true;
    } catch (CsvParseException e) {
      return false;
    }
  }

  /** No records if the whole file is refused. */
  private static List<String> read(String csv, int blockBytes) throws Exception {
    List<String> found = new ArrayList<>();
    Records records = new Records();
    try (RecordReader reader = open(csv, blockBytes)) {
      for (Block block = reader.next(); block != null; block = reader.next()) {
        for (boolean more = true; more; ) {
          records.reset(reader.layout(), false);
          more = block.fill(records);
          addAll(records, found);
        }
        block.close();
      }
    } catch (Refusal refusal) {
      return List.of();
    }
    return List.copyOf(found);
  }

  private static void addAll(Records records, List<String> found) {
    Cells cells = records.cells();
    Set<Integer> rejected = new HashSet<>();
    records.rejections().forEach(rejection -> rejected.add(rejection.row()));
    for (int row = 0; row < records.size(); row++) {
      if (!rejected.contains(row)) {
        List<String> fields = new ArrayList<>();
        for (int column = 0; column < WIDTH; column++) {
          fields.add(cells.text(cells.get(row, column)));
        }
        add(found, records.line(row), fields);
      } else if (!isBlank(cells.text(records.originalOf(row)))) {
        found.add(records.line(row) + ": " + REJECTED);
      }
    }
  }

  private static void add(List<String> records, long line, List<String> fields) {
    if (!isBlank(String.join("", fields))) {
      records.add(
          line + ": " + (fields.size() == WIDTH ? String.join("\u2502", fields) : REJECTED));
    }
  }

  /** Sluice skips blank records, by rules of its own that FastCSV cannot judge. */
  private static boolean isBlank(String text) {
    return text.chars().allMatch(letter -> " \t\r\n,\"\u001A".indexOf(letter) >= 0);
  }

  /** The product has no reason to let the size of a block be set from outside its package. */
  private static RecordReader open(String csv, int blockBytes)
      throws ReflectiveOperationException, IOException {
    Constructor<DelimitedReader> reader =
        DelimitedReader.class.getDeclaredConstructor(
            String.class, Text.class, FormatSettings.class, int.class);
    reader.setAccessible(true);
    try {
      return reader.newInstance(
          "fuzz.csv",
          Text.of(new ByteArrayInputStream(csv.getBytes(UTF_8)), UTF_8),
          SETTINGS,
          blockBytes);
    } catch (InvocationTargetException e) {
      throw e.getCause() instanceof Refusal refusal ? refusal : new IllegalStateException(e);
    }
  }
}
