package io.sluice.schema;

import io.sluice.schema.ColumnType.Kind;
import io.sluice.schema.Findings.Change;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** Decides whether a date or time means the same in a column of a given type. */
final class MomentFit {
  private static final Misfit NO_DATE =
      new Misfit("not-a-date", "the value has a time but no date", "Load it into a TIME column.");
  private static final Misfit NOT_A_TIME =
      new Misfit(
          "not-a-time",
          "the value has a date, which a time column would lose",
          "Load it into a DATE or TIMESTAMP column.");
  private static final Misfit NO_ZONE =
      new Misfit(
          "no-zone",
          "the value has no offset, but the column holds instants",
          "Set zone to the zone that the sender means, such as UTC.");
  private static final Misfit ZONE_LOST =
      new Misfit(
          "zone-lost",
          "the value has an offset, which Redshift would ignore in this column",
          "Use a type with a time zone, or for a timestamp set zone to the one that the column is kept in.");
  private static final Misfit CLOCK_CHANGE =
      new Misfit(
          "ambiguous-time",
          "the zone's clocks skip or repeat this time",
          "Send it with its offset, or set zone to a fixed offset.");
  private static final Misfit TIME_LOST =
      new Misfit(
          "time-lost",
          "the value has a time of day, which DATE would lose",
          "Use a TIMESTAMP column, or set round.");
  private static final Misfit TOO_FINE =
      new Misfit(
          "too-many-decimals",
          "the time is finer than the microseconds that Redshift holds",
          "Set round to drop the rest.");

  private MomentFit() {}

  /** Moves the moment to the column's zone if it must, and says what would be lost. */
  static @Nullable Misfit adjust(
      Moment moment, Kind kind, ValueSettings settings, Findings findings) {
    boolean clockOnly = kind == Kind.TIME || kind == Kind.TIMETZ;
    if (moment.hasDate == clockOnly) {
      return clockOnly ? NOT_A_TIME : NO_DATE;
    }
    Misfit misfit = zone(moment, kind, clockOnly ? null : settings.zone().orElse(null));
    if (misfit != null || !moment.exists()) {
      return misfit != null ? misfit : MomentReader.IMPOSSIBLE;
    }
    if (kind == Kind.DATE ? !moment.isMidnight() : moment.tooFine) {
      if (!settings.round()) {
        return kind == Kind.DATE ? TIME_LOST : TOO_FINE;
      }
      findings.count(Change.ROUNDED, 1);
    }
    return null;
  }

  private static @Nullable Misfit zone(Moment moment, Kind kind, @Nullable ZoneId zone) {
    if (kind == Kind.TIMESTAMPTZ || kind == Kind.TIMETZ) {
      return moment.hasOffset
          ? null
          : zone == null ? NO_ZONE : moment.placeIn(zone) ? null : CLOCK_CHANGE;
    }
    if (moment.hasOffset && zone != null) {
      moment.moveTo(zone);
      return null;
    }
    return moment.offsetSeconds == 0 ? null : ZONE_LOST;
  }
}
