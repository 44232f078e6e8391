package io.sluice.flow;

import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.config.Config;
import io.sluice.sandbox.Injected;
import io.sluice.sandbox.S3Faults;
import io.sluice.sandbox.Sandbox;
import io.sluice.sandbox.Sandboxes;
import io.sluice.sandbox.WarehouseFaults;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** One fault at a time, set in the sandbox, with proof that it fired. */
class FailuresTest {
  private final TestFeed feed =
      Rig.feed("").withTable("id INT, noise VARCHAR(1000)").deliver("a.csv", "id,noise\n1,a\n");
  private final WarehouseFaults warehouse = feed.faults().warehouse();
  private final S3Faults s3 = feed.faults().s3();

  @AfterEach
  void clearFaults() {
    Stream.of(Sandbox.Kind.values()).forEach(kind -> Sandboxes.faults(Sandboxes.of(kind)).clear());
  }

  private void assertLoadedOnceDespite(Injected fault) {
    assertThat(feed.load()).extracting(Outcome::label).containsExactly("loaded");
    assertThat(fault.fired()).isPositive();
    assertThat(feed.rows()).containsExactly("1|a");
    assertThat(feed.ledger()).containsExactly("a.csv|loaded|1|1|0");
    assertThat(feed.deadLetters()).isEmpty();
  }

  @Test
  void aPartDamagedOnItsWayIsSentAgain() {
    assertLoadedOnceDespite(s3.damageUpload("part-"));
  }

  @Test
  void anS3OutageIsRetried() {
    assertLoadedOnceDespite(s3.answer(503, "part-").times(5));
  }

  @Test
  void aServiceStartsWhileEverythingIsDownAndLoadsOnceItIsBack(@TempDir Path folder)
      throws Exception {
    Injected noS3 = s3.reset("").always();
    Injected noWarehouse = warehouse.refuseConnections();
    Config config =
        Config.read(
            Files.writeString(folder.resolve("sluice.yaml"), Sandboxes.provisioned().configYaml()));

    try (Service service = Service.start(config.setup(), Service.Life.ONE_COMMAND)) {
      assertThat(noS3.fired() + noWarehouse.fired()).isZero();
      noWarehouse.clear();
      noS3.times(4);
      service.load(
          config.forCommand(Optional.empty(), Map.of("table", feed.table())),
          List.of(Files.writeString(folder.resolve("b.csv"), "id,noise\n2,b\n")));
    }

    assertThat(noS3.fired()).isEqualTo(4);
    assertThat(feed.rows()).containsExactly("2|b");
  }

  @Test
  void aPartThatGoesMissingIsStagedAgain() {
    assertLoadedOnceDespite(s3.loseObject("part-"));
  }

  @Test
  void aLostCommitReplyIsSettledByTheLedger() {
    assertLoadedOnceDespite(warehouse.dropCommitReply("^COPY"));
  }

  @Test
  void aConnectionCutDuringCopyLeavesNothingBehind() {
    assertLoadedOnceDespite(warehouse.cutDuring("^COPY"));
    assertThat(feed.stagedKeys()).isEmpty();
  }

  @Test
  void aSerializationConflictIsRetried() {
    assertLoadedOnceDespite(warehouse.conflict("^INSERT INTO .*ledger"));
  }

  @Test
  void refusedDeletesOnlyWarn() {
    assertLoadedOnceDespite(s3.refuseDeletes());
    assertThat(feed.feed().state().recentLoads().get(0).notes())
        .singleElement()
        .asString()
        .contains("The parts remain");
    assertThat(feed.load()).isEmpty();
  }

  @Test
  void nothingIsCommittedWithoutItsLedgerRow() {
    Injected fault =
        warehouse.fail("^INSERT INTO .*ledger", "42501", "permission denied for relation ledger");

    assertThat(feed.drain()).isEmpty();

    assertThat(feed.feed().state().cause()).contains("permission denied");
    assertThat(feed.rows()).isEmpty();
    assertLoadedOnceDespite(fault);
  }

  @Test
  void aCopyThatReadsThreeOfFourPartsIsRolledBack() {
    feed.deliver("big.csv", AppendTest.noise(8));
    Injected fault = warehouse.skipManifestEntry("part-00002");

    assertThat(feed.drain()).isEmpty();

    assertThat(fault.fired()).isEqualTo(1);
    assertThat(feed.feed().state().cause()).contains("where", "rolled back");
    assertThat(feed.sql("SELECT COUNT(*) FROM $T")).containsExactly("0");
  }

