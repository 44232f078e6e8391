package io.sluice.parts;

import java.nio.file.Path;
import java.util.List;

/** A finished, compressed part on scratch disk. Whoever takes it deletes the file. */
public record Part(int number, Path file, long bytes, long rows, List<Span> spans) {

  /** A run of this part's rows and the source lines that they came from, in the part's order. */
  public record Span(String deliveryId, String file, long firstLine, long lastLine, long rows) {}
}
