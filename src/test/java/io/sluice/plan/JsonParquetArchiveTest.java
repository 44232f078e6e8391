package io.sluice.plan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.format.container.Packed;
import io.sluice.format.container.Packing;
import io.sluice.format.parquet.ParquetFiles;
import io.sluice.schema.ColumnType;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.parquet.io.api.Binary;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What loads from the formats other than delimited text. */
class JsonParquetArchiveTest {
  @TempDir Path scratch;

  private Trial trial() {
    return new Trial(scratch);
  }

  @Test
  void nulIsRefusedOrRemovedByChoiceAndNeverCutsTheValue() {
    String json = "{\"v\":\"a\\u0000b\"}";
    assertThat(trial().files(json).run().refusals()).containsExactly(true);
    assertThat(trial().set("values.removeNul=true").files(json).run().rows()).containsExactly("ab");
  }

  @Test
  void nulInParquetIsRefusedOrRemovedToo() throws IOException {
    byte[] file =
        ParquetFiles.of(
            "optional binary v (STRING);", row -> row.add("v", "x"), row -> row.add("v", "a\0b"));
    assertThat(trial().file("f", file).run().refusals()).containsExactly(true);
    assertThat(trial().set("values.removeNul=true").file("f", file).run().rows())
        .containsExactly("x", "ab");
  }

  @Test
  void nullTheWordAndEmptyTextAllDiffer() {
    var result = trial().files("{\"j\":null}\n{\"j\":\"null\"}\n{\"j\":\"\"}\n{}\n").run();
    assertThat(result.rows()).containsExactly("NULL", "null", "", "NULL");
  }

  @Test
  void aMisfitAmongJsonFilesIsRefusedAndTheColumnStaysOne() {
    var result = trial().table("v bigint").files("{\"v\":1}", "{\"v\":\"x\"}", "{\"v\":2}").run();
    assertThat(result.refusals()).containsExactly(false, true, false);
    assertThat(result.columns()).containsExactly("v BIGINT");
    assertThat(result.rows()).containsExactlyInAnyOrder("1", "2");
  }

  @Test
  void keysMatchLikeHeadersButTwoForOneColumnAreRefused() {
    Supplier<Trial> orders = () -> trial().table("order_id bigint", "tags super");
    assertThat(
            orders.get().files("{\"Order ID\":1,\"tags\":[1, 2]}\n{\"orderId\":2}\n").run().rows())
        .containsExactly("1|[1,2]", "2|NULL");
    assertThat(orders.get().files("{\"order_id\":1,\"ORDER_ID\":2}\n").run().refusals())
        .containsExactly(true);
  }

  @Test
  void laterRecordsOfOneLineWinAnUpsert() {
    var result =
        trial().set("mode=upsert", "keys=[id]").files("[{\"id\":1},{\"id\":1},{\"id\":1}]").run();
    assertThat(result.rows())
        .map(row -> Long.parseLong(row.split("\\|", -1)[1]))
        .hasSize(3)
        .isSorted()
        .doesNotHaveDuplicates();
  }

  @Test
  void anEmptyArrayIsADeliveryOfNoRows() {
    var result = trial().table("v bigint").files("[]").run();
    assertThat(result.refusals()).containsExactly(false);
    assertThat(result.rows()).isEmpty();
  }

  @Test
  void aNanosecondTimestampIsThatTimeAndFinerDigitsAreNotDroppedUnasked() throws IOException {
    String field = "required int64 at (TIMESTAMP(NANOS,false));";
    long noon = Instant.parse("2024-03-01T12:00:00Z").getEpochSecond() * 1_000_000_000;
    assertThat(trial().file("f", ParquetFiles.of(field, row -> row.add("at", noon))).run().rows())
        .containsExactly("2024-03-01 12:00:00");
    assertThat(
            trial()
                .file("f", ParquetFiles.of(field, row -> row.add("at", noon + 1)))
                .run()
                .fault()
                .cause())
        .isEqualTo("too-many-decimals");
  }

  @Test
  void aParquetStringColumnIsSizedFromItsData() throws IOException {
    var result =
        trial()
            .file(
                "f",
                ParquetFiles.of(
                    "required binary s (STRING);", row -> row.add("s", "1".repeat(300))))
            .run();
    ColumnType type = result.prepared().columns().getFirst().type();
    assertThat(type.isText()).isTrue();
    assertThat(type.size()).isBetween(300, 1024);
  }

  @Test
  void parquetColumnsGoByName() throws IOException {
    var result =
        trial()
            .file(
                "1",
                ParquetFiles.of(
                    "required int32 a; required int32 b;",
                    row -> row.append("a", 1).append("b", 2)))
            .file(
                "2",
                ParquetFiles.of(
                    "required int32 B; required int32 a;",
                    row -> row.append("a", 3).append("B", 4)))
            .run();
    assertThat(result.rows()).containsExactlyInAnyOrder("1|2", "3|4");
  }

  @Test
  void parquetBytesLoadAsTextWhereTheTableSaysSo() throws IOException {
    byte[] file =
        ParquetFiles.of("required binary v;", row -> row.add("v", Binary.fromString("é")));
    assertThat(trial().table("v varchar(2)").file("f", file).run().rows()).containsExactly("é");
    assertThat(trial().file("f", file).run().rows()).containsExactly("c3a9");
  }

  @Test
  void oneBadEntryRefusesItsWholeArchive() throws IOException {
    byte[] zip =
        Packed.archive(
            Packing.ZIP,
            Map.of("a.csv", "v\n1\n".getBytes(UTF_8), "b.csv", "v\n2\nx\n".getBytes(UTF_8)));
    var result = trial().table("v bigint").file("all.zip", zip).run();
    assertThat(result.rows()).isEmpty();
    assertThat(result.fault().file()).isEqualTo("all.zip/b.csv");
    assertThat(result.fault().line()).isEqualTo(3);
  }

  @Test
  void filesThatStopShortLookUnfinished() throws IOException {
    byte[] gzip = Packed.as(Packing.GZIP, "v\n1\n".getBytes(UTF_8));
    var result =
        trial()
            .file("f.gz", Arrays.copyOf(gzip, gzip.length - 1))
            .files("{\"v\":1}\n{\"v\":", "[{\"v\":1},")
            .run();
    assertThat(result.prepared().deliveries())
        .hasSize(3)
        .allMatch(checked -> checked.refused() && checked.looksUnfinished());
  }
}
