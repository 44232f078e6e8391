package io.sluice.flow;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.model.S3Url;
import io.sluice.sandbox.FaultInjector;
import io.sluice.sandbox.Sandboxes;
import io.sluice.schema.Table;
import io.sluice.source.DeadLetter;
import io.sluice.warehouse.Catalog;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import software.amazon.awssdk.services.s3.model.S3Object;

/** A feed whose test decides when files arrive and when they are loaded. */
public record TestFeed(Rig rig, Feed feed, Path inbox, String table) {
  public TestFeed withTable(String columns) {
    sql("CREATE TABLE $T (" + columns + ")");
    return this;
  }

  public TestFeed deliver(String name, String content) {
    return deliver(name, content.getBytes(UTF_8));
  }

  public TestFeed deliver(String name, byte[] content) {
    feed.source().store(name, new ByteArrayInputStream(content));
    return this;
  }

  /** Loads until nothing waits or the feed gives up, and returns the loads that finished. */
  public List<LoadResult> drain() {
    rig.results.removeIf(this::isOwn);
    feed.flush();
    feed.state().recover();
    try {
      new Drain(rig.service.camel().createProducerTemplate(), false).untilIdle(List.of(feed));
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
    return rig.results.stream().filter(this::isOwn).toList();
  }

  /** As {@link #drain}, and fails if the feed ends in trouble. */
  public List<Outcome> load() {
    List<Outcome> outcomes = drain().stream().flatMap(load -> load.outcomes().stream()).toList();
    assertThat(feed.state().cause()).as("trouble of " + feed).isEmpty();
    return outcomes;
  }

  /** Loads one file. */
  public Outcome load(String name, String content) {
    List<Outcome> outcomes = deliver(name, content).load();
    assertThat(outcomes).hasSize(1);
    return outcomes.getFirst();
  }

  public List<String> rows() {
    return sql("SELECT * FROM $T").stream().sorted().toList();
  }

  public List<String> sql(String sql) {
    return rig.query(sql.replace("$T", table));
  }

  public Table describe() {
    return new Catalog(rig.service.connections().warehouse())
        .describe(feed.settings().table())
        .orElseThrow();
  }

  /** Name, outcome and rows read, loaded and rejected, in the order of the loads. */
  public List<String> ledger() {
    return sql(
        "SELECT name, outcome, rows_read, rows_loaded, rows_rejected FROM "
            + rig.setup().warehouse().ledgerSchema()
            + ".ledger WHERE feed = '"
            + feed.name()
            + "' ORDER BY finished_at, batch_position");
  }

  public List<String> stagedKeys() {
    S3Url staging = rig.setup().staging().url();
    return rig
        .s3()
        .listObjectsV2Paginator(list -> list.bucket(staging.bucket()).prefix(staging.key()))
        .contents()
        .stream()
        .map(S3Object::key)
        .filter(key -> key.contains("/" + feed.name() + "/"))
        .toList();
  }

  public List<DeadLetter> deadLetters() {
    return feed.source().deadLetters();
  }

  /** The stored copy of the newest dead letter's file, which a user may fix in place. */
  public Path deadFile() throws IOException {
    try (Stream<Path> files = Files.walk(inbox)) {
      String id = deadLetters().getFirst().id();
      return files
          .filter(Files::isRegularFile)
          .filter(file ->
              file.toString().contains("/dead/")
                  && file.toString().contains(id)
                  && file.toString().matches(".*/(files|rejected)/.*"))
          .findFirst()
          .orElseThrow();
    }
  }

  public Replays.Result replay(boolean force) {
    return rig.service.replays().replay(feed, letter -> true, force);
  }

  public FaultInjector faults() {
    return Sandboxes.faults(requireNonNull(rig.sandbox, "only a sandbox takes faults"));
  }

  private boolean isOwn(LoadResult result) {
    return result.summary().feed().equals(feed.name());
  }
}
