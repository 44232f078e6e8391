package io.sluice.model;

import java.util.List;

/**
 * What loads whole or not at all: one file, a marked group, or the files of one {@code load}.
 *
 * @param id unique, and the same on every attempt
 * @param attempt 1, and one more for each replay
 */
public record Delivery(
    String id, int attempt, String name, List<SourceFile> files, Control control) {
  public Delivery {
    files = List.copyOf(files);
    if (attempt < 1) {
      throw new IllegalArgumentException("delivery " + id + " has attempt " + attempt);
    }
  }

  public Delivery(String id, int attempt, String name, List<SourceFile> files) {
    this(id, attempt, name, files, new Control.None());
  }

  public long bytes() {
    return files.stream().mapToLong(SourceFile::bytes).sum();
  }
}
