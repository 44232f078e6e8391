package io.sluice.format;

import io.sluice.format.delimited.DelimitedReader;
import java.io.IOException;
import java.nio.file.Path;

/** Turns a source file into its readers. */
public final class Formats {
  private Formats() {}

  /**
   * Opens a file, whose bytes come from {@code intake}.
   *
   * @param scratch the folder for a copy that a format needs to read at any position
   * @throws Refusal if the file is of no kind that can be loaded
   */
  public static Entries open(Intake intake, FormatSettings settings, Path scratch)
      throws IOException {
    Text text = Text.of(intake, settings.encoding());
    return Entries.of(DelimitedReader.open(intake.file().name(), text, settings));
  }
}
