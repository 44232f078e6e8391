package io.sluice.schema;

import java.math.BigDecimal;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.text.ParsePosition;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads decorated numbers, such as $1,200 or (45.00), by the feed's patterns. */
final class NumberPatterns {
  private static final Pattern SPACE_IN_DIGITS =
      Pattern.compile("(?<=\\d)[ '\\u00A0\\u202F\\u2019](?=\\d{3})");

  private final List<DecimalFormat> formats = new ArrayList<>();
  private final String grouping;
  private final Pattern badGrouping;

  NumberPatterns(ValueSettings settings) {
    DecimalFormatSymbols symbols = new DecimalFormatSymbols(Locale.ROOT);
    symbols.setDecimalSeparator(settings.decimalComma() ? ',' : '.');
    symbols.setGroupingSeparator(settings.decimalComma() ? '.' : ',');
    for (String pattern : settings.numberPatterns()) {
      DecimalFormat format = new DecimalFormat(pattern, symbols);
      format.setParseBigDecimal(true);
      formats.add(format);
    }
    grouping = String.valueOf(symbols.getGroupingSeparator());
    // DecimalFormat ignores where the separators stand, and would read 12,5 as 125.
    badGrouping =
        Pattern.compile(
            "(?<=\\d)[G](?!(\\d\\d[G])*\\d{3}(?!\\d))|(?<!\\d)0?[G]\\d|\\dE"
                .replace("G", grouping));
  }

  @Nullable BigDecimal read(String value) {
    String text = SPACE_IN_DIGITS.matcher(value).replaceAll(grouping).replace('\u00A0', ' ');
    if (text.length() > NumberReader.MAX_DIGITS || badGrouping.matcher(text).find()) {
      return null;
    }
    for (DecimalFormat format : formats) {
      ParsePosition position = new ParsePosition(0);
      if (format.parse(text, position) instanceof BigDecimal number
          && position.getIndex() == text.length()) {
        return number;
      }
    }
    return null;
  }
}
