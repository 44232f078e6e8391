package io.sluice.format;

import io.sluice.schema.Words;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;

/** Block-sized buffers, used again so that reading a file allocates next to nothing. */
public final class Buffers {
  private static final int SIZE = Block.BYTES + Words.SLACK;
  private static final Queue<byte[]> IDLE = new ArrayBlockingQueue<>(32);

  private Buffers() {}

  /** A buffer with old content, and room for this many bytes and {@link Words#SLACK}. */
  public static byte[] take(int bytes) {
    byte[] idle = bytes <= Block.BYTES ? IDLE.poll() : null;
    return idle != null ? idle : new byte[Math.max(SIZE, bytes + Words.SLACK)];
  }

  public static void give(byte[] buffer) {
    if (buffer.length == SIZE) {
      IDLE.offer(buffer);
    }
  }
}
