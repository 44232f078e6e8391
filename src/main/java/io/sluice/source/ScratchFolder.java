package io.sluice.source;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.file.PathUtils;

/** A temporary folder that only Sluice's user can enter. */
final class ScratchFolder implements Closeable {
  private final Path path;

  ScratchFolder(Path scratch) throws IOException {
    path = Files.createTempDirectory(Files.createDirectories(scratch), "source-");
  }

  Path path() {
    return path;
  }

  @Override
  public void close() throws IOException {
    PathUtils.deleteDirectory(path);
  }
}
