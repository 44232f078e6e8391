package io.sluice.format;

import java.io.Closeable;
import java.io.IOException;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Cuts one file, or one entry of an archive, into blocks. One thread calls it, so it does as little
 * as it can. It is closed after its blocks are, which may be after the next entry was opened.
 */
public interface RecordReader extends Closeable {
  Layout layout();

  /**
   * The next block, or null at the end.
   *
   * @throws Refusal if the file cannot be read any further
   */
  @Nullable Block next() throws IOException;

  /** After the last block: the number of records that the file says it has. */
  default OptionalLong statedRows() {
    return OptionalLong.empty();
  }

  @Override
  default void close() throws IOException {}
}
