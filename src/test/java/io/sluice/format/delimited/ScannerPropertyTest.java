package io.sluice.format.delimited;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import io.sluice.format.Block;
import io.sluice.format.FormatSettings;
import io.sluice.format.RecordReader;
import io.sluice.format.Records;
import io.sluice.format.Refusal;
import io.sluice.format.Text;
import io.sluice.schema.Cells;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** FastCSV is the oracle for the one parser that is written by hand. */
class ScannerPropertyTest {
  @Property(seed = "20240131", tries = 150)
  void recordsAndLinesAgreeWithFastCsvAtEveryBlockSize(@ForAll("files") String csv)
      throws IOException {
    List<String> expected = new ArrayList<>();
    CsvReader.builder().ofCsvRecord(csv).stream()
        .skip(1)
        .filter(record -> !String.join("", record.getFields()).isEmpty())
        .forEach(record -> expected.add(record.getStartingLineNumber() + ":" + record.getFields()));
    for (int size = 1; size <= csv.getBytes(UTF_8).length; size++) {
      assertThat(read(csv, size, Optional.empty())).as("blocks of %d", size).isEqualTo(expected);
    }
  }

  @Property(seed = "7", tries = 400)
  void anyTextIsReadTheSameWhereverBlocksAreCut(
      @ForAll("noise") String body, @ForAll boolean escapes) throws IOException {
    String csv = "a,b,c\n" + body;
    Optional<Character> escape = escapes ? Optional.of('\\') : Optional.empty();
    List<String> whole = read(csv, Block.BYTES, escape);
    for (int size = 1; size <= body.length(); size++) {
      assertThat(read(csv, size, escape)).as("blocks of %d", size).isEqualTo(whole);
    }
  }

  @Property(seed = "9", tries = 2000)
  void invalidUtf8IsFoundWhereTheJdkFindsIt(@ForAll Random random) throws IOException {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    for (int piece = 0; piece < 6; piece++) {
      byte[] letter = List.of("é", "東", "😀").get(random.nextInt(3)).getBytes(UTF_8);
      int split = random.nextInt(8) == 0 ? 1 : 0;
      file.write(letter, 0, split);
      file.write("x".repeat(4 * random.nextInt(5)).getBytes(UTF_8));
      file.write(letter, split, letter.length - split);
    }
    byte[] bytes = file.toByteArray();
    ByteBuffer input = ByteBuffer.wrap(bytes);
    boolean invalid =
        UTF_8.newDecoder().decode(input, CharBuffer.allocate(bytes.length), true).isError();
    assertThat(Text.of(InputStream.nullInputStream(), UTF_8).firstInvalid(bytes, 0, bytes.length))
        .isEqualTo(invalid ? input.position() : -1);
  }

  @Example
  void quoteInTheMiddleOfAValueOpensNothing() throws IOException {
    String csv = "n,item,x\n1,5\" nail,a\n2,\"x\ny\",b\n3,6\" nail,c";
    for (int size = 1; size <= csv.length(); size++) {
      assertThat(read(csv, size, Optional.empty()))
          .containsExactly("2:[1, 5\" nail, a]", "3:[2, x\ny, b]", "5:[3, 6\" nail, c]");
    }
  }

  @Provide
  Arbitrary<String> files() {
    Arbitrary<String> bare =
        Arbitraries.strings()
            .withChars("ab1é東\"")
            .ofMaxLength(9)
            .filter(text -> !text.startsWith("\""));
    Arbitrary<String> quoted =
        Arbitraries.strings()
            .withChars("a ,\"\n\ré")
            .ofMaxLength(70)
            .map(text -> "\"z" + text.replace("\"", "\"\"") + '"');
    Arbitrary<String> fields =
        Arbitraries.oneOf(bare, quoted, Arbitraries.just("\"\""))
            .list()
            .ofSize(3)
            .map(values -> String.join(",", values));
    Arbitrary<String> record =
        Combinators.combine(fields, Arbitraries.of("\n", "\r\n", "\r", "\n\n")).as(String::concat);
    return Combinators.combine(record.list().ofMaxSize(5), fields)
        .as((records, last) -> "a,b,c\n" + String.join("", records) + last);
  }

  @Provide
  Arbitrary<String> noise() {
    return Arbitraries.strings().withChars("aN,,\"\n\r\\ \t").ofMaxLength(40);
  }

  private static List<String> read(String csv, int blockBytes, Optional<Character> escape)
      throws IOException {
    FormatSettings settings =
        new FormatSettings(
            FormatSettings.Format.DELIMITED,
            UTF_8,
            Optional.of(','),
            Optional.of('"'),
            escape,
            List.of(),
            Optional.of(0),
            Optional.of(0),
            Optional.empty());
    List<String> found = new ArrayList<>();
    Records records = new Records();
    try (RecordReader reader =
        new DelimitedReader(
            "f",
            Text.of(new ByteArrayInputStream(csv.getBytes(UTF_8)), UTF_8),
            settings,
            blockBytes)) {
      for (Block block = reader.next(); block != null; block = reader.next()) {
        records.reset(reader.layout(), false);
        assertThat(block.fill(records)).isFalse();
        IntStream.range(0, records.size())
            .forEach(row -> found.add(records.line(row) + ":" + shown(records, row)));
        block.close();
      }
    } catch (Refusal refusal) {
      return List.of(refusal.fault().line() + ":" + refusal.fault().cause());
    }
    return List.copyOf(found);
  }

  private static List<String> shown(Records records, int row) {
    List<String> causes =
        records.rejections().stream()
            .filter(bad -> bad.row() == row)
            .map(bad -> bad.misfit().cause())
            .toList();
    Cells cells = records.cells();
    return causes.isEmpty()
        ? IntStream.range(0, cells.width())
            .mapToObj(column -> cells.text(cells.get(row, column)))
            .toList()
        : causes;
  }
}
