package io.sluice.flow;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;

/** When a feed next looks at its source. Listing may cross a network, so it is not done idly. */
final class Pace {
  /** Finds what another instance claimed, or another process replayed. */
  private static final Duration IDLE_LOOK = Duration.ofSeconds(5);

  private static final Duration FIRST_RETRY = Duration.ofMillis(500);
  private static final Duration LAST_RETRY = Duration.ofSeconds(30);

  private Instant nextLook = Instant.MIN;
  private Duration backOff = Duration.ZERO;
  private long arrivalsSeen;
  private boolean flushing;

  synchronized boolean timeToLook(long arrivals, Instant now) {
    boolean look = !now.isBefore(nextLook) || (arrivals != arrivalsSeen && backOff.isZero());
    if (look) {
      arrivalsSeen = arrivals;
      nextLook = now;
    }
    return look;
  }

  synchronized void flush() {
    flushing = true;
    nextLook = Instant.MIN;
  }

  synchronized boolean flushing() {
    return flushing;
  }

  /** Nothing is to be loaded before {@code due}, unless more arrives. */
  synchronized void rest(Instant now, Instant due) {
    Instant idle = now.plus(IDLE_LOOK);
    if (!nextLook.equals(Instant.MIN)) {
      nextLook = due.isBefore(idle) ? due : idle;
      flushing = false;
    }
    backOff = Duration.ZERO;
  }

  synchronized void succeeded() {
    backOff = Duration.ZERO;
  }

  synchronized void failed(Instant now) {
    backOff =
        backOff.isZero()
            ? FIRST_RETRY
            : Collections.min(List.of(backOff.multipliedBy(2), LAST_RETRY));
    nextLook = now.plus(backOff);
  }
}
