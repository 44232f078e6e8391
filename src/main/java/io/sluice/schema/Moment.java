package io.sluice.schema;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.Year;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.List;

/** A date, a time or both, as the last reading left them. */
final class Moment {
  boolean hasDate;
  boolean hasTime;
  boolean hasOffset;
  int year;
  int month;
  int day;
  int hour;
  int minute;
  int second;
  int micros;
  int offsetSeconds;

  /** It has digits beyond the microsecond, which Redshift does not hold. */
  boolean tooFine;

  void clear() {
    hasDate = false;
    hasTime = false;
    hasOffset = false;
    tooFine = false;
    hour = 0;
    minute = 0;
    second = 0;
    micros = 0;
    offsetSeconds = 0;
  }

  void set(LocalDate date) {
    hasDate = true;
    year = date.getYear();
    month = date.getMonthValue();
    day = date.getDayOfMonth();
  }

  void set(LocalTime time) {
    hasTime = true;
    hour = time.getHour();
    minute = time.getMinute();
    second = time.getSecond();
    micros = time.getNano() / 1000;
    tooFine |= time.getNano() % 1000 != 0;
  }

  void set(ZoneOffset offset) {
    hasOffset = true;
    offsetSeconds = offset.getTotalSeconds();
  }

  void set(LocalDateTime local) {
    set(local.toLocalDate());
    set(local.toLocalTime());
  }

  boolean exists() {
    boolean date =
        year >= 1
            && year <= 9999
            && month >= 1
            && month <= 12
            && day >= 1
            && day <= Month.of(month).length(Year.isLeap(year));
    return (date || !hasDate) && hour < 24 && minute < 60 && second < 60;
  }

  boolean isMidnight() {
    return (hour | minute | second | micros) == 0 && !tooFine;
  }

  /** Gives it the zone's offset; false if the zone's clocks skip or repeat this time. */
  boolean placeIn(ZoneId zone) {
    List<ZoneOffset> offsets = zone.getRules().getValidOffsets(local());
    if (offsets.size() != 1) {
      return false;
    }
    set(offsets.getFirst());
    if (offsetSeconds % 60 != 0) {
      moveTo(ZoneOffset.UTC);
    }
    return true;
  }

  /** Makes it the same instant on the zone's clocks. */
  void moveTo(ZoneId zone) {
    ZonedDateTime there =
        local().atOffset(ZoneOffset.ofTotalSeconds(offsetSeconds)).atZoneSameInstant(zone);
    set(there.toLocalDateTime());
    set(there.getOffset());
  }

  private LocalDateTime local() {
    return LocalDateTime.of(year, month, day, hour, minute, second, micros * 1000);
  }

  /** Writes it as a value of one of the date and time types. */
  Spelled write(Spelled out, ColumnType.Kind kind) {
    out.clear();
    if (hasDate) {
      out.twoDigits(year / 100)
          .twoDigits(year % 100)
          .add('-')
          .twoDigits(month)
          .add('-')
          .twoDigits(day);
      if (kind == ColumnType.Kind.DATE) {
        return out;
      }
      out.add(' ');
    }
    out.twoDigits(hour).add(':').twoDigits(minute).add(':').twoDigits(second);
    if (micros != 0) {
      out.add('.');
      for (int rest = micros; rest != 0; rest = rest % 100_000 * 10) {
        out.add('0' + rest / 100_000);
      }
    }
    if (kind == ColumnType.Kind.TIMESTAMPTZ || kind == ColumnType.Kind.TIMETZ) {
      int minutes = Math.abs(offsetSeconds) / 60;
      out.add(offsetSeconds < 0 ? '-' : '+').twoDigits(minutes / 60);
      if (minutes % 60 != 0) {
        out.add(':').twoDigits(minutes % 60);
      }
    }
    return out;
  }
}
