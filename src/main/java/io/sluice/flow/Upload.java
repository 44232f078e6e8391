package io.sluice.flow;

import java.io.File;
import java.nio.file.Path;

/** A scratch file on its way to S3: a part or a manifest. */
public final class Upload {
  private final Path file;
  private final Staged staged;

  Upload(Path file, Staged staged) {
    this.file = file;
    this.staged = staged;
  }

  public File file() {
    return file.toFile();
  }

  public String key() {
    return staged.object().url().key();
  }

  Staged staged() {
    return staged;
  }
}