  @ParameterizedTest
  @CsvSource({
    "'id,a,b\n1,1,1\n2,2,2\n3,3,3', ^INSERT INTO .*FROM stage_, ' WHERE FALSE'",
    "'id,a\n1,1\n2,2\n3,3', ^MERGE, ''"
  })
  void aFinalStatementThatAppliesNoRowIsNoticed(String content, String statement, String ending) {
    TestFeed upsert = Rig.feed("mode: upsert, keys: id").withTable("id INT, a INT, b INT");
    upsert.sql("INSERT INTO $T VALUES (1, 0, 0), (2, 0, 0), (3, 0, 0)");
    Injected fault =
        warehouse.rewrite(statement, sql -> ending.isEmpty() ? "SELECT 1" : sql + ending);

    assertThat(upsert.deliver("a.csv", content).drain()).isEmpty();

    assertThat(fault.fired()).isEqualTo(1);
    assertThat(upsert.feed().state().cause()).contains("took 0 rows where 3 were expected");
    assertThat(upsert.rows()).containsExactly("1|0|0", "2|0|0", "3|0|0");
  }

  @ParameterizedTest
  @EnumSource(Sandbox.Kind.class)
  void aRowThatRedshiftRejectsIsTracedToItsFile(Sandbox.Kind kind) {
    TestFeed traced =
        Rig.on(kind)
            .newFeed("")
            .withTable("n INT")
            .deliver("a.csv", "n\n1\n")
            .deliver("b.csv", "n\n2\n3\n4\n")
            .deliver("c.csv", "n\n5\n");
    // Line 3 of the part is a row of b.csv, whether it shares the part or has it alone.
    traced.faults().warehouse().rejectRow(traced.feed().name(), 3).always();

    List<Outcome> outcomes = traced.load();

    assertThat(outcomes).extracting(Outcome::label).containsExactly("loaded", "dead", "loaded");
    assertThat(outcomes.get(1).reason()).contains("b.csv", "lines 2 to 4", "error 1204");
    assertThat(traced.rows()).containsExactly("1", "5");
  }

  @Test
  void readersSeeTheOldRowsThroughoutAnOverwriteThatFails() {
    TestFeed snapshot = Rig.feed("mode: overwrite, snapshot: file");
    snapshot.load("1.csv", "n\n1\n");
    Injected pause = warehouse.pauseDuringCopy(snapshot.feed().name());
    Injected rejection = warehouse.rejectRow(snapshot.feed().name(), 2);
    CompletableFuture<List<Outcome>> load =
        CompletableFuture.supplyAsync(() -> snapshot.deliver("2.csv", "n\n2\n3\n").load());

    pause.awaitFired();
    assertThat(snapshot.rows()).containsExactly("1");
    pause.clear();

    assertThat(load.join()).extracting(Outcome::label).containsExactly("dead");
    assertThat(rejection.fired()).isEqualTo(1);
    assertThat(snapshot.rows()).containsExactly("1");
  }

  @Test
  void aFileThatFitsRunsNoDdl() {
    feed.load();
    feed.sql("CREATE VIEW $T_view AS SELECT * FROM $T");
    List<String> statements = warehouse.recordStatements();

    feed.load("b.csv", "id,noise\n2,b\n");

    assertThat(statements)
        .anyMatch(sql -> sql.startsWith("COPY"))
        .noneMatch(sql -> sql.matches("(?s)(CREATE|ALTER|DROP|COMMENT).*"));
  }

  @Test
  void aTableAlteredWhileStagingIsCheckedAgain() {
    Injected pause = warehouse.pause("^LOCK");
    CompletableFuture<List<Outcome>> load = CompletableFuture.supplyAsync(feed::load);

    pause.awaitFired();
    feed.sql("DROP TABLE $T; CREATE TABLE $T (id INT, noise DATE)");
    pause.clear();

    assertThat(load.join())
        .singleElement()
        .satisfies(outcome ->
            assertThat(outcome.faults().first().get(0).cause())
                .isNotEqualTo("rejected-by-redshift"));
  }

  @Test
  void aTwinThatAnotherInstanceLoadsFirstIsSkipped() {
    TestFeed other =
        feed.rig()
            .newFeed(feed.feed().name() + "-twin", feed.table(), "")
            .deliver("a.csv", "id,noise\n1,a\n");
    Injected pause = warehouse.pause("^LOCK");
    CompletableFuture<List<Outcome>> slow = CompletableFuture.supplyAsync(feed::load);

    pause.awaitFired();
    other.load();
    pause.clear();

    assertThat(slow.join()).extracting(Outcome::label).containsExactly("skipped");
    assertThat(feed.rows()).containsExactly("1|a");
  }
}
