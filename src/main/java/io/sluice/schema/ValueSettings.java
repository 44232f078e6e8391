package io.sluice.schema;

import io.sluice.settings.Form;
import io.sluice.settings.Section;
import java.text.DecimalFormat;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** How a feed, or one of its columns, spells values, and what may be done to those that misfit. */
public record ValueSettings(
    Optional<String> dateFormat,
    Optional<Integer> firstYear,
    Optional<ZoneId> zone,
    Optional<Boolean> statedDecimalComma,
    List<String> numberPatterns,
    List<String> nulls,
    boolean emptyIsNull,
    boolean trim,
    boolean cut,
    boolean round,
    boolean removeNul) {
  public static final ValueSettings DEFAULTS =
      new ValueSettings(
          Optional.empty(),
          Optional.empty(),
          Optional.empty(),
          Optional.empty(),
          List.of(),
          List.of(),
          true,
          false,
          false,
          false,
          false);

  static final String EPOCH_SECONDS = "epoch-seconds";
  static final String EPOCH_MILLIS = "epoch-millis";
  static final String SPREADSHEET = "spreadsheet";

  public boolean decimalComma() {
    return statedDecimalComma.orElse(false);
  }

  /** Reads a section's value settings; those that it leaves out come from {@code base}. */
  public static ValueSettings read(Section section, ValueSettings base) {
    return new ValueSettings(
        section
            .optional(
                "dateFormat",
                Form.parsed(ValueSettings::dateFormat),
                "How dates are written: a pattern such as dd/MM/yyyy, or epoch-seconds, epoch-millis or spreadsheet.")
            .or(base::dateFormat),
        section
            .optional(
                "firstYear",
                Form.whole(1, 9900),
                "The earliest year that a two-digit year can mean; with 1950, 49 is 2049.")
            .or(base::firstYear),
        section
            .optional(
                "zone",
                Form.parsed(ValueSettings::zone),
                "The time zone of timestamps that have no offset, such as UTC or Europe/Paris.")
            .or(base::zone),
        section
            .optional(
                "decimalComma",
                Form.FLAG,
                "`true` reads 12,5 as twelve and a half; `false` says that 2.500 in a file with semicolons is two and a half.")
            .or(base::statedDecimalComma),
        section.get(
            "numberPattern",
            Form.parsed(ValueSettings::numberPattern).list(),
            base.numberPatterns,
            "Patterns for decorated numbers, such as \"$#,##0.00;($#,##0.00)\" or \"0.00%\"."),
        section.get(
            "nulls", Form.TEXT.list(), base.nulls, "Words that mean NULL, in text columns too."),
        section.get(
            "emptyIsNull",
            Form.FLAG,
            base.emptyIsNull,
            "Loads an empty cell of delimited text as NULL; if false, text columns get empty text."),
        section.get(
            "trim",
            Form.FLAG,
            base.trim,
            "Removes the spaces around text, and counts each such value."),
        section.get(
            "cut",
            Form.FLAG,
            base.cut,
            "Cuts text that is too long for its column, and counts each such value."),
        section.get(
            "round",
            Form.FLAG,
            base.round,
            "Rounds numbers and drops the part of a time that the column cannot hold, and counts each such value."),
        section.get(
            "removeNul",
            Form.FLAG,
            base.removeNul,
            "Removes NUL characters from values, and counts each such value."));
  }

  static boolean countsTime(String dateFormat) {
    return dateFormat.equals(EPOCH_SECONDS)
        || dateFormat.equals(EPOCH_MILLIS)
        || dateFormat.equals(SPREADSHEET);
  }

  private static String dateFormat(String pattern) {
    if (countsTime(pattern)) {
      return pattern;
    }
    String letters = pattern.replaceAll("'[^']*'", "");
    boolean hasDate = letters.matches(".*[yu].*") && letters.contains("M") && letters.contains("d");
    if (letters.matches(".*[YD].*") || !(hasDate || letters.matches("[^yuMd]*[Hh][^yuMd]*"))) {
      throw new IllegalArgumentException(
          "expected a pattern such as dd/MM/yyyy HH:mm:ss (y year, M month, d day, m minute), epoch-seconds, epoch-millis or spreadsheet");
    }
    var _ = DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH);
    return pattern;
  }

  private static String numberPattern(String pattern) {
    if (!pattern.contains("0") && !pattern.contains("#")) {
      throw new IllegalArgumentException("expected a pattern such as \"#,##0.00\", in quotes");
    }
    var _ = new DecimalFormat(pattern);
    return pattern;
  }

  private static ZoneId zone(String name) {
    try {
      return ZoneId.of(name);
    } catch (DateTimeException e) {
      throw new IllegalArgumentException("expected a zone such as UTC or Europe/Paris", e);
    }
  }
}
