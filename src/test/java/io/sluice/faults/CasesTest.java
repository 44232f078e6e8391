package io.sluice.faults;

import static io.sluice.faults.Campaign.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.flow.FeedState;
import io.sluice.flow.Outcome;
import io.sluice.flow.Rig;
import io.sluice.flow.Service;
import io.sluice.flow.TestFeed;
import io.sluice.model.Mode;
import io.sluice.sandbox.Injected;
import io.sluice.sandbox.Sandboxes;
import io.sluice.sandbox.WarehouseFaults;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Faults that need a service with settings of its own, one at a time. */
class CasesTest {
  private static final AtomicInteger SITES = new AtomicInteger();
  private static final List<CompletableFuture<Void>> STOPPING = new ArrayList<>();

  private final Site site = new Site("case", SITES.incrementAndGet());
  private final Sender sender = site.local(Mode.APPEND);
  private final WarehouseFaults warehouse = Sandboxes.faults(site.sandbox).warehouse();
  private final List<Service> services = new ArrayList<>();

  @AfterEach
  void stop() {
    site.close();
    // Camel takes a second or more to stop, which the next test need not wait for.
    services.forEach(service ->
        STOPPING.add(
            CompletableFuture.runAsync(
                () -> Unchecked.run(service::close), task -> new Thread(task).start())));
  }

  @AfterAll
  static void awaitStops() {
    STOPPING.forEach(CompletableFuture::join);
  }

  private Service serve(String name, UnaryOperator<String> edit) {
    Service service = site.serve(site.config(name, edit), sender.feed);
    services.add(service);
    return service;
  }

  private void assertLoadedOnce() {
    Audit audit = new Audit(site);
    audit.awaitSettled();
    audit.theLedgerAgrees(sender);
  }

