package io.sluice.format;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Makes files that only their owner can read. Whoever asks for one deletes it. */
public final class Scratch {
  private Scratch() {}

  public static Path newFile(Path folder, String suffix) throws IOException {
    Files.createDirectories(folder);
    return Files.createTempFile(folder, "sluice-", suffix);
  }

  /** Deletes a file if it can: failing to tidy up must not fail a load. */
  public static void delete(Path file) {
    var _ = file.toFile().delete();
  }
}
