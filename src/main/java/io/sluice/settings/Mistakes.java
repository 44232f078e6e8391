package io.sluice.settings;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** Everything that is wrong with a configuration, one line each, starting with its place. */
public final class Mistakes extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient List<String> lines;

  public Mistakes(List<String> lines) {
    super(lines.stream().distinct().collect(joining("\n")));
    this.lines = lines.stream().distinct().toList();
  }

  public List<String> lines() {
    return lines;
  }
}
