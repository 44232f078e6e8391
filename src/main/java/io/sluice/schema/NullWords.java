package io.sluice.schema;

import java.util.Locale;
import java.util.Set;

/** The words that mean NULL wherever a number, a date or a boolean is expected. */
public final class NullWords {
  private static final Set<String> WORDS = Set.of("NA", "N/A", "#N/A", "NULL", "\\N");
  private static final int LONGEST = 4;

  private NullWords() {}

  public static boolean includes(String value) {
    return value.length() <= LONGEST && WORDS.contains(value.toUpperCase(Locale.ROOT));
  }

  static boolean includes(Cells cells, long cell) {
    int first = cells.bytes()[Cells.start(cell)];
    return Cells.length(cell) <= LONGEST
        && ((first | 0x20) == 'n' || first == '#' || first == '\\')
        && includes(cells.text(cell));
  }
}
