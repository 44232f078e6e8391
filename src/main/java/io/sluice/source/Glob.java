package io.sluice.source;

import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.Locale;
import java.util.regex.PatternSyntaxException;

/** A pattern for file names, or for paths if it has a slash. Letter case does not matter. */
public final class Glob {
  private final String text;
  private final PathMatcher matcher;

  Glob(String text) {
    this.text = text;
    try {
      matcher = FileSystems.getDefault().getPathMatcher("glob:" + text.toLowerCase(Locale.ROOT));
    } catch (PatternSyntaxException e) {
      throw new IllegalArgumentException("expected a glob such as *.csv: " + e.getDescription(), e);
    }
  }

  boolean matches(String path) {
    String lower = path.toLowerCase(Locale.ROOT);
    if (!text.contains("/")) {
      return matcher.matches(Path.of(Names.last(lower)));
    }
    // With a slash in front, **/*.csv also finds a file in the root.
    return matcher.matches(Path.of(lower)) || matcher.matches(Path.of("/" + lower));
  }

  @Override
  public String toString() {
    return text;
  }
}
