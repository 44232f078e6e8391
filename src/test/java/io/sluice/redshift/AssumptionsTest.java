package io.sluice.redshift;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.github.luben.zstd.ZstdOutputStream;
import io.sluice.format.parquet.ParquetFiles;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.sql.SQLException;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * One test for each row of "What it assumes without proof" in docs/sandbox.md, in its order. Where
 * one fails on a cluster, the sandbox has guessed wrong.
 */
class AssumptionsTest {
  private final List<AutoCloseable> open = new ArrayList<>();

  @AfterEach
  void disconnect() throws Exception {
    for (AutoCloseable session : open) {
      session.close();
    }
  }

  @Test
  void aQuotedNullMarkerAndQuotedEmptyTextAreNull() {
    assertThat(
            table("a VARCHAR(9), b VARCHAR(9)")
                .holding("\"nil\",\"\"\n")
                .rowsAfterCopy("CSV NULL AS 'nil' EMPTYASNULL"))
        .containsExactly("NULL|NULL");
  }

  @ParameterizedTest
  @ValueSource(strings = {"1,5\" nail\n", "1, \"x\"\n"})
  void aQuoteWithinAnUnquotedFieldIsError1214(String csv) {
    assertThat(table("a INT, b VARCHAR(9)").holding(csv).errorOfCopy("CSV")).isEqualTo(1214);
  }

  @ParameterizedTest
  @ValueSource(strings = {"a\r\nb\r\n", "a\rb\r"})
  void aCarriageReturnEndsALine(String csv) {
    assertThat(table("a VARCHAR(9)").holding(csv).rowsAfterCopy("CSV")).containsExactly("a", "b");
  }

