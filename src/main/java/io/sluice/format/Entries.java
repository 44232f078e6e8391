package io.sluice.format;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** The readers of one source file: one for a plain file, one for each entry of an archive. */
public interface Entries extends Closeable {
  /**
   * The next reader, or null at the end. It is asked for once the one before has given its last
   * block.
   *
   * @throws Refusal if the file cannot be read any further
   */
  @Nullable RecordReader next() throws IOException;

  /** Called after every reader is closed. */
  @Override
  default void close() throws IOException {}

  static Entries of(RecordReader only) {
    Queue<RecordReader> left = new ArrayDeque<>(List.of(only));
    return left::poll;
  }
}
