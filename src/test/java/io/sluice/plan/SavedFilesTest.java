package io.sluice.plan;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.format.Records;
import io.sluice.model.Control;
import io.sluice.model.Fault;
import io.sluice.model.Faults;
import io.sluice.model.SourceFile;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Delimited files as people and their tools save them. */
class SavedFilesTest {
  private static final String CLEAN =
      "id,name,day\n1,café,2024-01-31\n2,\"Smith, J\",2024-02-01\n3,Bob,2024-02-02\n";

  @TempDir Path scratch;

  static Stream<String> ordinary() {
    return Stream.of(
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace('\n', '\r'),
        CLEAN.replace("\n", "\r\r\n"),
        CLEAN.strip(),
        "\uFEFF" + CLEAN,
        "\n\n" + CLEAN + "\n  \n,,\n\"\",\"\",\"\"\n\u001A",
        CLEAN.replace("\n", ",\n"),
        CLEAN.replace("\n", ",\n").replace("day,", "day"),
        CLEAN.replace("day", "day,"),
        separated(";"),
        separated("\t"),
        separated("|"),
        separated(", "),
        separated(";").replace("\"", ""),
        "sep=:\n" + separated(":"),
        "Sales report\n\n" + CLEAN,
        "Sales report,,\n,,\n" + CLEAN,
        "Sales, by day\n\n" + separated(";"),
        "Exported by,Ann\nOn,2024-03-01\n\n" + CLEAN,
        "# made by a script, version 2\n" + CLEAN,
        "Sales report\n" + CLEAN,
        CLEAN.replace("id,name,day", " ID ,\"Name\", Day"),
        CLEAN.replace("1,café,", " 1 ,café, "));
  }

  private static String separated(String delimiter) {
    return CLEAN.replace(",", delimiter).replace("Smith" + delimiter + " J", "Smith, J");
  }

  @ParameterizedTest
  @MethodSource("ordinary")
  void ordinaryFileGivesTheRowsOfACleanOne(String text) {
    assertIsClean(new Trial(scratch).files(text).run());
    assertIsClean(new Trial(scratch).table("id bigint", "name text", "day date").files(text).run());
  }

  private static void assertIsClean(Trial.Result result) {
    assertThat(result.first().faults()).isEqualTo(Faults.NONE);
    assertThat(result.columns()).containsExactly("id BIGINT", "name VARCHAR(256)", "day DATE");
    assertThat(result.text()).isEqualTo(CLEAN.substring(CLEAN.indexOf('\n') + 1));
  }

  @Test
  void encodingComesFromTheByteOrderMarkOrTheFeed() {
    assertIsClean(new Trial(scratch).file("a.csv", CLEAN.getBytes(StandardCharsets.UTF_16)).run());
    assertIsClean(
        new Trial(scratch)
            .set("encoding=windows-1252")
            .file("a.csv", CLEAN.getBytes(ISO_8859_1))
            .run());
    assertIsClean(new Trial(scratch).set("encoding=windows-1252").files("\uFEFF" + CLEAN).run());
  }

  @ParameterizedTest
  @CsvSource({"UTF-8, 128", "windows-1252, 129"})
  void byteThatTheEncodingLacksIsRefusedWithItsLine(String encoding, int bad) {
    var result =
        new Trial(scratch)
            .set("encoding=" + encoding)
            .file("a.csv", ("a,b\n1,x\n2," + (char) bad + "\n").getBytes(ISO_8859_1))
            .run();
    assertThat(result.fault())
        .extracting(Fault::line, Fault::cause)
        .containsExactly(3L, "bad-encoding");
    assertThat(result.fault().fix()).contains("encoding");
  }

