package io.sluice.schema;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Looks at eight bytes at a time. A test's answer is the top bit of each byte. */
public final class Words {
  public static final long ONES = 0x0101010101010101L;
  public static final long LOW_BITS = 0x7F7F7F7F7F7F7F7FL;
  public static final long TOP_BITS = 0x8080808080808080L;

  /** Buffers have this much room after their content, so that reads need no care at the end. */
  public static final int SLACK = 128;

  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private Words() {}

  public static long get(byte[] bytes, int at) {
    return (long) LONGS.get(bytes, at);
  }

  public static void put(byte[] bytes, int at, long word) {
    LONGS.set(bytes, at, word);
  }

  /** The bytes that are zero. */
  public static long zeros(long word) {
    return ~(((word & LOW_BITS) + LOW_BITS) | word) & TOP_BITS;
  }

  /** The bytes that are above nine. */
  static long aboveNine(long word) {
    return (((word & LOW_BITS) + 0x76 * ONES) | word) & TOP_BITS;
  }

  /** A test's eight answers as the bits of one byte. */
  public static long gathered(long topBits) {
    return (topBits * 0x0002040810204081L) >>> 56;
  }

  /**
   * The top bit is clear in each ASCII byte that equals the needle's; {@code low} has no top bits.
   */
  public static long differs(long low, long needle) {
    return (low ^ needle) + LOW_BITS;
  }

  /** The top bit is clear in each byte up to CR; {@code low} has no top bits. */
  public static long aboveCarriageReturn(long low) {
    return low + (0x80 - '\r' - 1) * ONES;
  }

  /** Keeps the first 1 to 8 bytes. */
  public static long first(long word, int count) {
    return word & (-1L >>> (Long.SIZE - count * Byte.SIZE));
  }

  /** Whether the range holds this byte. */
  public static boolean holds(byte[] bytes, int from, int to, char wanted) {
    for (int at = from; at < to; at += Long.BYTES) {
      long found = zeros(get(bytes, at) ^ (wanted * ONES));
      if (found != 0) {
        return at + Long.numberOfTrailingZeros(found) / Byte.SIZE < to;
      }
    }
    return false;
  }

  /** Whether no byte of the range has its top bit set. */
  public static boolean isAscii(byte[] bytes, int from, int to) {
    for (int at = from; at < to; at += Long.BYTES) {
      long found = get(bytes, at) & TOP_BITS;
      if (found != 0) {
        return at + Long.numberOfTrailingZeros(found) / Byte.SIZE >= to;
      }
    }
    return true;
  }
}
