package io.sluice.source;

import static io.sluice.model.SluiceException.Kind.BLOCKED;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.format.FormatSettings;
import io.sluice.settings.Section;
import io.sluice.settings.Value;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class LateRowsTest extends Bench {
  @Override
  List<String> baseSettings() {
    return List.of("from=.");
  }

  static Stream<Arguments> growth() {
    return Stream.of(
        Arguments.of("a,b\r\n1,2\r\n", "3,4\r\n", "a,b\r\n3,4\r\n", "Replay"),
        Arguments.of("a,b\n1,2", "\n3,4\n", "a,b\n\n3,4\n", "Replay"),
        Arguments.of("a,b\r1,2\r3,4", "5\r6,7\r", "a,b\r3,45\r6,7\r", "cut short"),
        Arguments.of("a,b", "\n1,2\n", "a,b\n1,2\n", "Replay"),
        Arguments.of("sep=;\n\"a\nb\";c\n1;2\n", "3;4\n", "sep=;\n\"a\nb\";c\n3;4\n", "Replay"));
  }

  @ParameterizedTest
  @MethodSource("growth")
  void theDeadLetterHoldsWholeRowsUnderTheHeader(
      String loaded, String added, String rows, String advice) throws IOException {
    DeadLetter letter = grow("a.csv", loaded.getBytes(UTF_8), added.getBytes(UTF_8), FORMAT);
    assertThat(text(letter.open("files/a.csv"))).isEqualTo(rows);
    assertThat(text(letter.open("report.txt"))).contains(advice);
  }

  @Test
  void aFileWithNoHeaderGetsNone() throws IOException {
    FormatSettings headless =
        Section.read(
            new Value.Mapping("test", Map.of("columns", new Value.Scalar("test", "n"))),
            FormatSettings::read);
    assertThat(
            text(
                grow("a.csv", "1\n".getBytes(UTF_8), "2\n".getBytes(UTF_8), headless)
                    .open("files/a.csv")))
        .isEqualTo("2\n");
  }

  @Test
  void jsonLinesGetNoHeader() throws IOException {
    assertThat(
            text(
                grow(
                        "a.jsonl",
                        "{\"n\":1}\n".getBytes(UTF_8),
                        "{\"n\":2}\n".getBytes(UTF_8),
                        FORMAT)
                    .open("files/a.jsonl")))
        .isEqualTo("{\"n\":2}\n");
  }

  @Test
  void theEncodingIsKept() throws IOException {
    try (InputStream rows =
        grow("a.csv", "\uFEFFa,b\n1,2\n3,é".getBytes(UTF_16LE), "è\n".getBytes(UTF_16LE), FORMAT)
            .open("files/a.csv")) {
      assertThat(new String(rows.readAllBytes(), UTF_16LE)).isEqualTo("\uFEFFa,b\n3,éè\n");
    }
  }

  @Test
  void aFurtherGzipMemberIsUnpackedUnderTheHeader() throws IOException {
    assertThat(
            text(grow("a.csv.gz", gzip("a,b\n1,2\n"), gzip("3,4\n"), FORMAT).open("files/a.csv")))
        .isEqualTo("a,b\n3,4\n");
  }

  @Test
  void bytesThatAreNoRowsAreReportedAndNeverReplayed() throws IOException {
    DeadLetter letter = grow("a.csv.gz", gzip("a,b\n1,2\n"), "3,4\n".getBytes(UTF_8), FORMAT);
    assertThat(unwatched().deadLetters()).hasSize(1);
    assertFails(BLOCKED, "no file to load", () -> unwatched().replay(letter.id()));
  }

  private DeadLetter grow(String name, byte[] loaded, byte[] added, FormatSettings format)
      throws IOException {
    Source source = unwatched();
    Path claim =
        temp.resolve(
            ".sluice/orders/claimed/"
                + new Claim(new DeliveryIds().next(), 1, Origin.SETTLED, loaded.length));
    Path file = Files.write(Files.createDirectories(claim).resolve(name), loaded);
    try (OutputStream writer = Files.newOutputStream(file, StandardOpenOption.APPEND)) {
      source.archive(source.waiting(1).oldest());
      writer.write(added);
    }
    return source.sweep(TABLE, format).getFirst();
  }

  private static byte[] gzip(String text) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write(text.getBytes(UTF_8));
    }
    return packed.toByteArray();
  }
}
