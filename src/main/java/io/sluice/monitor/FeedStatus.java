package io.sluice.monitor;

import io.sluice.flow.FeedState;
import io.sluice.flow.LoadSummary;
import io.sluice.flow.Progress;
import io.sluice.model.Masking;
import io.sluice.model.Printable;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * A feed at one moment. Counts start at zero with each start; dead letters are the source's.
 *
 * @param deadLetters empty until the source has been listed
 * @param late since when no file has come, if that is longer than the feed expects
 */
record FeedStatus(
    String name,
    String table,
    State state,
    String cause,
    FeedState.Waiting waiting,
    Optional<Instant> late,
    Optional<Progress> progress,
    FeedState.Done done,
    List<LoadSummary> recent,
    Optional<Listing.DeadLetters> deadLetters) {

  enum State {
    IDLE,
    WAITING,
    LOADING,
    PAUSED,
    HELD,
    OUTAGE,
    BLOCKED,
    BROKEN
  }

  FeedStatus {
    cause = Printable.of(Masking.apply(cause));
  }

  static FeedStatus broken(String name, List<String> mistakes) {
    return new FeedStatus(
        name,
        "",
        State.BROKEN,
        String.join(" ", mistakes),
        FeedState.Waiting.NOTHING,
        Optional.empty(),
        Optional.empty(),
        FeedState.Done.NONE,
        List.of(),
        Optional.empty());
  }

  long oldestWaitingSeconds() {
    return waiting
        .since()
        .map(since -> Math.max(0, Duration.between(since, Instant.now()).toSeconds()))
        .orElse(0L);
  }
}
