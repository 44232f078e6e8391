package io.sluice.format.container;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * One stream in the stack from the source to a data file. It remembers how it ended, because
 * decoders wrap, replace and even swallow what the stream below them throws.
 */
class Layer extends InputStream {
  private static final int BUFFER_BYTES = 64 * 1024;

  private final InputStream in;
  private byte[] buffer = new byte[0];
  private int position;
  private int limit;
  private long bytesRead;
  private long allowedUntil = Long.MAX_VALUE;
  private boolean exhausted;
  private @Nullable Exception failure;

  /** Its reader has taken more than it was allowed. */
  static final class TooMuchAtOnce extends IOException {
    private static final long serialVersionUID = 1L;
  }

  Layer(InputStream in) {
    this.in = in;
  }

  /** The first bytes, a character each. They stay unread. */
  final String head() throws IOException {
    buffer = new byte[Packing.HEAD_BYTES];
    int read = 0;
    while (read >= 0 && limit < buffer.length) {
      read = fetch(buffer, limit, buffer.length - limit);
      limit += Math.max(read, 0);
    }
    return new String(buffer, 0, limit, ISO_8859_1);
  }

  @Override
  public final int read() throws IOException {
    return position < limit || refill() ? buffer[position++] & 0xff : -1;
  }

  @Override
  public final int read(byte[] into, int offset, int length) throws IOException {
    if (length == 0) {
      return 0;
    }
    if (position == limit && length >= BUFFER_BYTES) {
      int read = fetch(into, offset, length);
      exhausted = read < 0;
      return read;
    }
    if (position == limit && !refill()) {
      return -1;
    }
    int read = Math.min(length, limit - position);
    System.arraycopy(buffer, position, into, offset, read);
    position += read;
    return read;
  }

  private boolean refill() throws IOException {
    // A short file ends within its head, and needs no more room to say so.
    if (limit == buffer.length && buffer.length < BUFFER_BYTES) {
      buffer = new byte[BUFFER_BYTES];
    }
    position = 0;
    limit = 0;
    while (limit == 0) {
      int read = fetch(buffer, 0, buffer.length);
      if (read < 0) {
        exhausted = true;
        return false;
      }
      limit = read;
    }
    return true;
  }

  private int fetch(byte[] into, int offset, int length) throws IOException {
    rethrowFailure();
    if (bytesRead > allowedUntil) {
      throw new TooMuchAtOnce();
    }
    try {
      int read = decode(in, into, offset, length);
      bytesRead += Math.max(read, 0);
      return read;
    } catch (IOException | RuntimeException e) {
      failure = e;
      throw e;
    }
  }

  int decode(InputStream from, byte[] into, int offset, int length) throws IOException {
    return from.read(into, offset, length);
  }

  /** Bounds what a decoder may take, and so may hold in memory, before it next answers. */
  final void allow(long bytes) {
    allowedUntil = bytesRead + bytes;
  }

  /** Reads to the end, which is where checksums are compared. */
  final void drain() throws IOException {
    allowedUntil = Long.MAX_VALUE;
    position = limit;
    while (!exhausted && refill()) {
      position = limit;
    }
  }

  final void rethrowFailure() throws IOException {
    if (failure instanceof IOException e) {
      throw e;
    }
    if (failure instanceof RuntimeException e) {
      throw e;
    }
  }

  final long bytesRead() {
    return bytesRead;
  }

  /** Whether its reader has asked for more than there is. */
  final boolean exhausted() {
    return exhausted;
  }
}
