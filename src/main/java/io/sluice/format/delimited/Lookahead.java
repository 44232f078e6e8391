package io.sluice.format.delimited;

import io.sluice.format.Block;
import io.sluice.format.Buffers;
import io.sluice.schema.Words;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/** The part of a stream that is read but not yet handed on. It starts at the buffer's start. */
final class Lookahead {
  private final InputStream stream;
  private byte[] bytes = Buffers.take(Block.BYTES);
  private int size;
  private boolean ended;

  Lookahead(InputStream stream) {
    this.stream = stream;
  }

  /** Reads until this many bytes are held. At the stream's end, the last line gets a line end. */
  void fill(int wanted) throws IOException {
    if (ended || size >= wanted) {
      return;
    }
    if (wanted + Words.SLACK > bytes.length) {
      bytes = Arrays.copyOf(bytes, wanted + Words.SLACK);
    }
    size += stream.readNBytes(bytes, size, wanted - size);
    ended = size < wanted;
    if (ended && size > 0 && bytes[size - 1] != '\n' && bytes[size - 1] != '\r') {
      bytes[size++] = '\n';
    }
    bytes[size] = 0;
  }

  /** Hands on the buffer, whose first {@code count} bytes are no longer held here. */
  byte[] take(int count) {
    byte[] taken = bytes;
    size -= count;
    bytes = Buffers.take(size);
    System.arraycopy(taken, count, bytes, 0, size);
    bytes[size] = 0;
    return taken;
  }

  void release() {
    Buffers.give(bytes);
    bytes = new byte[0];
  }

  byte[] bytes() {
    return bytes;
  }

  int size() {
    return size;
  }

  boolean ended() {
    return ended;
  }
}
