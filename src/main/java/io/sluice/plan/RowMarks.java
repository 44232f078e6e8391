package io.sluice.plan;

import java.util.BitSet;

/** Which rows of a block are rejected, and which are deletes. */
final class RowMarks {
  private final BitSet rejected = new BitSet();
  private final BitSet deleted = new BitSet();

  void reject(int row) {
    rejected.set(row);
  }

  void delete(int row) {
    deleted.set(row);
  }

  boolean isRejected(int row) {
    return rejected.get(row);
  }

  boolean isDeleted(int row) {
    return deleted.get(row);
  }

  int rejectedCount() {
    return rejected.cardinality();
  }

  /** The first rejected row from this one on, or -1. */
  int nextRejected(int from) {
    return rejected.nextSetBit(from);
  }
}