  @Test
  void ofTwoFeedsThatCommitTogetherTheOneWithAConflictIsRetried() {
    List<TestFeed> feeds =
        Stream.of("1", "2").map(row -> Rig.feed("").deliver("a.csv", "n\n" + row + "\n")).toList();
    Injected together = warehouse.pause("^INSERT INTO \\S*ledger").times(2);
    Injected conflict = warehouse.conflict("^COMMIT");
    List<CompletableFuture<List<Outcome>>> loads =
        feeds.stream()
            .map(
                feed -> CompletableFuture.supplyAsync(feed::load, task -> new Thread(task).start()))
            .toList();
    patiently().until(() -> together.fired() == 2);
    together.clear();
    assertThat(loads.stream().flatMap(load -> load.join().stream()))
        .extracting(Outcome::label)
        .containsExactly("loaded", "loaded");
    assertThat(conflict.fired()).isOne();
    assertThat(feeds).flatMap(TestFeed::rows).containsExactly("1", "2");
    assertThat(feeds).flatMap(TestFeed::deadLetters).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "mode: upsert, keys: id"})
  void aTableReplacedAtTheLastMomentRoundsNothing(String settings) {
    TestFeed feed =
        Rig.feed(settings)
            .withTable("id INT, price DECIMAL(5,2)")
            .deliver("a.csv", "id,price\n1,1.25\n");
    Injected replaced =
        warehouse.rewrite(
            "^(COPY|CREATE TEMP)",
            sql -> {
              feed.sql("DROP TABLE $T; CREATE TABLE $T (id INT, price DECIMAL(5,1))");
              return sql;
            });
    assertThat(feed.load()).extracting(Outcome::label).containsExactly("dead");
    assertThat(replaced.fired()).isOne();
    assertThat(feed.rows()).isEmpty();
  }

  @Test
  void anInstanceThatWasOvertakenLeavesTheWinnersReportsAlone() {
    sender.send(Sender.Kind.PARTIAL);
    Injected slow = warehouse.pause("FROM pg_catalog.pg_class c.*pg_attribute");
    // To this one, the bad row is a good one with no id.
    serve(
        "a",
        yaml ->
            yaml.replace("defaults:\n", "defaults:\n  values: { nulls: oops }\n")
                .replace("gateTimeout: 2s", "gateTimeout: 1h"));
    slow.awaitFired();
    Injected committing = warehouse.pause("^INSERT INTO \\S*ledger");
    serve("b", UnaryOperator.identity());
    committing.awaitFired();
    List<String> statements = warehouse.recordStatements();
    slow.clear();
    patiently().until(() -> statements.stream().anyMatch(sql -> sql.startsWith("LOCK")));
    committing.clear();
    assertLoadedOnce();
  }

  @Test
  void losingAFileToAnotherInstanceIsNoOutage() {
    sender.send(Sender.Kind.CLEAN);
    Injected slow = warehouse.pause("FROM pg_catalog.pg_class c.*pg_attribute");
    FeedState loser = serve("a", UnaryOperator.identity()).feeds().named(sender.feed).state();
    slow.awaitFired();
    serve("b", UnaryOperator.identity());
    assertLoadedOnce();
    slow.clear();
    patiently().until(() -> loser.progress().isEmpty());
    assertThat(loser.cause()).isEmpty();
  }

  @Test
  void stagingMayOutlastTheServersPatienceWithIdleSessions() throws IOException {
    int s3 = site.sandbox.s3Endpoint().getPort();
    try (Relay slow = new Relay(s3, "part-")) {
      sender.send(Sender.Kind.CLEAN);
      serve("a", yaml -> yaml.replace("127.0.0.1:" + s3, "127.0.0.1:" + slow.port()));
      patiently().until(slow::stalled);
      Injected closed = warehouse.closeIdleSessions(Duration.ofSeconds(1));
      closed.awaitFired();
      slow.resume();
      assertLoadedOnce();
    }
  }

  @Test
  void aWarehouseThatFallsSilentWithTheGateHeldIsGivenUpOn() throws IOException {
    String address = URI.create(site.sandbox.jdbcUrl().substring("jdbc:".length())).getAuthority();
    try (Relay silent =
        new Relay(Integer.parseInt(address.split(":", 2)[1]), "pg_last_copy_count")) {
      sender.send(Sender.Kind.CLEAN);
      serve(
          "a",
          yaml ->
              yaml.replace(address, "127.0.0.1:" + silent.port())
                  .replace("gateTimeout: 2s", "gateTimeout: 1s\n  statementTimeout: 2s"));
      assertLoadedOnce();
      assertThat(silent.stalled()).isTrue();
    }
  }

  @Test
  void eachLoadUsesTheCredentialsOfItsOwnTime() throws IOException {
    Path token = Files.writeString(site.folder.resolve("token"), "first-token");
    serve(
        "a",
        yaml ->
            yaml.replace("  iamRole: default\n", "")
                .replace("aws:\n", "aws:\n  sessionToken: '{{file:token}}'\n"));
    sender.send(Sender.Kind.CLEAN);
    assertLoadedOnce();

    Files.writeString(token, "second-token");
    List<String> statements = warehouse.recordStatements();
    List<String> requests = Sandboxes.faults(site.sandbox).s3().recordRequests();
    sender.send(Sender.Kind.CLEAN);
    assertLoadedOnce();
    assertThat(statements)
        .filteredOn(sql -> sql.startsWith("COPY"))
        .isNotEmpty()
        .allMatch(sql -> sql.contains("second-token"));
    assertThat(requests)
        .filteredOn(head -> head.startsWith("PUT"))
        .isNotEmpty()
        .allMatch(head -> head.contains("second-token"));
  }

  @Test
  void aLongCopyIsNeverEndedButAStalledHolderIs() {
    Injected copying = warehouse.pauseDuringCopy(site.staging("a"));
    Injected stalled = warehouse.pause("^INSERT INTO \\S*ledger");
    sender.send(Sender.Kind.CLEAN);
    serve("a", UnaryOperator.identity());
    copying.awaitFired();
    List<String> statements = warehouse.recordStatements();
    serve("b", yaml -> yaml.replace("gateTimeout: 2s", "gateTimeout: 1s"));
    patiently()
        .until(() ->
            statements.stream().filter(sql -> sql.contains("sys_query_history")).count() >= 2);
    assertThat(statements).noneMatch(sql -> sql.contains("pg_terminate_backend"));

    copying.clear();
    assertLoadedOnce();
    assertThat(statements).anyMatch(sql -> sql.contains("pg_terminate_backend"));
    stalled.clear();
    patiently()
        .until(() -> services.getFirst().feeds().named(sender.feed).state().progress().isEmpty());
    assertLoadedOnce();
  }

  @Test
  void onlyItsOwnerCanReachAScratchFile() throws IOException {
    int s3 = site.sandbox.s3Endpoint().getPort();
    try (Relay slow = new Relay(s3, "part-")) {
      sender.send(Sender.Kind.PARTIAL);
      serve("a", yaml -> yaml.replace("127.0.0.1:" + s3, "127.0.0.1:" + slow.port()));
      patiently().until(slow::stalled);
      Path work = site.work("a");
      List<Path> files = Audit.filesIn(work);
      assertThat(files).anyMatch(file -> file.toString().endsWith(".zst"));
      for (Path file : files) {
        assertThat(Files.getPosixFilePermissions(work.resolve(work.relativize(file).getName(0))))
            .as("above %s", file)
            .isEqualTo(PosixFilePermissions.fromString("rwx------"));
      }
      slow.resume();
      assertLoadedOnce();
    }
  }
}
