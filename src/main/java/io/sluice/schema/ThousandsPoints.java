package io.sluice.schema;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Finds numbers such as 2.500 that may mean 2500. Semicolons separate a file's fields mostly where
 * the comma is the decimal mark, and there the point groups thousands.
 */
public final class ThousandsPoints {
  private static final Pattern GROUPED = Pattern.compile("[-+]?[1-9]\\d{0,2}\\.\\d{3}");
  private static final Pattern POINTED = Pattern.compile("[-+]?\\d*\\.\\d+");
  private static final Misfit AMBIGUOUS =
      new Misfit(
          "ambiguous-number",
          "in a file with semicolons, this point may be a decimal point or may group thousands",
          "Set decimalComma to false if it is a decimal point; if not, set it to true, with numberPattern \"#,##0.##\".");

  private ThousandsPoints() {}

  /** Whether a value shows that its file uses the point for decimals. */
  public static boolean settles(String value) {
    return POINTED.matcher(value).matches() && !GROUPED.matcher(value).matches();
  }

  /** Refuses such numbers in a column, unless the feed or another of its values settles it. */
  public static void refuse(Cells cells, int column, ValueSettings settings, Findings findings) {
    if (settings.statedDecimalComma().isPresent() || !settings.numberPatterns().isEmpty()) {
      return;
    }
    List<Integer> doubtful = new ArrayList<>();
    for (int row = 0; row < cells.rows(); row++) {
      long cell = cells.trimmed(cells.get(row, column));
      if (Words.holds(
          cells.bytes(), Cells.start(cell), Cells.start(cell) + Cells.length(cell), '.')) {
        String value = cells.text(cell);
        if (GROUPED.matcher(value).matches()) {
          doubtful.add(row);
        } else if (value.indexOf(',') < 0) {
          // A decimal such as 0.5, or text or a date, whose column holds no numbers to misread.
          return;
        }
      }
    }
    doubtful.forEach(row -> findings.refuse(row, AMBIGUOUS));
  }
}
