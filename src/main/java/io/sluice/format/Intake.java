package io.sluice.format;

import io.sluice.model.SourceFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.security.MessageDigest;
import java.util.List;

/**
 * The bytes of a source file, counted and hashed as they pass. A failure of the source comes out as
 * {@link UncheckedIOException}, so a checked one from a decoder above means a damaged file.
 */
public final class Intake extends InputStream {
  private final SourceFile file;
  private final InputStream source;
  private final List<MessageDigest> digests;
  private long count;
  private boolean ended;

  public Intake(SourceFile file, List<MessageDigest> digests) throws IOException {
    this.file = file;
    this.source = file.open();
    this.digests = digests;
  }

  public SourceFile file() {
    return file;
  }

  public long count() {
    return count;
  }

  @Override
  public int read() {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }

  @Override
  public int read(byte[] into, int at, int length) {
    try {
      int read = ended ? -1 : source.read(into, at, length);
      ended = read < 0;
      if (read > 0) {
        count += read;
        for (MessageDigest digest : digests) {
          digest.update(into, at, read);
        }
      }
      return read;
    } catch (IOException e) {
      throw new UncheckedIOException(file.name() + ": " + e.getMessage(), e);
    }
  }

  /** Reads what the format left unread, so that the digests cover the whole file. */
  public void finishDigests() {
    if (!ended && !digests.isEmpty()) {
      byte[] rest = new byte[64 * 1024];
      while (!ended) {
        var _ = read(rest, 0, rest.length);
      }
    }
  }

  /** Does nothing: decoders close what they read from, but the digests may need the rest. */
  @Override
  public void close() {}

  /** Closes the source. */
  public void release() throws IOException {
    source.close();
  }
}
