package io.sluice.sandbox;

import static org.awaitility.Awaitility.await;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;

/** A fault that is set. It fires once unless told otherwise; closing it clears it. */
public final class Injected implements AutoCloseable {
  private int allowed = 1;
  private int fired;
  private final CountDownLatch cleared = new CountDownLatch(1);

  /** Fires this many times in all. */
  @CanIgnoreReturnValue
  public synchronized Injected times(int count) {
    allowed = count;
    return this;
  }

  /** Fires until it is cleared. */
  @CanIgnoreReturnValue
  public Injected always() {
    return times(Integer.MAX_VALUE);
  }

  public synchronized int fired() {
    return fired;
  }

  /** Waits up to a minute for the first firing. */
  public void awaitFired() {
    await()
        .pollInterval(Duration.ofMillis(10))
        .atMost(Duration.ofMinutes(1))
        .until(() -> fired() > 0);
  }

  /** Stops the fault, and resumes whatever it has paused. */
  public void clear() {
    cleared.countDown();
  }

  @Override
  public void close() {
    clear();
  }

  synchronized boolean fire() {
    if (isCleared() || fired >= allowed) {
      return false;
    }
    fired++;
    return true;
  }

  boolean isCleared() {
    return cleared.getCount() == 0;
  }

  void awaitCleared() {
    try {
      cleared.await();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
