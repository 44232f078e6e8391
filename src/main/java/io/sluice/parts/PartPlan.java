package io.sluice.parts;

/**
 * Decides how many parts a load gets and how large each is. The compressed size is known only at
 * the end, so it goes by the ratio so far and the source bytes that are still to come.
 */
final class PartPlan {
  /** Below this, COPY spends more on opening a part than on reading it. */
  static final long MIN_BYTES = 1 << 20;

  /** The estimate must promise this much for each part, since it may be a little high. */
  private static final double SAFE_MIN_BYTES = 1.15 * MIN_BYTES;

  private final int slices;
  private final long targetBytes;
  private long sourceBytes;
  private long sourceDone;
  private long written;
  private long closedBytes;
  private int closed;
  private int opened;
  private int planned = 1;

  PartPlan(int slices, long sourceBytes, long targetBytes) {
    this.slices = slices;
    this.sourceBytes = sourceBytes;
    this.targetBytes = targetBytes;
  }

  void wrote(long fromSource, long compressed) {
    sourceDone += fromSource;
    written += compressed;
    double total = estimate();
    // Late in a load the count holds, or the last parts would be slivers.
    if (written < total / 4 || planned < slices || share() > 2.0 * targetBytes) {
      int count =
          total < slices * SAFE_MIN_BYTES
              ? (int) (total / SAFE_MIN_BYTES)
              : multipleOfSlices(Math.max(opened, total / targetBytes));
      planned = Math.max(Math.max(1, opened), count);
    }
  }

  /** Takes out source bytes that give no rows. */
  void skipped(long fromSource) {
    sourceBytes -= fromSource;
  }

  /**
   * Whether there is enough to come for one more part.
   *
   * @param shortfall what the open parts still lack to reach the least size
   */
  boolean wantsAnother(long shortfall) {
    double coming = estimate() - written;
    return opened < planned
        && coming >= (shortfall == 0 ? SAFE_MIN_BYTES : 4.0 * (shortfall + MIN_BYTES));
  }

  /** Whether a part should make way for a later one. The last parts stay open, and end even. */
  boolean isFull(long bytes) {
    return bytes >= 3 * targetBytes
        || (opened < planned
            && bytes >= Math.max(share(), MIN_BYTES)
            && estimate() - written >= SAFE_MIN_BYTES);
  }

  /** The size of each part that is not closed yet. */
  double share() {
    return (estimate() - closedBytes) / Math.max(1, planned - closed);
  }

  /** The number of a new part. */
  int open() {
    planned = Math.max(planned, opened + 1);
    return opened++;
  }

  void close(long bytes) {
    closed++;
    closedBytes += bytes;
  }

  int planned() {
    return planned;
  }

  private double estimate() {
    return sourceDone == 0
        ? written
        : (double) written * Math.max(sourceBytes, sourceDone) / sourceDone;
  }

  private int multipleOfSlices(double count) {
    return slices * (int) Math.max(1, Math.ceil(count / slices));
  }
}
