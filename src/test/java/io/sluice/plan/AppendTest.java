package io.sluice.plan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.model.Fault;
import io.sluice.model.Faults;
import io.sluice.schema.TableChange;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AppendTest {
  @TempDir Path scratch;

  private Trial trial() {
    return new Trial(scratch);
  }

  @Test
  void cleanFileWithEmptyCellsIsCopiedAsItIs() {
    String rows = "1,,2024-01-31 10:00:00,\n2,\"a,\"\"b\"\"\nc\",,1.5\n";
    var result = trial().files("id,note,at,amount\n" + rows).run();
    assertThat(result.text()).isEqualTo(rows);
    assertThat(result.passes()).isEqualTo(1);
    assertThat(result.prepared().nullMarker()).isEmpty();
    assertThat(result.columns())
        .containsExactly("id BIGINT", "note VARCHAR(256)", "at TIMESTAMP", "amount DECIMAL(18,4)");
    assertThat(result.prepared().change()).isInstanceOf(TableChange.Create.class);
  }

  @Test
  void columnOrderNeverCutsABatch() {
    var result = trial().files("a,b\n1,2", "B,A\n4,3").run();
    assertThat(result.rows()).containsExactlyInAnyOrder("1|2", "3|4");
    assertThat(result.passes()).isEqualTo(1);
  }

  @Test
  void zeroBytesAreRefusedAndAHeaderAloneMakesNoTable() {
    var result = trial().files("", "a,b\n").run();
    assertThat(result.refusals()).containsExactly(true, false);
    assertThat(result.fault().cause()).isEqualTo("empty-file");
    assertThat(result.parts()).isEmpty();
    assertThat(result.prepared().table()).isEmpty();
    assertThat(result.prepared().change()).isEqualTo(new TableChange.None());
  }

  @Test
  void fileThatFitsNeedsNoDdlAndLeavesDefaultsAlone() {
    var result =
        trial()
            .table("id int IDENTITY NOT NULL", "a int", "b int", "c int DEFAULT")
            .files("a,b\n1,2")
            .run();
    assertThat(result.prepared().change()).isEqualTo(new TableChange.None());
    assertThat(result.columns()).containsExactly("a INTEGER", "b INTEGER");
  }

  @Test
  void batchIsCutWhereNullWouldReplaceADefault() {
    var result =
        trial()
            .table("a int", "b int", "c int DEFAULT")
            .files("a,b,c\n1,2,3", "a,c\n4,5", "a,b\n6,7", "a,b,c\n8,9,0")
            .run();
    assertThat(result.prepared().deliveries()).hasSize(2);
    assertThat(result.rows()).containsExactlyInAnyOrder("1|2|3", "4|NULL|5");
    assertThat(result.passes()).isEqualTo(1);
  }

  @Test
  void laterFileWithMoreColumnsJoinsTheBatch() {
    var result = trial().table("a int", "b int").files("a\n1", "a,b\n2,3").run();
    assertThat(result.rows()).containsExactlyInAnyOrder("1|NULL", "2|3");
  }

  @Test
  void refusedFileHasNoSayInTheTable() {
    var result = trial().files("a,b,extra\nx,2,3\n1\n", "a,b\n1,2").run();
    assertThat(result.refusals()).containsExactly(true, false);
    assertThat(result.columns()).containsExactly("a BIGINT", "b BIGINT");
  }

  @Test
  void hundredBadFilesAmongAThousandCostAtMostTwoPasses() {
    Trial trial = trial();
    for (int i = 0; i < 1000; i++) {
      // The first bad file is long, so that some of its rows are written before its fault is found.
      String good = (i + ",NA\n").repeat(i == 5 ? 100_000 : 2);
      trial.files("a,b\n" + good + (i % 10 == 5 ? "1,2,3\n" : i == 999 ? "1,x\n" : ""));
    }
    var result = trial.run();
    assertThat(result.passes()).isEqualTo(2);
    assertThat(result.refusals()).hasSize(1000).filteredOn(refused -> refused).hasSize(100);
    assertThat(result.rows()).hasSize(1801).contains("0|NA").doesNotContain("5|NA");
    assertThat(result.parts()).hasSize(1);
  }

  @Test
  void faultsAreListedInSourceOrderAndAllCounted() {
    var result =
        trial()
            .table("a int", "d date")
            .files("a,d\n" + "x,2024-01-01\n1,2024-02-30\n".repeat(30_000))
            .run();
    Faults faults = result.first().faults();
    assertThat(faults.countsByCause())
        .isEqualTo(Map.of("not-a-number", 30_000L, "not-a-date", 30_000L));
    assertThat(faults.first())
        .extracting(Fault::line)
        .isEqualTo(LongStream.rangeClosed(2, 101).boxed().toList());
    assertThat(faults.first().get(1))
        .extracting(Fault::file, Fault::column, Fault::value)
        .containsExactly("f1.csv", "d", "2024-02-30");
    assertThat(result.first().rowsRejected()).isEqualTo(60_000);
  }

  @Test
  void emptyCellIsEmptyTextOnlyWhereNullIsNotAllowed() {
    var result =
        trial()
            .table("id int", "a varchar NOT NULL", "b varchar")
            .files("id,a,b\n1,,\n2,\"\",\"\"\n3,\\N,\\N\n")
            .run();
    assertThat(result.rows()).containsExactly("1||NULL", "2||NULL", "3|\\N|\\N");
    assertThat(
            trial()
                .set("values.emptyIsNull=false")
                .files("n,t\n,\"\"x\n".replace("\"\"x", "x") + "1,\n")
                .run()
                .rows())
        .containsExactly("NULL|x", "1|");
  }

  @Test
  void textThatEqualsTheNullMarkerStaysText() {
    var result = trial().table("a varchar NOT NULL", "b varchar").files("a,b\n@NULL@,\n").run();
    assertThat(result.rows()).containsExactly("@NULL@|NULL");
  }

  @Test
  void nullInASingleColumnIsNeverAnEmptyLine() {
    var result = trial().files("a\n1\nNA\n\"\"\n").run();
    assertThat(result.rows()).containsExactly("1", "NULL", "NULL");
    assertThat(result.text()).doesNotContain("\n\n");
  }

  @Test
  void addedColumnsComeFromTheLoadAndThePath() {
    var result =
        trial()
            .set(
                "add.sourceFile=file",
                "add.sourceLine=line",
                "add.loadId=load",
                "add.loadTime=at",
                "add.constants.origin=a,b",
                "add.fromPath=_(?<region>[A-Z]+)_(?<day>\\d{8})",
                "column.day.type=date")
            .file("sales_EU_20240131.csv", "id\n\n7\n".getBytes(UTF_8))
            .file("sales.csv", "id\n8\n".getBytes(UTF_8))
            .run();
    assertThat(result.rows())
        .containsExactly(
            "7|sales_EU_20240131.csv|3|load-1|2024-05-06 07:08:09+00|a,b|EU|2024-01-31");
    assertThat(result.prepared().deliveries().get(1).faults().countsByCause())
        .containsOnlyKeys("path-mismatch");
  }

  @Test
  void checkingFindsWhatLoadingDoesAndWritesNothing() {
    Trial trial = trial().set("rejects.maxRows=5").files("a,b\n1,NA\n2\n3,4\n");
    Prepared checked = trial.preparation(1).checkOnly();
    assertThat(scratch).isEmptyDirectory();
    Prepared loaded = trial.run().prepared();
    assertThat(checked)
        .usingRecursiveComparison()
        .ignoringFields("deliveries.rejectedRows", "deliveries.delivery")
        .isEqualTo(loaded);
    assertThat(checked.deliveries().get(0).changes()).isEqualTo(Map.of("read as NULL in b", 1L));
  }
}
