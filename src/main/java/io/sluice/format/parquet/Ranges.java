package io.sluice.format.parquet;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/** A file that can be read at any position, wherever it lies. */
public interface Ranges {
  /** Exactly {@code length} bytes, all of which are within the file. */
  byte[] read(long offset, int length) throws IOException;

  static Ranges of(FileChannel file) {
    return (offset, length) -> {
      ByteBuffer bytes = ByteBuffer.allocate(length);
      while (bytes.hasRemaining()) {
        if (file.read(bytes, offset + bytes.position()) < 0) {
          throw new EOFException("the file shrank while it was being read");
        }
      }
      return bytes.array();
    };
  }
}
