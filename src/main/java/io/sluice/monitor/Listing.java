package io.sluice.monitor;

import io.sluice.flow.Feed;
import io.sluice.flow.FeedState;
import io.sluice.flow.Totals;
import io.sluice.model.Report;
import io.sluice.model.SluiceException;
import io.sluice.source.Backlog;
import io.sluice.source.DeadLetter;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * What waits in a feed's source, and its dead letters. A source may be slow or down, so it is
 * listed only when someone looks, in the background, and nobody waits long for it.
 */
final class Listing {
  private static final int LETTERS_DESCRIBED = 5;
  private static final Duration PATIENCE = Duration.ofSeconds(1);

  /** One look reads many attributes, and a busy feed changes between any two. */
  private static final Duration MIN_AGE = Duration.ofMillis(200);

  /** Other processes change the source too. */
  private static final Duration MAX_AGE = Duration.ofSeconds(5);

  record Found(FeedState.Waiting waiting, DeadLetters deadLetters) {}

  record DeadLetters(int count, List<Letter> newest) {}

  record Letter(DeadLetter letter, Optional<Report> report) {}

  private record Version(long arrivals, Totals totals) {}

  private final Feed feed;
  private final ExecutorService background;
  private Future<?> running = CompletableFuture.completedFuture(null);
  private Instant patienceEnds = Instant.EPOCH;
  private @Nullable Version listed;
  private volatile Instant finished = Instant.EPOCH;
  private volatile @Nullable Found found;

  Listing(Feed feed, ExecutorService background) {
    this.feed = feed;
    this.background = background;
  }

  synchronized void start() {
    Instant now = Instant.now();
    Version version = new Version(feed.source().arrivals(), feed.state().totals());
    if (running.isDone()
        && finished.plus(version.equals(listed) ? MAX_AGE : MIN_AGE).isBefore(now)) {
      listed = version;
      patienceEnds = now.plus(PATIENCE);
      running = background.submit(this::list);
    }
  }

  /** The last listing that succeeded. A source's trouble shows in its feed's state. */
  synchronized Optional<Found> latest() {
    start();
    try {
      running.get(Duration.between(Instant.now(), patienceEnds).toMillis(), TimeUnit.MILLISECONDS);
    } catch (ExecutionException | TimeoutException e) {
      LoggerFactory.getLogger(Listing.class).debug("The source of {} was not listed", feed, e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return Optional.ofNullable(found);
  }

  private void list() {
    try {
      Backlog backlog = feed.source().waiting(0);
      List<DeadLetter> letters = feed.source().deadLetters();
      found =
          new Found(
              new FeedState.Waiting(backlog.deliveries(), backlog.bytes(), backlog.since()),
              new DeadLetters(
                  letters.size(),
                  letters.stream()
                      .limit(LETTERS_DESCRIBED)
                      .map(letter -> new Letter(letter, known(letter).or(() -> read(letter))))
                      .toList()));
    } finally {
      finished = Instant.now();
    }
  }

  /** An attempt's report never changes. */
  private Optional<Report> known(DeadLetter letter) {
    return Stream.ofNullable(found)
        .flatMap(earlier -> earlier.deadLetters().newest().stream())
        .flatMap(earlier -> earlier.report().stream())
        .filter(report ->
            report.deliveryId().equals(letter.id()) && report.attempt() == letter.attempt())
        .findFirst();
  }

  private static Optional<Report> read(DeadLetter letter) {
    try (InputStream json = letter.open(Report.JSON_FILE)) {
      return Optional.of(Report.read(json));
    } catch (IOException | SluiceException editedOrReplayed) {
      return Optional.empty();
    }
  }
}
