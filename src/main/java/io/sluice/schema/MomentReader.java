package io.sluice.schema;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.time.Month;
import org.jspecify.annotations.Nullable;

/**
 * Reads the spellings of dates and times that mean only one thing. The feed's date format adds the
 * order of day and month; what this still cannot read goes to {@link DatePattern}.
 */
final class MomentReader {
  static final Misfit UNREADABLE =
      new Misfit(
          "not-a-date",
          "the value is not a date or time in a known spelling",
          "Correct it, or set dateFormat, such as dd/MM/yyyy HH:mm.");
  static final Misfit IMPOSSIBLE =
      new Misfit(
          "not-a-date",
          "there is no such date or time",
          "Correct the value, or list it under nulls.");
  static final Misfit NO_CENTURY =
      new Misfit(
          "ambiguous-date",
          "the year has two digits, so its century is unknown",
          "Set dateFormat, such as dd/MM/yy, and firstYear, such as 1950.");
  private static final Misfit NO_ORDER =
      new Misfit(
          "ambiguous-date",
          "dates written this way may have the day or the month first",
          "Set dateFormat to dd/MM/yyyy or MM/dd/yyyy.");
  private static final int NAME = -1;

  final Moment moment = new Moment();
  private final ValueSettings settings;
  private final String order;
  private final int[] values = new int[3];
  private final int[] lengths = new int[3];
  private @Nullable DatePattern pattern;
  private byte[] bytes = new byte[0];
  private int at;
  private int end;
  private int length;

  MomentReader(ValueSettings settings) {
    this.settings = settings;
    this.order = orderOf(settings);
  }

  /** Such as dMy, or empty if the feed does not say. */
  static String orderOf(ValueSettings settings) {
    String format = settings.dateFormat().orElse("");
    StringBuilder order = new StringBuilder();
    boolean quoted = false;
    for (int i = 0; i < format.length() && !ValueSettings.countsTime(format); i++) {
      char letter = format.charAt(i) == 'u' ? 'y' : format.charAt(i);
      quoted ^= letter == '\'';
      if (!quoted && "yMd".indexOf(letter) >= 0 && order.indexOf(String.valueOf(letter)) < 0) {
        order.append(letter);
      }
    }
    return order.toString();
  }

  /** Reads a value with no spaces around it into {@link #moment}, or says why it cannot. */
  @Nullable Misfit read(Cells cells, long cell) {
    bytes = cells.bytes();
    at = Cells.start(cell);
    end = at + Cells.length(cell);
    moment.clear();
    Misfit misfit = spelledOut();
    if (misfit != null && settings.dateFormat().isPresent()) {
      if (pattern == null) {
        pattern = new DatePattern(settings.dateFormat().get(), settings.firstYear());
      }
      moment.clear();
      Misfit byPattern = pattern.read(cells.text(cell), moment);
      misfit = UNREADABLE.equals(byPattern) ? misfit : byPattern;
    }
    return misfit == null && !moment.exists() ? IMPOSSIBLE : misfit;
  }

  private @Nullable Misfit spelledOut() {
    boolean timeOnly = end - at > 3 && (bytes[at + 1] == ':' || bytes[at + 2] == ':');
    if (timeOnly) {
      return time() ? null : UNREADABLE;
    }
    Misfit misfit = date();
    if (misfit == null && at < end) {
      skip(',');
      return (skip('T') || skip(' ')) && time() ? null : UNREADABLE;
    }
    return misfit;
  }

  private @Nullable Misfit date() {
    int divider = 0;
    for (int part = 0; part < 3; part++) {
      values[part] = at < end && bytes[at] >= 'A' ? monthName() : digits(8);
      lengths[part] = length;
      if (part == 0
          && length == 8
          && settings.dateFormat().isEmpty()
          && values[0] / 1_000_000 >= 19
          && values[0] / 1_000_000 <= 21) {
        return set(values[0] / 10_000, values[0] / 100 % 100, values[0] % 100);
      }
      if (length == 0 || length == 3 || length > 4) {
        return UNREADABLE;
      }
      if (part < 2) {
        boolean named = lengths[0] == NAME || lengths[part] == NAME;
        int next = at < end ? bytes[at++] : 0;
        if (named
            ? "-/., ".indexOf(next) < 0
            : part == 0 ? "-/. ".indexOf(next) < 0 : next != divider || next == ' ') {
          return UNREADABLE;
        }
        divider = next;
        skip(' ');
      }
    }
    return arrange(divider);
  }

