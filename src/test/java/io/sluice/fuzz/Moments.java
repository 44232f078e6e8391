package io.sluice.fuzz;

import static java.util.Objects.requireNonNullElse;

import io.sluice.schema.ValueSettings;
import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.Instant;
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
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Whatever loads is a real date or time in the plain form. Where java.time knows the spelling, it
 * is the one that java.time reads, and ISO 8601 is refused only if the column would lose something.
 */
public final class Moments {
  private static final ValueSettings PARIS =
      Fitting.settings(Map.of("zone", "Europe/Paris", "dateFormat", "dd/MM/yyyy"));
  private static final List<DateTimeFormatter> KNOWN =
      Stream.of(
              "",
              "uuuu-M-d",
              "uuuu/M/d",
              "uuuuMMdd",
              "d/M/uuuu",
              "d MMM uuuu",
              "d-MMM-uuuu",
              "MMMM d, uuuu")
          .flatMap(date ->
              Stream.of(
                  formatter(date, "[['T'][' ']H:mm[:ss", "][' '][XXX][X]]"),
                  formatter(date, "[' ']h:mm[:ss", "][' ']a")))
          .toList();
  private static final Pattern ISO_SHAPE =
      Pattern.compile(
          "(\\d{4}-\\d\\d-\\d\\d($|[T ](?=.)))?(\\d\\d:\\d\\d(:\\d\\d(\\.\\d{1,9})?)?(Z|[-+](0\\d|1[0-3]):\\d\\d)?)?");
  private static final String DATE = "(?!0000)\\d{4}-\\d\\d-\\d\\d";
  private static final String TIME = "\\d\\d:\\d\\d:\\d\\d(\\.\\d{1,6})?";
  private static final String OFFSET = "[-+]\\d\\d(:\\d\\d)?";

  private enum Type {
    DATE(Moments.DATE),
    TIME(Moments.TIME),
    TIMETZ(Moments.TIME + OFFSET),
    TIMESTAMP(Moments.DATE + " " + Moments.TIME),
    TIMESTAMPTZ(Moments.DATE + " " + Moments.TIME + OFFSET);

    private final Pattern plain;

    Type(String plain) {
      this.plain = Pattern.compile(plain);
    }
  }

  private Moments() {}

  public static void fuzzerTestOneInput(byte[] input) {
    Fitting fitting = new Fitting(input);
    Map<String, Optional<Reading>> readings = new HashMap<>();
    for (ValueSettings settings : List.of(ValueSettings.DEFAULTS, PARIS)) {
      for (Type type : Type.values()) {
        fitting.check(
            type.name(),
            settings,
            (text, result) -> {
              Optional<Reading> known = readings.computeIfAbsent(text, Moments::read);
              Optional<Object> meant =
                  known.flatMap(reading -> reading.in(type, settings.zone().orElse(null)));
              boolean iso = ISO_SHAPE.matcher(text).matches();
              if (result.equals(Fitting.REFUSED)) {
                return !iso || meant.isEmpty();
              }
              Optional<Object> loaded = read(result).flatMap(reading -> reading.in(type, null));
              return type.plain.matcher(result).matches()
                  && loaded.isPresent()
                  && (loaded.equals(meant) || (known.isEmpty() && !iso));
            });
      }
    }
  }

  /** A part that the text lacks is null. */
  private record Reading(LocalDate date, LocalTime time, ZoneOffset offset) {
    /** The value in a column of this type; empty if something would be lost or guessed. */
    Optional<Object> in(Type type, ZoneId zone) {
      boolean clockOnly = type == Type.TIME || type == Type.TIMETZ;
      if (clockOnly != (date == null)
          || (time != null && time.toNanoOfDay() % 1000 != 0)
          || (date != null && !hasFourDigits(date))) {
        return Optional.empty();
      }
      boolean zoneless = offset == null || offset.getTotalSeconds() == 0;
      if (clockOnly) {
        return type == Type.TIME
            ? when(zoneless, time)
            : Optional.ofNullable(offset).map(time::atOffset);
      }
      LocalDateTime local = date.atTime(requireNonNullElse(time, LocalTime.MIDNIGHT));
      if (type == Type.TIMESTAMPTZ) {
        List<ZoneOffset> offsets =
            offset != null
                ? List.of(offset)
                : zone == null ? List.of() : zone.getRules().getValidOffsets(local);
        if (offsets.size() != 1) {
          return Optional.empty();
        }
        Instant instant = local.toInstant(offsets.getFirst());
        // An offset with seconds can only be written as UTC.
        return when(
            offsets.getFirst().getTotalSeconds() % 60 == 0
                || hasFourDigits(LocalDate.ofInstant(instant, ZoneOffset.UTC)),
            instant);
      }
      if (offset != null && zone != null) {
        local = LocalDateTime.ofInstant(local.toInstant(offset), zone);
      }
      return when(
          (zoneless || zone != null)
              && hasFourDigits(local.toLocalDate())
              && (type != Type.DATE || local.toLocalTime().equals(LocalTime.MIDNIGHT)),
          local);
    }
  }

  private static Optional<Reading> read(String text) {
    for (DateTimeFormatter format : KNOWN) {
      ParsePosition end = new ParsePosition(0);
      try {
        if (format.parseUnresolved(text, end) != null && end.getIndex() == text.length()) {
          TemporalAccessor parts = format.parse(text);
          return Optional.of(
              new Reading(
                  parts.query(TemporalQueries.localDate()),
                  parts.query(TemporalQueries.localTime()),
                  parts.query(TemporalQueries.offset())));
        }
      } catch (DateTimeException noSuchMoment) {
        // Another spelling may still fit.
      }
    }
    return Optional.empty();
  }

  private static DateTimeFormatter formatter(String date, String clock, String afterFraction) {
    return new DateTimeFormatterBuilder()
        .parseCaseInsensitive()
        .appendPattern(date + clock)
        .optionalStart()
        .appendFraction(ChronoField.NANO_OF_SECOND, 1, 9, true)
        .optionalEnd()
        .appendPattern(afterFraction)
        .toFormatter(Locale.ENGLISH)
        .withResolverStyle(ResolverStyle.STRICT);
  }

  private static boolean hasFourDigits(LocalDate date) {
    return date.getYear() >= 1 && date.getYear() <= 9999;
  }

  private static Optional<Object> when(boolean holds, Object value) {
    return holds ? Optional.of(value) : Optional.empty();
  }
}
