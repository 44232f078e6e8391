package io.sluice.source;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The name of a marker or control file, made from the name of the delivery that it goes with. */
public record Companion(String before, From from, String after) {
  private static final Pattern TEMPLATE = Pattern.compile("([^{}]*)\\{(name|stem)}([^{}]*)");
  private static final Pattern EXTENSION =
      Pattern.compile("(?i)\\.[^.]*(\\.(gz|zst|bz2|xz|zip))?$");

  public enum From {
    NAME,
    /** The name without its extension; {@code .csv.gz} counts as one. */
    STEM,
    /** Nothing: the companion has a fixed name inside a group's folder. */
    GROUP
  }

  static Companion parse(String text) {
    String full = text.startsWith(".") && !text.contains("{") ? "{name}" + text : text;
    Matcher template = TEMPLATE.matcher(plainName(full));
    if (!template.matches() || (template.group(1) + template.group(3)).isEmpty()) {
      throw new IllegalArgumentException(
          "expected a name such as \"{name}.done\" or \"{stem}.ctl\"");
    }
    return new Companion(
        template.group(1),
        template.group(2).equals("name") ? From.NAME : From.STEM,
        template.group(3));
  }

  static Companion ofGroup(String text) {
    if (text.contains("{")) {
      throw new IllegalArgumentException(
          "with ready.groupMarker, expected a plain name such as totals.ctl");
    }
    return new Companion("", From.GROUP, plainName(text));
  }

  static String plainName(String text) {
    if (text.isBlank() || text.startsWith(".") || text.contains("/")) {
      throw new IllegalArgumentException("expected a file name with no folder that is not hidden");
    }
    return text;
  }

  /** The companion's path for a delivery of this name. */
  String of(String delivery) {
    String name = Names.last(delivery);
    return switch (from) {
      case NAME -> Names.child(Names.parent(delivery), before + name + after);
      case STEM ->
          Names.child(
              Names.parent(delivery), before + EXTENSION.matcher(name).replaceFirst("") + after);
      case GROUP -> Names.child(delivery, after);
    };
  }

  boolean matches(String path) {
    String name = Names.last(path);
    return from == From.GROUP
        ? name.equals(after)
        : name.startsWith(before) && name.endsWith(after);
  }
}