  @Test
  void aByteOrderMarkIsData() {
    assertThat(table("a VARCHAR(9)").holding("\uFEFFa\n").rowsAfterCopy("CSV"))
        .containsExactly("\uFEFFa");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "VARCHAR(9)|a<NUL>b",
        "INT|' 1 '",
        "INT|1.0",
        "DECIMAL(9,2)|1e2",
        "FLOAT8|NaN",
        "FLOAT8|Infinity",
        "BOOLEAN|on",
        "BOOLEAN|off"
      })
  void looseSpellingsAreErrors(String type, String value) {
    assertThat(table("a " + type).holding(value.replace("<NUL>", "\0") + "\n").copy("CSV"))
        .contains("Load into table");
  }

  @Test
  void booleansInCapitalsLoad() {
    assertThat(table("a BOOLEAN").holding("TRUE\nFALSE\n").rowsAfterCopy("CSV"))
        .containsExactly("f", "t");
  }

  @Test
  void nullForARequiredColumnWithADefaultIsError1213() {
    assertThat(table("a INT, b INT DEFAULT 7 NOT NULL").holding("1,\n").errorOfCopy("CSV"))
        .isEqualTo(1213);
  }

  @ParameterizedTest
  @ValueSource(strings = {"CSV", "JSON 'auto'", "PARQUET"})
  void aWrongContentLengthIsAnError(String format) throws IOException {
    byte[] file =
        switch (format) {
          case "CSV" -> "1\n".getBytes(UTF_8);
          case "PARQUET" -> ParquetFiles.of("required int32 a;", row -> row.add("a", 1));
          default -> "{\"a\":1}\n".getBytes(UTF_8);
        };
    Experiment experiment = table("a INT").holding(file);

    assertThat(experiment.copyByManifest(file.length, "FORMAT AS " + format)).isEqualTo("accepted");
    assertThat(experiment.copyByManifest(file.length + 1, "FORMAT AS " + format))
        .isNotEqualTo("accepted");
  }

  @ParameterizedTest
  @ValueSource(strings = {"GZIP", "ZSTD"})
  void everyMemberOrFrameIsRead(String codec) throws IOException {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    for (String line : List.of("1\n", "2\n")) {
      try (OutputStream frame =
          codec.equals("GZIP") ? new GZIPOutputStream(file) : new ZstdOutputStream(file)) {
        frame.write(line.getBytes(UTF_8));
      }
    }

    assertThat(table("a INT").holding(file.toByteArray()).rowsAfterCopy("CSV " + codec))
        .containsExactly("1", "2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          int32 a                           | INT          | true
          int32 a                           | BIGINT       | false
          int32 a (DECIMAL(9,2))            | DECIMAL(9,2) | true
          int32 a (DECIMAL(9,2))            | DECIMAL(9,3) | false
          int64 a (TIMESTAMP(MICROS,false)) | TIMESTAMP    | true
          int64 a (TIMESTAMP(NANOS,false))  | TIMESTAMP    | false
          int64 a (TIME(MICROS,false))      | TIME         | false
          """)
  void aParquetTypeMustMatchItsColumn(String field, String type, boolean loads) throws IOException {
    byte[] file =
        ParquetFiles.of(
            "required " + field + ";",
            field.startsWith("int32") ? row -> row.add("a", 1000) : row -> row.add("a", 1000L));

    String outcome = table("a " + type).holding(file).copy("FORMAT AS PARQUET");

    assertThat(outcome.equals("accepted")).as(outcome).isEqualTo(loads);
  }

  @Test
  void linesScannedIsWhereTheLastRecordStarts() {
    Experiment experiment = table("a VARCHAR(9)").holding("header\n\"2\n3\"\n\"4\n5\"\n");

    assertThat(experiment.rowsAfterCopy("CSV IGNOREHEADER 1")).hasSize(2);
    assertThat(experiment.loadDetail("lines_scanned")).isEqualTo("4");
  }

  @Test
  void idsInSysViewsDifferFromTheLastCopyId() throws SQLException {
    Experiment experiment = table("a INT").holding("1\n");
    experiment.rowsAfterCopy("CSV");

    assertThat(experiment.session.rows("SELECT pg_last_copy_id()"))
        .singleElement()
        .isNotIn("-1", experiment.loadDetail("query_id"));
  }

  @Test
  void systemTablesAreInUtcAndGetdateInTheSessionsZone() throws SQLException {
    Experiment experiment = table("a INT").holding("1\n");
    experiment.session.run("SET timezone TO 'Asia/Tokyo'");
    experiment.rowsAfterCopy("CSV");

    assertThat(localTime(experiment.loadDetail("record_time")))
        .isCloseTo(LocalDateTime.now(ZoneOffset.UTC), within(Duration.ofMinutes(30)));
    assertThat(localTime(experiment.session.rows("SELECT GETDATE()").getFirst()))
        .isCloseTo(LocalDateTime.now(ZoneId.of("Asia/Tokyo")), within(Duration.ofMinutes(30)));
  }

  @Test
  void anS3ErrorIsXx000AndADeadlock40p01() throws SQLException {
    Experiment one = table("a INT");
    Experiment other = table("a INT");
    assertThat(one.copyByManifest(2, "CSV")).startsWith("XX000");

    one.session.run("BEGIN", "LOCK " + one.table);
    other.session.run("BEGIN", "LOCK " + other.table);
    CompletableFuture<String> first =
        CompletableFuture.supplyAsync(() -> lockAndEnd(one, other.table));
    String second = lockAndEnd(other, one.table);

    assertThat(Stream.of(first.join(), second).sorted())
        .satisfiesExactly(
            victim -> assertThat(victim).startsWith("40P01"),
            winner -> assertThat(winner).isEqualTo("accepted"));
  }

  @Test
  void statementsAfterATruncateRunInANewTransaction() throws SQLException {
    Experiment experiment = table("a INT");
    String table = experiment.table;
    experiment.session.run("INSERT INTO " + table + " VALUES (1)");

    experiment.session.run(
        "BEGIN", "TRUNCATE " + table, "INSERT INTO " + table + " VALUES (2)", "ROLLBACK");

    assertThat(experiment.session.rows("SELECT * FROM " + table)).isEmpty();
  }

  private Experiment table(String columns) {
    Experiment experiment = new Experiment(columns);
    open.add(experiment);
    return experiment;
  }

  private static String lockAndEnd(Experiment experiment, String table) {
    String outcome = experiment.session.outcome("LOCK " + table);
    experiment.session.outcome("ROLLBACK");
    return outcome;
  }

  private static LocalDateTime localTime(String text) {
    return LocalDateTime.parse(text.replace(' ', 'T'));
  }
}
