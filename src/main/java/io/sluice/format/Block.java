package io.sluice.format;

import java.io.IOException;

/**
 * Some whole records that one worker parses while others parse the blocks around it. A block owns
 * its bytes, or can fetch them without its reader's stream.
 */
public interface Block extends AutoCloseable {
  /** The size to aim for. It keeps parts even and a block within a core's cache. */
  int BYTES = 256 * 1024;

  /**
   * Adds the next records to an empty {@code records}. A large block stops when {@link
   * Records#isFull}.
   *
   * @return whether more remain
   * @throws Refusal if the file cannot be read any further
   */
  boolean fill(Records records) throws IOException;

  /** The bytes that the block takes in its file, if they are not read from the file's stream. */
  default long storedBytes() {
    return 0;
  }

  /** The records in the block, if it has {@link #storedBytes}. */
  default long storedRows() {
    return 0;
  }

  /** Called once, whether or not the block was parsed. */
  @Override
  default void close() {}
}
