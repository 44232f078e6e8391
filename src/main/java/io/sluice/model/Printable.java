package io.sluice.model;

/** Keeps a sender's text from breaking a line or steering a terminal. */
public final class Printable {
  private Printable() {}

  public static String of(String text) {
    StringBuilder shown = new StringBuilder();
    text.codePoints()
        .forEach(c -> {
          if (c == '\n') {
            shown.append("\\n");
          } else if (Character.isISOControl(c)) {
            shown.append("\\u%04x".formatted(c));
          } else {
            shown.appendCodePoint(c);
          }
        });
    return shown.toString();
  }
}
