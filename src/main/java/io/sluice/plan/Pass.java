package io.sluice.plan;

import io.sluice.format.Scratch;
import io.sluice.model.SluiceException;
import io.sluice.parts.Part;
import io.sluice.parts.PartWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/**
 * One reading of a batch, on a thread of its own. Its parts come as they close, and writing waits
 * for the taker. After it has thrown, it has no more parts.
 */
public final class Pass implements Iterator<Part>, AutoCloseable {
  /** A read from a dead server cannot be interrupted, and must not hold up the caller. */
  private static final long MOST_MILLIS_TO_STOP = 5000;

  /** Reads the batch, and says whether the parts stand. */
  interface Work {
    boolean run() throws IOException, InterruptedException;
  }

  private final PartWriter parts;
  private final Output output;
  private final Thread reader;
  private volatile @Nullable Throwable failure;
  private @Nullable Part next;
  private boolean ended;

  Pass(PartWriter parts, Output output, Work work) {
    this.parts = parts;
    this.output = output;
    this.reader = Workers.daemon(() -> read(work), "sluice-reader");
    reader.start();
  }

  private void read(Work work) {
    try {
      if (work.run()) {
        parts.finish();
      } else {
        parts.discard();
      }
    } catch (Throwable e) {
      failure = e;
      parts.discard();
    }
  }

  @Override
  public boolean hasNext() {
    try {
      Part part = next != null || ended ? null : parts.take();
      if (part == null && next == null && !ended) {
        // Discarded parts end early; the verdicts come only when the reading does.
        reader.join();
        end();
      }
      return hold(part);
    } catch (InterruptedException e) {
      close();
      Thread.currentThread().interrupt();
      throw SluiceException.outage("The load was stopped while its files were being read.");
    }
  }

  private synchronized void end() {
    boolean closed = ended;
    ended = true;
    Throwable cause = failure;
    if (closed || cause == null) {
      return;
    }
    if (cause instanceof IOException io) {
      throw new UncheckedIOException(io.getMessage(), io);
    }
    throw cause instanceof RuntimeException unchecked
        ? unchecked
        : new IllegalStateException("reading failed: " + cause, cause);
  }

  private synchronized boolean hold(@Nullable Part part) {
    if (part != null && ended) {
      Scratch.delete(part.file());
    } else if (part != null) {
      next = part;
    }
    return next != null;
  }

  @Override
  public Part next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    synchronized (this) {
      Part part = next;
      next = null;
      if (part == null) {
        throw new NoSuchElementException("the pass was closed");
      }
      return part;
    }
  }

  /** Stops the work and deletes the parts that nobody took. Any thread may call it. */
  @Override
  public void close() {
    synchronized (this) {
      ended = true;
      if (next != null) {
        Scratch.delete(next.file());
        next = null;
      }
    }
    output.cancel();
    reader.interrupt();
    try {
      reader.join(MOST_MILLIS_TO_STOP);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
