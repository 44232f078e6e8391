package io.sluice.flow;

import static java.util.Objects.requireNonNullElse;

import io.sluice.model.SluiceException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What an operator wants to know about a feed. Counts start at zero with each start. */
public final class FeedState {
  private static final int RECENT_LOADS = 20;

  public enum Condition {
    IDLE,
    WAITING,
    LOADING,
    HELD,
    OUTAGE,
    BLOCKED
  }

  /** The deliveries that were waiting at the last look. */
  public record Waiting(long deliveries, long bytes, Optional<Instant> since) {
    public static final Waiting NOTHING = new Waiting(0, 0, Optional.empty());
  }

  /** The sums of the loads that have finished. */
  public record Done(
      long loads, Totals totals, Map<Phase, Duration> times, Optional<Instant> lastLoaded) {
    public static final Done NONE = new Done(0, Totals.NONE, Map.of(), Optional.empty());

    private Done plus(LoadSummary load) {
      Map<Phase, Duration> sums = new HashMap<>(times);
      load.times().forEach((phase, time) -> sums.merge(phase, time, Duration::plus));
      return new Done(
          loads + 1,
          totals.plus(load.totals()),
          Map.copyOf(sums),
          load.totals().loaded() > 0 ? Optional.of(load.finished()) : lastLoaded);
    }
  }

  private Waiting waiting = Waiting.NOTHING;
  private @Nullable Load running;
  private @Nullable SluiceException trouble;
  private @Nullable String heldBy;
  private int failures;
  private Done done = Done.NONE;
  private final Deque<LoadSummary> recent = new ArrayDeque<>();

  FeedState() {}

  public synchronized Condition condition() {
    if (trouble != null) {
      return trouble.kind() == SluiceException.Kind.OUTAGE ? Condition.OUTAGE : Condition.BLOCKED;
    }
    if (heldBy != null) {
      return Condition.HELD;
    }
    if (running != null) {
      return Condition.LOADING;
    }
    return waiting.deliveries() > 0 ? Condition.WAITING : Condition.IDLE;
  }

  /** Why the feed is held, blocked or in an outage; else empty. */
  public synchronized String cause() {
    return requireNonNullElse(trouble != null ? trouble.getMessage() : heldBy, "");
  }

  public synchronized Waiting waiting() {
    return waiting;
  }

  public synchronized Optional<Progress> progress() {
    return Optional.ofNullable(running).map(Load::progress);
  }

  public synchronized Totals totals() {
    return done.totals();
  }

  /** Newest first. */
  public synchronized List<LoadSummary> recentLoads() {
    return List.copyOf(recent);
  }

  public synchronized Done done() {
    return done;
  }

  synchronized int failuresInARow() {
    return failures;
  }

  synchronized void saw(Waiting now) {
    waiting = now;
  }

  synchronized void running(@Nullable Load load) {
    running = load;
  }

  /** Returns whether the hold is news. */
  synchronized boolean hold(@Nullable String cause) {
    boolean news = cause != null && heldBy == null;
    heldBy = cause;
    return news;
  }

  /** Returns whether this is news, and not one more retry that failed in the same way. */
  synchronized boolean fail(SluiceException failure) {
    boolean news = trouble == null || trouble.kind() != failure.kind();
    trouble = failure;
    failures++;
    return news;
  }

  /** Returns whether there was anything to recover from. */
  synchronized boolean recover() {
    boolean news = trouble != null;
    trouble = null;
    failures = 0;
    return news;
  }

  synchronized void finished(LoadSummary load) {
    done = done.plus(load);
    recent.addFirst(load);
    if (recent.size() > RECENT_LOADS) {
      recent.removeLast();
    }
  }
}
