package io.sluice;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Compares text with a file in the project. Run with {@code -Dsluice.golden=write} to renew it. */
public final class Golden {
  private Golden() {}

  public static void assertSame(String file, String text) throws IOException {
    Path path = Path.of(file);
    if ("write".equals(System.getProperty("sluice.golden"))) {
      Files.createDirectories(path.getParent());
      Files.writeString(path, text);
    }
    assertThat(text)
        .as("%s; if the change is meant, run with -Dsluice.golden=write", file)
        .isEqualTo(Files.readString(path));
  }
}
