package io.sluice.format.delimited;

import io.sluice.schema.Words;

/** Finds the bytes that may mean something, 64 at a time: three chosen ones, and all up to CR. */
final class Marks {
  static final int WINDOW = Long.SIZE;

  private final long first;
  private final long second;
  private final long third;

  Marks(int first, int second, int third) {
    this.first = (first & 0x7F) * Words.ONES;
    this.second = (second & 0x7F) * Words.ONES;
    this.third = (third & 0x7F) * Words.ONES;
  }

  /** A bit for each mark among the 64 bytes from {@code at}. */
  long in(byte[] bytes, int at) {
    long marks = 0;
    for (int offset = 0; offset < WINDOW; offset += Long.BYTES) {
      long word = Words.get(bytes, at + offset);
      long low = word & Words.LOW_BITS;
      long ordinary =
          Words.differs(low, first)
              & Words.differs(low, second)
              & Words.differs(low, third)
              & Words.aboveCarriageReturn(low);
      marks |= Words.gathered(~(ordinary | word) & Words.TOP_BITS) << offset;
    }
    return marks;
  }
}
