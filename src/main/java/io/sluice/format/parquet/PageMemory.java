package io.sluice.format.parquet;

import java.io.InterruptedIOException;
import java.util.concurrent.Semaphore;

/** The heap that pages may take. Row groups with very large pages wait for their turn. */
final class PageMemory {
  static final PageMemory SHARED = new PageMemory(Runtime.getRuntime().maxMemory() / 2);

  private final long capacity;
  private final Semaphore freeKilobytes;

  PageMemory(long capacity) {
    this.capacity = capacity;
    this.freeKilobytes = new Semaphore(kilobytes(capacity), true);
  }

  long capacity() {
    return capacity;
  }

  /** Only a worker that is reading a row group holds any, so the wait ends. */
  void reserve(long bytes) throws InterruptedIOException {
    try {
      freeKilobytes.acquire(kilobytes(bytes));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("stopped while waiting for memory");
    }
  }

  void release(long bytes) {
    freeKilobytes.release(kilobytes(bytes));
  }

  private static int kilobytes(long bytes) {
    return (int) Math.min(bytes >> 10, Integer.MAX_VALUE);
  }
}
