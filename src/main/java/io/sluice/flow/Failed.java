package io.sluice.flow;

import io.sluice.model.EventType;
import io.sluice.model.Fault;
import io.sluice.model.Faults;
import io.sluice.model.RowCounts;
import io.sluice.model.SluiceException;
import io.sluice.model.Verdict;
import java.time.Instant;
import org.apache.camel.Exchange;
import org.apache.camel.ExchangeProperty;
import org.apache.camel.util.ObjectHelper;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Acts on a failed attempt by its kind. The deliveries stay where they are, for the next one. */
public final class Failed {
  private static final Logger LOG = LoggerFactory.getLogger(Failed.class);

  private final RejectedCopies rejectedCopies;
  private final Events events;

  Failed(RejectedCopies rejectedCopies, Events events) {
    this.rejectedCopies = rejectedCopies;
    this.events = events;
  }

  public void sort(
      @ExchangeProperty(Exchange.EXCEPTION_CAUGHT) Throwable caught,
      @ExchangeProperty("feed") Feed feed,
      @ExchangeProperty(Load.PROPERTY) @Nullable Load load)
      throws InterruptedException {
    BatchAgain again = ObjectHelper.getException(BatchAgain.class, caught);
    if (again != null) {
      LOG.debug("Batching again: {}", again.getMessage());
      return;
    }
    if (load != null && isGone(load)) {
      LOG.debug("Another instance has dealt with the files of {}", load);
      return;
    }
    SluiceException failure = Failures.sort(caught);
    if (failure.kind() == SluiceException.Kind.REFUSED && load != null) {
      try {
        blameFile(load, failure);
        return;
      } catch (RuntimeException e) {
        failure = Failures.sort(e);
      }
    }
    backOff(feed, failure);
  }

  /** Files that another instance archives while this one reads them are no outage. */
  private static boolean isGone(Load load) {
    try {
      return load.progress().phase().compareTo(Phase.GATE) < 0
          && !load.feed.source().kept()
          && !load.feed
              .source()
              .changed(load.batch.deliveries().stream().limit(1).toList())
              .isEmpty();
    } catch (SluiceException sourceIsDown) {
      return false;
    }
  }

  /** The next batch writes the refusal to the ledger and sends the file to the dead letters. */
  private void blameFile(Load load, SluiceException refusal) throws InterruptedException {
    if (Failures.isRejectedCopy(refusal)) {
      rejectedCopies.trace(load, refusal);
      return;
    }
    Outcome snapshot = load.batch.outcomes(Verdict.LOADED).getFirst();
    Fault fault =
        Fault.ofFile(
            snapshot.delivery().name(),
            "shrinking-snapshot",
            String.valueOf(refusal.getMessage()),
            "If the table is meant to shrink so much, set overwrite.allowShrink: true");
    load.feed
        .doubts()
        .refuse(
            Outcome.refused(
                snapshot.delivery(),
                snapshot.rows().orElse(RowCounts.NONE).read(),
                Faults.of(fault)));
  }

  private void backOff(Feed feed, SluiceException failure) {
    feed.pace().failed(Instant.now());
    LOG.debug("An attempt of {} failed", feed, failure);
    if (feed.state().fail(failure)) {
      boolean outage = failure.kind() == SluiceException.Kind.OUTAGE;
      events.send(
          Event.of(
              outage ? EventType.OUTAGE : EventType.BLOCKED,
              feed,
              String.valueOf(failure.getMessage())));
      if (Failures.isUnexpected(failure)) {
        LOG.error("Please report this failure", failure);
      }
    }
  }
}
