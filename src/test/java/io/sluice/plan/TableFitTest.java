package io.sluice.plan;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.model.Fault;
import io.sluice.model.SluiceException;
import io.sluice.schema.Column;
import io.sluice.schema.ColumnType;
import io.sluice.schema.TableChange;
import io.sluice.settings.Mistakes;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How files meet tables: names, evolution, design and upserts. */
class TableFitTest {
  @TempDir Path scratch;

  private Trial trial() {
    return new Trial(scratch);
  }

  @Test
  void headersMatchColumnsAsAPersonWould() {
    var result =
        trial()
            .table("order_id int", "unitprice int", "a_b int", "ab int")
            .files("OrderID,Unit Price ($),ab,a b\n1,2,3,4")
            .run();
    assertThat(result.columns())
        .containsExactly("order_id INTEGER", "unitprice INTEGER", "ab INTEGER", "a_b INTEGER");
  }

  @Test
  void columnsCanBeTypedRenamedAndSkipped() {
    var result =
        trial()
            .set(
                "column.Zip Code.type=char(5)",
                "column.amt.rename=amount",
                "column.secret.skip=true",
                "column.day.dateFormat=yyyyMMdd")
            .files("zip_code,Amt,secret,day\n12345,2,x,20240131")
            .run();
    assertThat(result.columns()).containsExactly("zip_code CHAR(5)", "amount BIGINT", "day DATE");
    assertThat(result.rows()).containsExactly("12345|2|2024-01-31");
  }

  @Test
  void ownTableGrowsAndLaterFilesMeetTheNewType() {
    var result =
        trial().ownTable("a varchar(4)").files("a\nx", "a,b\nlonger,1", "a,b\ny,text").run();
    assertThat(result.prepared().deliveries()).hasSize(2);
    var change = (TableChange.Alter) result.prepared().change();
    assertThat(change.added())
        .containsExactly(new Column("b", ColumnType.parse("bigint"), true, Column.Filler.NULL));
    assertThat(change.widened()).extracting(Column::type).containsExactly(ColumnType.varchar(16));
  }

  @Test
  void refusedFileChangesNoTable() {
    var result =
        trial().ownTable("a varchar(4)", "n int").files("a,n,b\nlonger,1,1\nx,bad,2").run();
    assertThat(result.prepared().change()).isEqualTo(new TableChange.None());
  }

  @Test
  void otherTablesAreRefusedWithTheStatementThatWouldHelp() {
    var result = trial().table("a varchar(4)").files("a,b\nlonger,1").run();
    assertThat(result.first().faults().first())
        .extracting(Fault::fix)
        .satisfiesExactly(
            fix -> assertThat(fix).contains("ADD COLUMN \"b\" BIGINT"),
            fix -> assertThat(fix).contains("ALTER COLUMN \"a\" TYPE VARCHAR("));
    assertThat(
            trial().table("a int").set("evolve.newColumns=ignore").files("b,a\n1,2").run().rows())
        .containsExactly("2");
    assertThat(trial().table("a int").set("evolve.newColumns=add").files("b,a\n1,2").run().rows())
        .containsExactly("1|2");
    assertThat(trial().ownTable("a varchar(4) KEY").files("a\nlonger").run().fault().cause())
        .isEqualTo("too-long");
  }

  @Test
  void likelyRenameIsRefusedNamingBoth() {
    var result = trial().ownTable("id int", "amount int").files("id,total\n1,2").run();
    assertThat(result.fault().reason()).contains("amount", "total");
    assertThat(
            trial()
                .ownTable("id int", "amount int")
                .set("evolve.allowMissingAndNew=true")
                .files("id,total\n1,2")
                .run()
                .rows())
        .hasSize(1);
  }

  @Test
  void requiredColumnsMustComeAndIdentityMustNot() {
    Trial trial =
        trial()
            .table("id int IDENTITY", "a int NOT NULL", "b int")
            .files("b\n1", "id,a\n1,2", "a,b\n,1");
    assertThat(trial.run().prepared().deliveries())
        .extracting(checked -> checked.faults().first().getFirst().cause())
        .containsExactly("missing-column", "reserved-column", "null-value");
  }

