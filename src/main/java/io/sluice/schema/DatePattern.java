package io.sluice.schema;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads dates by a feed's date format: a pattern, or a count of time since a known day. */
final class DatePattern {
  private static final Pattern COUNT = Pattern.compile("-?\\d{1,15}(\\.\\d{1,20})?");
  private static final LocalDate SPREADSHEET_DAY_ZERO = LocalDate.of(1899, 12, 30);

  /** Spreadsheets count a 29 February 1900 that never was, and disagree about the days before. */
  private static final int FIRST_SURE_SPREADSHEET_DAY = 61;

  private final String format;
  private final Optional<Integer> firstYear;
  private final @Nullable DateTimeFormatter formatter;
  private final boolean shortYear;

  DatePattern(String format, Optional<Integer> firstYear) {
    this.format = format;
    this.firstYear = firstYear;
    // The strict resolver wants an era with y, and none with u.
    String pattern = format.replaceAll("y(?=([^']*'[^']*')*[^']*$)", "u");
    this.shortYear = pattern.matches("(.*[^u])?uu([^u].*)?");
    this.formatter =
        ValueSettings.countsTime(format)
            ? null
            : new DateTimeFormatterBuilder()
                .parseCaseInsensitive()
                .appendPattern(pattern)
                .toFormatter(Locale.ENGLISH)
                .withResolverStyle(ResolverStyle.STRICT);
  }

  static int fullYear(int twoDigits, int firstYear) {
    return firstYear + Math.floorMod(twoDigits - firstYear, 100);
  }

  @Nullable Misfit read(String text, Moment into) {
    try {
      return formatter == null ? counted(text, into) : formatted(formatter.parse(text), into);
    } catch (DateTimeException | ArithmeticException e) {
      return MomentReader.UNREADABLE;
    }
  }

  private @Nullable Misfit formatted(TemporalAccessor parsed, Moment into) {
    LocalDate date = parsed.query(TemporalQueries.localDate());
    LocalTime time = parsed.query(TemporalQueries.localTime());
    ZoneId zone = parsed.query(TemporalQueries.zone());
    // An hour that did not become a time, such as hh with no am or pm, must not be dropped.
    if (time == null
        && (date == null
            || parsed.isSupported(ChronoField.MINUTE_OF_HOUR)
            || parsed.isSupported(ChronoField.HOUR_OF_AMPM))) {
      return MomentReader.UNREADABLE;
    }
    if (date != null) {
      into.set(date);
      if (shortYear && firstYear.isEmpty()) {
        return MomentReader.NO_CENTURY;
      }
      into.year = shortYear ? fullYear(into.year % 100, firstYear.orElseThrow()) : into.year;
    }
    if (time != null) {
      into.set(time);
    }
    if (zone instanceof ZoneOffset offset) {
      into.set(offset);
    } else if (zone != null && (date == null || !into.placeIn(zone))) {
      return MomentReader.IMPOSSIBLE;
    }
    return null;
  }

  private @Nullable Misfit counted(String text, Moment into) {
    if (!COUNT.matcher(text).matches()) {
      return MomentReader.UNREADABLE;
    }
    BigDecimal count = new BigDecimal(text);
    if (format.equals(ValueSettings.SPREADSHEET)) {
      // A double holds a time of day to about a microsecond, and spreadsheets show milliseconds.
      long millis =
          count
              .multiply(BigDecimal.valueOf(86_400_000))
              .setScale(0, RoundingMode.HALF_UP)
              .longValueExact();
      into.set(SPREADSHEET_DAY_ZERO.atStartOfDay().plus(Duration.ofMillis(millis)));
      into.hasTime = count.scale() > 0;
      return count.longValue() < FIRST_SURE_SPREADSHEET_DAY ? MomentReader.IMPOSSIBLE : null;
    }
    BigDecimal seconds = format.equals(ValueSettings.EPOCH_MILLIS) ? count.movePointLeft(3) : count;
    BigDecimal whole = seconds.setScale(0, RoundingMode.FLOOR);
    into.set(
        LocalDateTime.ofEpochSecond(
            whole.longValueExact(),
            seconds.subtract(whole).movePointRight(9).intValue(),
            ZoneOffset.UTC));
    into.set(ZoneOffset.UTC);
    return null;
  }
}
