package io.sluice.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.example.data.simple.SimpleGroupFactory;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ParquetCopyTest extends WarehouseCase {
  private static final MessageType SCHEMA =
      MessageTypeParser.parseMessageType(
          """
          message m {
            required int64 n; optional binary s (STRING); optional int32 d (DECIMAL(5,2));
            optional int32 day (DATE); optional int64 at (TIMESTAMP(MICROS,true)); optional int96 legacy;
          }\
          """);

  @BeforeEach
  void stageAFile(@TempDir Path dir) throws IOException {
    Path file = dir.resolve("p");
    var rows = new SimpleGroupFactory(SCHEMA);
    try (var out =
        ExampleParquetWriter.builder(new LocalOutputFile(file))
            .withConf(new PlainParquetConfiguration())
            .withType(SCHEMA)
            .build()) {
      out.write(
          rows.newGroup()
              .append("n", 1L)
              .append("s", "ñ")
              .append("d", -150)
              .append("day", 1)
              .append("at", -1L)
              .append("legacy", new NanoTime(2_440_589, 1_000_000_000L)));
      out.write(rows.newGroup().append("n", 2L).append("s", ""));
    }
    put("p", Files.readAllBytes(file));
  }

  @Test
  void loadsByPosition() throws Exception {
    db.run(
        "CREATE TABLE t (a BIGINT, b VARCHAR(2), c DECIMAL(9,2), d DATE, e TIMESTAMP, f TIMESTAMP)",
        copy("t", "p", "FORMAT AS PARQUET STATUPDATE OFF"));
    assertThat(db.rows("SELECT * FROM t"))
        .containsExactly(
            "1|ñ|-1.50|1970-01-02|1969-12-31 23:59:59.999999|1970-01-02 00:00:01",
            "2||null|null|null|null");
  }

  @Test
  void readsSnappyZstdAndGzipPagesThatPyarrowWrote() throws Exception {
    try (InputStream in = getClass().getResourceAsStream("codecs.parquet")) {
      put("codecs", in.readAllBytes());
    }
    db.run("CREATE TABLE t (a VARCHAR, b VARCHAR, c VARCHAR)", copy("t", "codecs", "PARQUET"));
    assertThat(db.rows("SELECT len(a), len(b), len(c) FROM t"))
        .containsExactly("50|50|50", "null|null|null", "1|1|1");
  }

  @Test
  void refusesOtherColumnsAndAManifestWithoutLengths() throws Exception {
    db.run(
        "CREATE TABLE t (a BIGINT, b VARCHAR(1), c DECIMAL(9,2), d DATE, e TIMESTAMP, f TIMESTAMP)");
    put("m", "{\"entries\": [{\"url\": \"" + folder + "p\"}]}");
    assertThat(db.outcome(copy("t (a)", "p", "PARQUET")))
        .contains("Spectrum Scan Error", "Unmatched number of columns");
    assertThat(db.outcome(copy("t (b, a, c, d, e, f)", "p", "PARQUET")))
        .contains("Spectrum Scan Error", "incompatible Parquet schema");
    assertThat(db.outcome(copy("t", "p", "PARQUET")))
        .contains("Spectrum Scan Error", "exceeds DDL length");
    assertThat(db.outcome(copy("t", "m", "PARQUET")))
        .contains("Spectrum Scan Error", "not valid Parquet");
    assertThat(db.outcome(copy("t", "m", "PARQUET MANIFEST"))).contains("content_length");
  }
}