  @Test
  void settingsDescribeWhatCannotBeFound() {
    assertIsClean(new Trial(scratch).set("columns=[id,name,day]").files(CLEAN.substring(12)).run());
    assertIsClean(new Trial(scratch).set("columns=[id,name,day]").files(CLEAN).run());
    assertIsClean(
        new Trial(scratch)
            .set("skip.leading=1", "skip.trailing=2")
            .files("a,b,\"c\n" + CLEAN + "end\n\nTotal,3,\n\n")
            .run());
    assertIsClean(new Trial(scratch).set("quote='").files(CLEAN.replace('"', '\'')).run());
    assertIsClean(
        new Trial(scratch)
            .set("escape=\\")
            .files(CLEAN.replace("\"Smith, J\"", "Smith\\, J"))
            .run());
    assertThat(
            new Trial(scratch)
                .set("escape=\\")
                .files("a,b,c\n\"x\\\"y\",\\N,C:\\data\\n\n")
                .run()
                .rows())
        .containsExactly("x\"y|NULL|C:\\data\n");
    assertThat(new Trial(scratch).set("quote=none").files("a\tb\n\"x\" y\t\"\n").run().rows())
        .containsExactly("\"x\" y|\"");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a,b,c/1,Smith, J,/2,x,y      | too-many-fields     | 2 | false
          name/Smith, J/Doe, A         | too-many-fields     | 2 | false
          amount/1,5/2,5               | too-many-fields     | 2 | false
          a,b/1,2/3                    | too-few-fields      | 3 | true
          a,b/3/1,2                    | too-few-fields      | 2 | false
          a,b/1,2/3,"x/4,y             | unclosed-quote      | 3 | true
          a,b/1,"x"y                   | bad-quote           | 2 | false
          1,x,2024-01-31/2,y,2024-02-01 | no-header          | 1 | false
          a,b;c/1,2;3                  | ambiguous-delimiter | 1 | false
          a,b/kg,cm/1,2/3,4            | two-row-header      | 2 | false
          a,b/,$/1,2/3,4               | two-row-header      | 2 | false
          a,b/x,1/y,2/Total,3          | totals-row          | 4 | false
          """)
  void doubtfulFileIsRefusedByItsCause(String lines, String cause, long line, boolean unfinished) {
    var result = new Trial(scratch).files(lines.replace('/', '\n')).run();
    assertThat(result.fault()).extracting(Fault::cause, Fault::line).containsExactly(cause, line);
    assertThat(result.first())
        .extracting(Checked::refused, Checked::looksUnfinished)
        .containsExactly(true, unfinished);
  }

  @Test
  void yearsMayNameColumnsAndASparseFileKeepsItsHeader() {
    assertThat(new Trial(scratch).files("country,2019,2020\nPeru,1,2\n").run().rows())
        .containsExactly("Peru|1|2");
    assertThat(new Trial(scratch).files(",a,b\n\nx,y,z\n").run().columns())
        .first()
        .isEqualTo("column_1 VARCHAR(256)");
    assertThat(new Trial(scratch).files("tags\na;b\nc;d\n").run().rows())
        .containsExactly("a;b", "c;d");
  }

  @Test
  void quoteThatNeverClosesIsRefusedWithoutReadingOn() {
    AtomicLong served = new AtomicLong();
    InputStream endless =
        new InputStream() {
          @Override
          public int read() {
            return served.incrementAndGet() % 50 == 0 ? '\n' : 'x';
          }

          @Override
          public int read(byte[] into, int at, int length) {
            IntStream.range(at, at + length).forEach(i -> into[i] = (byte) read());
            return length;
          }
        };
    var content =
        new SourceFile.Remote(
            "big",
            () ->
                new SequenceInputStream(
                    new ByteArrayInputStream("a,b\n1,2\n3,\"".getBytes(UTF_8)), endless));
    var result =
        new Trial(scratch)
            .delivery(
                new Control.None(), new SourceFile("big.csv", 5L << 30, Instant.EPOCH, content))
            .run();
    assertThat(result.fault())
        .extracting(Fault::cause, Fault::line)
        .containsExactly("unclosed-quote", 3L);
    assertThat(served.get()).isLessThan(2L * Records.MAX_RECORD_BYTES);
  }

  @Test
  void limitsOnColumnsAndRecordsAreRedshifts() {
    IntFunction<String> wide =
        n ->
            IntStream.range(0, n).mapToObj(i -> "c" + i).collect(joining(","))
                + "\n"
                + "1,".repeat(n - 1)
                + "1\n";
    assertThat(new Trial(scratch).files(wide.apply(1600)).run().columns()).hasSize(1600);
    assertThat(new Trial(scratch).files(wide.apply(1601)).run().fault().cause())
        .isEqualTo("too-many-columns");
    String large = "1,\"\"\"" + "x".repeat(4_000_000) + "\"\"\"\n";
    assertThat(
            new Trial(scratch)
                .table("n int", "j super")
                .files("n,j\n" + large + large)
                .run()
                .first()
                .rowsLoaded())
        .isEqualTo(2);
    assertThat(
            new Trial(scratch).files("n,j\n1,2\n3," + "x".repeat(4_200_000) + "\n").run().fault())
        .extracting(Fault::cause, Fault::line)
        .containsExactly("record-too-long", 3L);
  }
}
