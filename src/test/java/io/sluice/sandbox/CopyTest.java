package io.sluice.sandbox;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.Zstd;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CopyTest extends WarehouseCase {
  @Test
  void loadsAManifestWithinTheTransaction() throws Exception {
    db.run("CREATE TABLE t (id INT IDENTITY(5, 10), a INT, b VARCHAR(9), c INT DEFAULT 7)");
    put("1", Zstd.compress("x,1\n\"y\n,\"\"\",2\n".getBytes(UTF_8)));
    put("2", Zstd.compress("z\\\t,3".getBytes(UTF_8)));
    put("m", manifest(entry("1", true), entry("absent", false), entry("2", true)));
    db.run(
        "BEGIN",
        copy("t (b, a)", "m", "MANIFEST FORMAT AS CSV ZSTD COMPUPDATE OFF STATUPDATE OFF"));
    assertThat(db.rows("SELECT pg_last_copy_count()")).containsExactly("3");
    assertThat(other.rows("SELECT * FROM t")).isEmpty();
    db.run("COMMIT");
    assertThat(other.rows("SELECT * FROM t ORDER BY a"))
        .containsExactly("5|1|x|7", "15|2|y\n,\"|7", "25|3|z\\\t|7");
    assertThat(
            db.rows(
                "SELECT trim(filename), octet_length(filename) FROM stl_load_commits WHERE query = pg_last_copy_id()"))
        .containsExactly(folder + "1|256", folder + "2|256");
  }

  @Test
  void readsValuesAsRedshiftDoes() throws Exception {
    String cases =
        """
        VARCHAR(5)     | ``                           | ``
        VARCHAR(5)     | \\N                          | null
        VARCHAR(5)     | "\\N"                        | null
        VARCHAR(4)     | `ññ  `                       | ññ
        VARCHAR(5)     | ñññ                          | error 1204
        VARCHAR(5)     | 5" x                         | error 1214
        VARCHAR(5)     | "open                        | error 1214
        VARCHAR(5)     | a,b                          | error 1202
        CHAR(5)        | ñ                            | error 1215
        INT            | ``                           | null
        INT NOT NULL   | ``                           | error 1213
        INT            | 1.0                          | error 1207
        SMALLINT       | -32768                       | -32768
        SMALLINT       | 32768                        | error 1222
        DECIMAL(5,2)   | -1.239                       | -1.23
        DECIMAL(2,2)   | 0.999                        | 0.99
        DECIMAL(5,2)   | 1000                         | error 1209
        DECIMAL(19,0)  | 9223372036854775808          | error 1209
        FLOAT8         | 1.5e3                        | 1500
        FLOAT8         | NaN                          | error 1208
        BOOLEAN        | yes                          | true
        BOOLEAN        | on                           | error 1210
        DATE           | 2024-02-29                   | 2024-02-29
        DATE           | 2023-02-29                   | error 1205
        TIME           | 23:59:59.5                   | 23:59:59.5
        TIMESTAMP      | 2024-03-01 12:00:00+05:30    | 2024-03-01 12:00:00
        TIMESTAMPTZ    | 2024-03-01 12:00:00.25+05:30 | 2024-03-01 06:30:00.25+00
        TIMESTAMP      | 2024-03-01T12:00:00Z         | error 1206
        VARBYTE(2)     | 0aFF                         | \\x0aff
        VARBYTE(2)     | 0a0b0c                       | error 1204
        SUPER          | "{""a"": [1.50, ""\\n""]}"   | {"a":[1.50,"\\n"]}
        SUPER          | {oops                        | error 1224
        """;
    db.run("SET timezone TO 'UTC'");
    for (String line : cases.lines().toList()) {
      List<String> cells =
          Stream.of(line.split("\\|")).map(cell -> cell.strip().replace("`", "")).toList();
      assertThat(loaded(cells.get(0), cells.get(1), "")).as(line).isEqualTo(cells.get(2));
    }
  }

  @Test
  void optionsChangeHowValuesAreRead() throws Exception {
    assertThat(loaded("VARCHAR", "", "EMPTYASNULL")).isEqualTo("null");
    assertThat(loaded("VARCHAR", "\\N", "NULL AS 'NA'")).isEqualTo("\\N");
    assertThat(loaded("VARCHAR", "%a,%%%", "QUOTE AS '%'")).isEqualTo("a,%");
    assertThat(loaded("TIMESTAMP", "2024-03-01T12:00:00Z", "TIMEFORMAT 'auto'"))
        .isEqualTo("2024-03-01 12:00:00");
    assertThat(loaded("DATE", "01.02.2024 10:00:00", "DATEFORMAT 'auto'")).isEqualTo("2024-01-02");
  }

  @ParameterizedTest
  @CsvSource({"gz,GZIP", "bzip2,BZIP2"})
  void loadsEveryObjectUnderAPrefixWithoutItsHeader(String codec, String option) throws Exception {
    var bytes = new ByteArrayOutputStream();
    try (OutputStream out =
        new CompressorStreamFactory().createCompressorOutputStream(codec, bytes)) {
      out.write("a\tb\n1\t2\n".getBytes(UTF_8));
    }
    Stream.of("part1", "part2", "other").forEach(name -> put(name, bytes.toByteArray()));
    db.run(
        "CREATE TABLE t (a INT, b INT)",
        copy("t", "part", "CSV DELIMITER '\\t' IGNOREHEADER 1 " + option));
    assertThat(db.rows("SELECT * FROM t")).containsExactly("1|2", "1|2");
  }

  @Test
  void matchesJsonKeysByCaseUnlessToldNotTo() throws Exception {
    put(
        "j",
        "{\"A\": 1, \"s\": \"x\", \"v\": {\"k\": 1}, \"extra\": [1]}\n{\"a\": 2, \"s\": null, \"v\": \"\"}");
    db.run("CREATE TABLE t (a INT, s SUPER, v VARCHAR)", copy("t", "j", "FORMAT AS JSON 'auto'"));
    assertThat(db.rows("SELECT * FROM t")).containsExactly("null|\"x\"|{\"k\":1}", "2|null|");
    db.run("DELETE t", copy("t", "j", "JSON 'auto ignorecase'"));
    assertThat(db.rows("SELECT a FROM t")).containsExactly("1", "2");
  }

  @Test
  void errorRowsOutliveTheRollback() throws Exception {
    put("bad", "1,\"a\nb\"\n2,é\377\n".getBytes(ISO_8859_1));
    db.run("CREATE TABLE t (a INT, b VARCHAR)", "BEGIN");
    assertThat(db.outcome(copy("t", "bad", "CSV")))
        .startsWith("XX000 ERROR: Load into table 't' failed");
    assertThat(db.outcome("SELECT 1")).startsWith("25P02");
    db.run("ROLLBACK");
    assertThat(db.rows("SELECT count(*), pg_last_copy_count() FROM t")).containsExactly("0|0");
    assertThat(
            other.rows(
                "SELECT line_number, trim(colname), err_code, trim(raw_line) FROM stl_load_errors WHERE filename LIKE '"
                    + folder
                    + "%'"))
        .containsExactly("3|b|1220|2,..");
  }

  @Test
  void refusesWhatRedshiftOrTheSandboxCannotLoad() throws Exception {
    db.run("CREATE TABLE t (id INT IDENTITY(1,1), a INT NOT NULL, b INT)");
    put("d", "1,2\n");
    put("missing", manifest(entry("d", true), entry("gone", true)));
    put("short", manifest("{\"url\": \"" + folder + "d\", \"meta\": {\"content_length\": 3}}"));
    assertThat(db.outcome(copy("t", "missing", "MANIFEST CSV")))
        .contains("XX000", "Mandatory url is not present");
    assertThat(db.outcome(copy("t", "short", "MANIFEST CSV"))).contains("content_length");
    assertThat(db.outcome(copy("t", "nothing", "CSV"))).contains("does not exist");
    assertThat(db.outcome(copy("t", "d", "CSV ZSTD"))).contains("decompress");
    assertThat(db.outcome(copy("t", "d", "CSV MAXERROR 5"))).contains("0A000", "MAXERROR");
    assertThat(db.outcome(copy("t", "d", "PARQUET COMPUPDATE OFF")))
        .contains("0A000", "COMPUPDATE");
    assertThat(db.outcome(copy("t", "d", "CSV REGION 'eu-west-1'"))).contains("PermanentRedirect");
    assertThat(db.outcome(copy("t (b)", "d", "CSV"))).startsWith("42601");
    assertThat(db.outcome(copy("t (id, a)", "d", "CSV"))).contains("EXPLICIT_IDS");
    String withKeys =
        "COPY t (id, a) FROM '%sd' ACCESS_KEY_ID '%s' SECRET_ACCESS_KEY '%%s' CSV EXPLICIT_IDS"
            .formatted(folder, sandbox.accessKey());
    assertThat(db.outcome(withKeys.formatted("wrong"))).contains("S3ServiceException", "403");
    assertThat(db.rows("SELECT pg_last_copy_id()")).doesNotContain("-1");
    db.run(withKeys.formatted(sandbox.secretKey()));
    assertThat(db.rows("SELECT * FROM t")).containsExactly("1|2|null");
  }

  @Test
  void aPreparedCopyAndItsCountNeverGoStale() throws Exception {
    db.run("CREATE TABLE t (a INT)");
    try (PreparedStatement copy = db.connection().prepareStatement(copy("t", "d", "CSV"));
        PreparedStatement count = db.connection().prepareStatement("SELECT pg_last_copy_count()")) {
      for (int rows = 1; rows <= 8; rows++) {
        put("d", "1\n".repeat(rows));
        assertThat(copy.executeUpdate()).isZero();
        try (ResultSet result = count.executeQuery()) {
          assertThat(result.next()).isTrue();
          assertThat(result.getLong("pg_last_copy_count")).isEqualTo(rows);
        }
      }
    }
  }

  /** What a column of the type holds after loading the field, or the error's code. */
  private String loaded(String type, String field, String options) throws SQLException {
    put("d", "1," + field + "\n");
    db.run("DROP TABLE IF EXISTS t", "CREATE TABLE t (n INT, v " + type + ")");
    boolean accepted = db.outcome(copy("t", "d", "CSV " + options)).equals("accepted");
    return String.join(
        ",",
        db.rows(
            accepted
                ? "SELECT v::text FROM t"
                : "SELECT 'error ' || err_code FROM stl_load_errors WHERE query = pg_last_copy_id()"));
  }

  private String entry(String name, boolean mandatory) {
    return "{\"url\": \"" + folder + name + "\", \"mandatory\": " + mandatory + "}";
  }

  private static String manifest(String... entries) {
    return "{\"entries\": [" + String.join(",", entries) + "]}";
  }
}
