package io.sluice.source;

import io.sluice.model.SluiceException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import org.slf4j.LoggerFactory;

/**
 * A remote file's bytes. A lost connection is an outage, never an early end or an {@link
 * IOException}, either of which a reader would blame on the file.
 */
final class RemoteStream extends InputStream {
  private final Storage storage;
  private final Entry file;
  private final Runnable onFailure;
  private InputStream in;
  private long position;
  private long openedAt;

  RemoteStream(Storage storage, Entry file, long offset, Runnable onFailure) {
    position = offset;
    this.storage = storage;
    this.file = file;
    this.onFailure = onFailure;
    in = connect();
  }

  @Override
  public int read() {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
  }

  @Override
  public int read(byte[] buffer, int offset, int length) {
    while (true) {
      try {
        int count = in.read(buffer, offset, length);
        if (count < 0 && position < file.bytes()) {
          throw new EOFException("it ended after " + position + " of " + file.bytes() + " bytes");
        }
        position += Math.max(count, 0);
        return count;
      } catch (IOException e) {
        close();
        if (position >= file.bytes()) {
          in = InputStream.nullInputStream();
        } else if (position > openedAt) {
          // Servers drop a reader that pauses; a huge file would never get through from its start.
          in = connect();
        } else {
          onFailure.run();
          throw storage.failure("read", file.path(), e);
        }
      }
    }
  }

  private InputStream connect() {
    openedAt = position;
    try {
      return storage.open(file, position);
    } catch (SluiceException e) {
      onFailure.run();
      throw e;
    }
  }

  @Override
  public void close() {
    try {
      in.close();
    } catch (IOException e) {
      LoggerFactory.getLogger(RemoteStream.class)
          .debug("Cannot close {}", storage.url(file.path()), e);
    }
  }
}
