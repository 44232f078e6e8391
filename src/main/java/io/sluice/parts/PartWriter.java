package io.sluice.parts;

import io.sluice.format.Scratch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Deals runs of records out to a few open parts, mostly to the smallest, and hands each part on as
 * it closes. Workers compress side by side, each in the part that it holds.
 */
public final class PartWriter {
  /** Each open part holds a compressor's memory. */
  static final int MAX_OPEN = 8;

  private static final long LARGEST_TARGET = 128L << 20;
  private static final long SMALLEST_TARGET = 4L << 20;

  /** More than a compressor holds back and one block adds. */
  private static final long NEAR_SHARE = 384 * 1024;

  private static final long STEP = 64 * 1024;

  /** How far a part may run ahead of the smallest while a worker stays with it. */
  private static final long LEAD = 768 * 1024;

  private final Codec codec;
  private final Path scratch;
  private final PartPlan plan;
  private final List<OpenPart> open = new ArrayList<>();
  private final Queue<Part> closed = new ArrayDeque<>();
  private boolean ended;
  private boolean discarded;

  /** A writer for the rows of so many source bytes. */
  public PartWriter(Codec codec, int slices, long sourceBytes, Path scratch) {
    this(codec, scratch, new PartPlan(slices, sourceBytes, targetBytes(scratch)));
  }

  PartWriter(Codec codec, Path scratch, PartPlan plan) {
    this.codec = codec;
    this.scratch = scratch;
    this.plan = plan;
  }

  /** Parts are smaller where the disk is, so that those open, waiting and uploading all fit. */
  private static long targetBytes(Path scratch) {
    long free = scratch.toFile().getUsableSpace();
    return free == 0
        ? LARGEST_TARGET
        : Math.clamp(free / (8 * MAX_OPEN), SMALLEST_TARGET, LARGEST_TARGET);
  }

  /**
   * Compresses whole records into one part. It never waits for the taker, so that a slow upload
   * holds up no shared worker.
   *
   * @param sourceBytes the share of the source that the records came from
   */
  public void write(byte[] records, int length, Part.Span span, long sourceBytes)
      throws IOException, InterruptedException {
    OpenPart part = acquire();
    if (part == null) {
      return;
    }
    long bytes = -1;
    try {
      bytes = part.write(records, length, span);
    } finally {
      release(part, bytes, sourceBytes);
    }
  }

  /** Takes source bytes that give no rows out of the plan. */
  public synchronized void skip(long sourceBytes) {
    plan.skipped(sourceBytes);
  }

  private synchronized @Nullable OpenPart acquire() throws IOException, InterruptedException {
    while (!discarded) {
      long shortfall = 0;
      long smallest = Long.MAX_VALUE;
      OpenPart free = null;
      for (OpenPart part : open) {
        shortfall += Math.max(0, PartPlan.MIN_BYTES - part.bytes);
        smallest = Math.min(smallest, part.bytes);
        free = part.busy || (free != null && free.bytes <= part.bytes) ? free : part;
      }
      if (open.isEmpty() || (open.size() < MAX_OPEN && plan.wantsAnother(shortfall))) {
        free = new OpenPart(plan.open(), scratch, codec);
        open.add(free);
      }
      // Near their share the parts keep step, or one whose worker is held up would end short.
      if (free != null
          && (free.bytes + NEAR_SHARE < plan.share() || free.bytes - STEP <= smallest)) {
        OpenPart taken = warmPart(smallest).orElse(free);
        taken.busy = true;
        taken.writer = Thread.currentThread();
        return taken;
      }
      wait();
    }
    return null;
  }

  /** The part whose compressor is still in this core's cache, which makes it a tenth faster. */
  private Optional<OpenPart> warmPart(long smallest) {
    for (OpenPart part : open) {
      if (Thread.currentThread().equals(part.writer)) {
        part.writer = null;
        if (!part.busy
            && part.bytes >= PartPlan.MIN_BYTES
            && part.bytes - smallest < LEAD
            && part.bytes + LEAD + NEAR_SHARE < plan.share()) {
          return Optional.of(part);
        }
      }
    }
    return Optional.empty();
  }

  private synchronized void release(OpenPart part, long bytes, long sourceBytes)
      throws IOException {
    part.busy = false;
    notifyAll();
    if (discarded) {
      part.discard();
    } else if (bytes >= 0) {
      plan.wrote(sourceBytes, bytes - part.bytes);
      part.bytes = bytes;
      if (plan.isFull(bytes)) {
        close(part);
      }
    }
  }

  private void close(OpenPart part) throws IOException {
    closed.add(part.finish());
    open.remove(part);
    plan.close(part.bytes);
  }

  /** Waits while many closed parts lie untaken, which is what bounds the scratch disk. */
  public synchronized void awaitRoom() throws InterruptedException {
    while (closed.size() >= MAX_OPEN) {
      wait();
    }
  }

  /** Closes the last parts. No write may be under way. */
  public synchronized void finish() throws IOException {
    while (!open.isEmpty()) {
      close(open.getFirst());
    }
    ended = true;
    notifyAll();
  }

  /** Deletes every part that is not taken, and ignores later writes. */
  public synchronized void discard() {
    discarded = true;
    ended = true;
    for (OpenPart part : open) {
      if (!part.busy) {
        part.discard();
      }
    }
    open.clear();
    closed.forEach(part -> Scratch.delete(part.file()));
    closed.clear();
    notifyAll();
  }

  /** The next closed part, or null once there will be no more. */
  public synchronized @Nullable Part take() throws InterruptedException {
    while (closed.isEmpty() && !ended) {
      wait();
    }
    notifyAll();
    return closed.poll();
  }

  /** How many parts there will be, as far as is known. */
  public synchronized int planned() {
    return plan.planned();
  }
}
