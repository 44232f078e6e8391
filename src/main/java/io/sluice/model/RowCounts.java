package io.sluice.model;

/** Rows that were read, and those of them that were set aside. The rest are loaded. */
public record RowCounts(long read, long rejected) {
  public static final RowCounts NONE = new RowCounts(0, 0);

  public RowCounts {
    if (rejected < 0 || rejected > read) {
      throw new IllegalArgumentException(rejected + " of " + read + " rows cannot be rejected");
    }
  }

  public long loaded() {
    return read - rejected;
  }

  public RowCounts plus(RowCounts other) {
    return new RowCounts(read + other.read, rejected + other.rejected);
  }
}
