package io.sluice.format.delimited;

import io.sluice.format.FormatSettings;

/**
 * The characters that give a delimited file its structure.
 *
 * @param quote or {@link #NONE}
 * @param escape or {@link #NONE}
 * @param spaced a space follows each delimiter and belongs to no value
 */
record Dialect(int delimiter, int quote, int escape, boolean spaced) {
  /** Equal to no byte. */
  static final int NONE = 256;

  static Dialect of(char delimiter, FormatSettings settings) {
    int quote = settings.quote().isPresent() ? settings.quote().get() : NONE;
    int escape = settings.escape().isPresent() ? settings.escape().get() : NONE;
    // A quote that escapes itself is the doubled quote, which is always understood.
    return new Dialect(delimiter, quote, escape == quote ? NONE : escape, false);
  }

  Dialect withSpaces() {
    return new Dialect(delimiter, quote, escape, true);
  }

  /** Whether a well-formed record of this dialect is one that COPY reads the same way. */
  boolean isPlain() {
    return delimiter == ',' && quote == '"' && !spaced;
  }

  String describe() {
    return switch (delimiter) {
      case ',' -> "comma";
      case ';' -> "semicolon";
      case '\t' -> "tab";
      case '|' -> "pipe";
      default -> "'" + (char) delimiter + "'";
    };
  }
}
