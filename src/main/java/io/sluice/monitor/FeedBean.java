package io.sluice.monitor;

import io.sluice.flow.Failures;
import io.sluice.model.SluiceException;
import io.sluice.settings.Form;
import java.time.Instant;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.jmx.export.annotation.ManagedAttribute;
import org.springframework.jmx.export.annotation.ManagedOperation;
import org.springframework.jmx.export.annotation.ManagedOperationParameter;
import org.springframework.jmx.export.annotation.ManagedResource;

/** A feed in Hawtio and JMX. Each operation answers in words. */
@ManagedResource(description = "A feed of files into a table")
public final class FeedBean {
  private final Board board;
  private final String name;

  FeedBean(Board board, String name) {
    this.board = board;
    this.name = name;
  }

  @ManagedAttribute(description = "idle, waiting, loading, paused, held, outage, blocked or broken")
  public String getState() {
    return Form.spelling(status().state());
  }

  @ManagedAttribute(description = "Why the feed is held, in an outage, blocked or broken")
  public String getCause() {
    return status().cause();
  }

  @ManagedAttribute(description = "The table that it loads")
  public String getTable() {
    return status().table();
  }

  @ManagedAttribute(description = "Whether no file has come for longer than expectEvery")
  public boolean isLate() {
    return status().late().isPresent();
  }

  @ManagedAttribute(
      description = "Finished files that are not loaded yet; a marked group counts once")
  public long getWaitingFiles() {
    return status().waiting().deliveries();
  }

  @ManagedAttribute(description = "The size of the waiting files")
  public long getWaitingBytes() {
    return status().waiting().bytes();
  }

  @ManagedAttribute(description = "How long the oldest file has waited")
  public long getOldestWaitingSeconds() {
    return status().oldestWaitingSeconds();
  }

  @ManagedAttribute(description = "When a file was last loaded since the start, in ISO 8601")
  public String getLastLoad() {
    return status().done().lastLoaded().map(Instant::toString).orElse("");
  }

  @ManagedAttribute(description = "Files loaded since the start")
  public long getFilesLoaded() {
    return status().done().totals().loaded();
  }

  @ManagedAttribute(description = "Rows loaded since the start")
  public long getRowsLoaded() {
    return status().done().totals().rows().loaded();
  }

  @ManagedAttribute(description = "Rows refused or set aside since the start")
  public long getRowsRejected() {
    return status().done().totals().rows().rejected();
  }

  @ManagedAttribute(
      description =
          "Dead letters that have not been replayed; -1 if the source could not be listed")
  public int getDeadLetters() {
    return status().deadLetters().map(Listing.DeadLetters::count).orElse(-1);
  }

  @ManagedOperation(description = "Starts no more loads; a running one finishes")
  public String pause() {
    return operate(WatchedFeed::pause);
  }

  @ManagedOperation(description = "Ends a pause")
  public String resume() {
    return operate(WatchedFeed::resume);
  }

  @ManagedOperation(
      description = "Loads what waits now, without waiting for the batch or the next retry")
  public String flush() {
    return operate(WatchedFeed::flush);
  }

  @ManagedOperation(description = "Sends a dead letter again, as its files are now")
  @ManagedOperationParameter(
      name = "id",
      description = "The dead letter's id, from the status page")
  @ManagedOperationParameter(
      name = "force",
      description = "Even if its rows would replace newer ones")
  public String replay(@Nullable String id, boolean force) {
    return operate(
        feed -> feed.replay(letter -> letter.id().equals(String.valueOf(id).strip()), force));
  }

  @ManagedOperation(description = "Sends every dead letter again, oldest first")
  public String replayAll() {
    return operate(feed -> feed.replay(letter -> true, false));
  }

  private FeedStatus status() {
    return board.status(name);
  }

  /** A remote client has no class for Sluice's exceptions, and their causes are not masked. */
  private String operate(Function<WatchedFeed, String> operation) {
    try {
      return board
          .working(name)
          .map(operation)
          .orElseThrow(
              () ->
                  SluiceException.blocked(
                      "The feed is broken. Correct its file and restart Sluice. " + getCause()));
    } catch (RuntimeException e) {
      throw new IllegalStateException(Failures.sort(e).getMessage());
    }
  }
}
