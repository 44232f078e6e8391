package io.sluice.flow;

import static java.util.Objects.requireNonNull;

import io.sluice.config.FeedSettings;
import io.sluice.model.Delivery;
import io.sluice.model.LoadId;
import io.sluice.model.S3Url;
import io.sluice.plan.Preparation;
import io.sluice.schema.Table;
import io.sluice.warehouse.Copies;
import io.sluice.warehouse.CopyFormat;
import io.sluice.warehouse.Script;
import io.sluice.warehouse.Tally;
import io.sluice.warehouse.Target;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** One attempt at one batch: the message that the routes pass along, and that the beans fill in. */
public final class Load {
  /** The exchange property that holds the load while the body holds something else. */
  static final String PROPERTY = "load";

  final Feed feed;
  final Batch batch;
  final Instant started = Instant.now();
  final LoadId id = LoadId.at(started);
  final Queue<Staged> parts = new LinkedBlockingQueue<>();
  final List<Copies.Source> manifests = new ArrayList<>();
  final Map<String, String> reports = new HashMap<>();
  final List<String> notes = new ArrayList<>();
  final Tally tally = new Tally();

  /**
   * Of a recalled batch, the sizes that were loaded, by delivery id. A file may have grown since.
   */
  final Map<String, Long> recalledBytes = new HashMap<>();

  /** Of a recalled batch, the deliveries that nobody has been told of yet. */
  final Set<String> untold = new HashSet<>();

  Optional<Table> table = Optional.empty();
  volatile Optional<Preparation> preparation = Optional.empty();
  Optional<Target> target = Optional.empty();
  Optional<CopyFormat> format = Optional.empty();
  Script script = Script.NOTHING;
  OptionalLong partsRead = OptionalLong.empty();

  private final Deque<AutoCloseable> held = new ArrayDeque<>();
  private final Map<Phase, Duration> times = new EnumMap<>(Phase.class);
  private final int deliveries;
  private final long bytes;
  private volatile Phase phase = Phase.LOOKUP;
  private long phaseStarted = System.nanoTime();
  private @Nullable Path scratch;

  Load(Feed feed, Batch batch) {
    this.feed = feed;
    this.batch = batch;
    this.deliveries = batch.deliveries().size();
    this.bytes = batch.deliveries().stream().mapToLong(Delivery::bytes).sum();
  }

  public String id() {
    return id.text();
  }

  public FeedSettings settings() {
    return feed.settings();
  }

  /** The ledger had settled the batch before this attempt; only the files are left to move. */
  public boolean recalled() {
    return !recalledBytes.isEmpty();
  }

  /** Whether some deliveries are still to be checked and written to parts. */
  public boolean unstaged() {
    return !batch.undecided().isEmpty();
  }

  public Script script() {
    return script;
  }

  /** What COPY counted; 0 until it has run. */
  public long rowsCopied() {
    return tally.copied();
  }

  List<S3Url> objects() {
    return parts.stream().map(part -> part.object().url()).toList();
  }

  long bytes() {
    return bytes;
  }

  Path scratch() {
    return requireNonNull(scratch);
  }

  void workIn(Scratch.Folder folder) {
    scratch = folder.path();
    hold(folder);
  }

  synchronized void enter(Phase next) {
    long now = System.nanoTime();
    times.merge(phase, Duration.ofNanos(now - phaseStarted), Duration::plus);
    phase = next;
    phaseStarted = now;
  }

  Progress progress() {
    return new Progress(
        id(),
        started,
        phase,
        deliveries,
        bytes,
        preparation.map(Preparation::bytesRead).orElse(0L),
        parts.size());
  }

  synchronized LoadResult result(List<Outcome> outcomes) {
    enter(phase);
    LoadSummary summary =
        new LoadSummary(
            id(),
            feed.name(),
            settings().table().toString(),
            Instant.now(),
            outcomes.getFirst().delivery().name(),
            Totals.of(outcomes),
            parts.size(),
            partsRead,
            new EnumMap<>(times),
            List.copyOf(notes));
    return new LoadResult(summary, outcomes, Map.copyOf(reports));
  }

  /** Has something closed when the load ends, however it ends. */
  void hold(AutoCloseable resource) {
    held.push(resource);
  }

  void release() {
    while (!held.isEmpty()) {
      try {
        held.pop().close();
      } catch (Exception e) {
        LoggerFactory.getLogger(Load.class).warn("Load {} could not tidy up: {}", id, e.toString());
      }
    }
  }

  @Override
  public String toString() {
    return "load " + id + " of " + feed;
  }
}