  private @Nullable Misfit arrange(int divider) {
    boolean yearFirst = lengths[0] == 4;
    String layout = order;
    if (yearFirst && !order.startsWith("y")) {
      // 2024.1.5 is more often a version than a date.
      layout = divider == '.' && (lengths[1] == 1 || lengths[2] == 1) ? "" : "yMd";
    } else if (lengths[0] == NAME) {
      layout = "Mdy";
    } else if (lengths[1] == NAME && !yearFirst && (lengths[2] == 4 || !order.startsWith("y"))) {
      layout = lengths[2] == 4 || !order.isEmpty() ? "dMy" : "";
    }
    if (layout.isEmpty()) {
      return yearFirst
          ? UNREADABLE
          : lengths[2] == 4 ? NO_ORDER : lengths[2] == 2 ? NO_CENTURY : UNREADABLE;
    }
    int year = layout.indexOf('y');
    int month = layout.indexOf('M');
    int day = layout.indexOf('d');
    if (lengths[year] < 2 || lengths[day] == NAME || lengths[day] > 2 || lengths[month] > 2) {
      return UNREADABLE;
    }
    if (lengths[year] == 4) {
      return set(values[year], values[month], values[day]);
    }
    return settings.firstYear().isEmpty()
        ? NO_CENTURY
        : set(
            DatePattern.fullYear(values[year], settings.firstYear().get()),
            values[month],
            values[day]);
  }

  private @Nullable Misfit set(int year, int month, int day) {
    moment.hasDate = true;
    moment.year = year;
    moment.month = month;
    moment.day = day;
    return moment.exists() ? null : IMPOSSIBLE;
  }

  private int monthName() {
    int start = at;
    while (at < end && bytes[at] >= 'A') {
      at++;
    }
    String word = new String(bytes, start, at - start, US_ASCII);
    for (int month = 1; month <= 12; month++) {
      String name = Month.of(month).name();
      boolean usual =
          word.length() == 3 || word.length() == name.length() || word.equalsIgnoreCase("sept");
      if (usual && name.regionMatches(true, 0, word, 0, word.length())) {
        length = NAME;
        return month;
      }
    }
    length = 0;
    return 0;
  }

  private boolean time() {
    moment.hasTime = true;
    moment.hour = digits(2);
    if (length == 0 || !skip(':')) {
      return false;
    }
    moment.minute = digits(2);
    if (length == 2 && skip(':')) {
      moment.second = digits(2);
      if (length == 2 && (skip('.') || skip(','))) {
        return fraction() && afterClock();
      }
    }
    return length == 2 && afterClock();
  }

  private boolean fraction() {
    moment.micros = digits(6);
    int places = length;
    for (int place = places; place < 6; place++) {
      moment.micros *= 10;
    }
    moment.tooFine = digits(9) != 0;
    return places > 0;
  }

  private boolean afterClock() {
    if (at == end) {
      return true;
    }
    skip(' ');
    boolean morning = skip("am");
    if (morning || skip("pm")) {
      if (moment.hour < 1 || moment.hour > 12) {
        return false;
      }
      moment.hour = moment.hour % 12 + (morning ? 0 : 12);
      skip(' ');
    }
    moment.hasOffset = skip('Z') || skip("utc") || skip("gmt");
    boolean behind = skip('-');
    if (behind || skip('+')) {
      int hours = digits(2);
      boolean hasMinutes = length == 2 && (skip(':') || at < end);
      int minutes = hasMinutes ? digits(2) : 0;
      moment.hasOffset = true;
      moment.offsetSeconds = (behind ? -60 : 60) * (60 * hours + minutes);
      return length == 2 && hours <= 14 && minutes < 60 && at == end;
    }
    return at == end;
  }

  /** Reads up to so many digits, and leaves their number in {@link #length}. */
  private int digits(int most) {
    int value = 0;
    int start = at;
    int limit = Math.min(end, start + most);
    int next = start;
    while (next < limit && bytes[next] >= '0' && bytes[next] <= '9') {
      value = 10 * value + bytes[next++] - '0';
    }
    at = next;
    length = next - start;
    return value;
  }

  private boolean skip(char expected) {
    boolean found = at < end && bytes[at] == expected;
    at += found ? 1 : 0;
    return found;
  }

  private boolean skip(String lowerCase) {
    for (int i = 0; i < lowerCase.length(); i++) {
      if (at + i >= end || (bytes[at + i] | 0x20) != lowerCase.charAt(i)) {
        return false;
      }
    }
    at += lowerCase.length();
    return true;
  }
}