  @Test
  void newTableHasItsKeysUnderTheirFinalNames() {
    var prepared =
        trial()
            .set(
                "mode=upsert",
                "keys=OrderId",
                "latestBy=seen at",
                "create.distKey=order id",
                "create.sortKey=Seen_At")
            .files("Order ID,Seen At\nA1,2024-01-01")
            .run()
            .prepared();
    var create = (TableChange.Create) prepared.change();
    assertThat(create.table().primaryKey())
        .isEqualTo(prepared.rules().keys())
        .containsExactly("order_id");
    assertThat(create.table().columns().getFirst())
        .isEqualTo(new Column("order_id", ColumnType.varchar(1024), false, Column.Filler.NULL));
    assertThat(create.design().distKey()).contains("order_id");
    assertThat(create.design().sortKey())
        .containsExactly(prepared.rules().latestBy().orElseThrow())
        .containsExactly("seen_at");
  }

  @Test
  void upsertRowsCarryAnOrderThatFollowsDeliveriesAndLines() {
    String many = IntStream.range(0, 60_000).mapToObj(i -> "1," + i + "\n").collect(joining());
    var result =
        trial()
            .table("k int KEY", "v int")
            .set("mode=upsert")
            .files("k,v\n" + many, "v,k\n60000,1")
            .run();
    assertThat(result.prepared().rules().keys()).containsExactly("k");
    assertThat(
            result.rows().stream()
                .map(row -> row.split("\\|", -1))
                .sorted(comparing(row -> Long.valueOf(row[2])))
                .map(row -> Integer.valueOf(row[1]))
                .toList())
        .isEqualTo(IntStream.rangeClosed(0, 60_000).boxed().toList());
  }

  @Test
  void upsertRefusesAnEmptyKeyAndNeverMixesColumnSets() {
    var result =
        trial()
            .table("k varchar KEY", "a int", "b int")
            .set("mode=upsert")
            .files("k,a\n,1", "k,a\nx,1", "k,a,b\nx,1,2")
            .run();
    assertThat(result.fault().cause()).isEqualTo("null-key");
    assertThat(result.refusals()).containsExactly(true, false);
  }

  @Test
  void deleteNeedsOnlyItsKeyAndTheMarkIsAddedButNotLoaded() {
    var result =
        trial()
            .ownTable("k int KEY", "v int NOT NULL")
            .set(
                "mode=upsert",
                "deleteWhen.column=Op",
                "deleteWhen.values=D",
                "deleteWhen.mark=gone")
            .files("op,k,v\nU,1,5\nD,2,junk")
            .run();
    assertThat(result.rows()).containsExactly("1|5|0|f", "2|NULL|1|t");
    assertThat(((TableChange.Alter) result.prepared().change()).added())
        .extracting(Column::name)
        .containsExactly("gone");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "mode=upsert",
        "mode=upsert keys=nope",
        "mode=overwrite replaceWhere=nope",
        "add.loadId=nope"
      })
  void settingsThatDoNotFitTheTableBlockTheFeed(String settings) {
    Trial trial = trial().table("a int").set(settings.split(" ", -1)).files("a\n1");
    assertThatThrownBy(trial::run)
        .isInstanceOfSatisfying(
            SluiceException.class,
            e -> assertThat(e.kind()).isEqualTo(SluiceException.Kind.BLOCKED));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "keys=a",
        "replaceWhere=a",
        "mode=overwrite rejects.maxRows=1",
        "mode=upsert deleteWhen.column=op",
        "create.distStyle=even create.distKey=a",
        "create.sortStyle=interleaved",
        "column.a.skip=true column.a.rename=b",
        "values.dateFormat=dd/mm/yyyy",
        "delimiter=\"",
        "format=json delimiter=;",
        "add.loadId=x add.loadTime=X"
      })
  void wrongCombinationsAreRefusedBeforeAnyFileIsRead(String settings) {
    assertThatThrownBy(trial().set(settings.split(" ", -1))::settings).isInstanceOf(Mistakes.class);
  }
}
