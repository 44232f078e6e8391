package io.sluice.cli;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.slf4j.LoggerFactory;

/**
 * Turns SIGTERM and Ctrl-C into the end of a try block, and keeps the JVM until that has closed.
 */
public final class Stop implements AutoCloseable {
  /** Within the 30 seconds that Kubernetes allows by default. */
  private static final long SECONDS_TO_CLOSE = 28;

  private final CountDownLatch asked = new CountDownLatch(1);
  private final CountDownLatch closed = new CountDownLatch(1);

  public Stop() {
    Runtime.getRuntime().addShutdownHook(new Thread(this::holdUntilClosed, "stop"));
  }

  public void await() throws InterruptedException {
    asked.await();
  }

  @Override
  public void close() {
    closed.countDown();
  }

  private void holdUntilClosed() {
    asked.countDown();
    try {
      if (!closed.await(SECONDS_TO_CLOSE, TimeUnit.SECONDS)) {
        LoggerFactory.getLogger(Stop.class)
            .warn("Stopping with work unfinished; the next start takes it up");
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
