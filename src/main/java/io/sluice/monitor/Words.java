package io.sluice.monitor;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;

/** Numbers and times as a person reads them at a glance. */
final class Words {
  private static final List<String> SIZES = List.of("KB", "MB", "GB", "TB");

  private Words() {}

  static String number(long number) {
    return String.format(Locale.ROOT, "%,d", number);
  }

  static String count(long number, String thing) {
    return number(number) + " " + thing + (number == 1 ? "" : "s");
  }

  static String size(long bytes) {
    String size = bytes + " B";
    double amount = (double) bytes;
    for (int unit = 0; unit < SIZES.size() && amount >= 1024; unit++) {
      amount /= 1024;
      size = String.format(Locale.ROOT, "%.1f %s", amount, SIZES.get(unit));
    }
    return size;
  }

  static String time(Duration time) {
    return time.toSeconds() == 0
        ? time.toMillis() + " ms"
        : String.format(Locale.ROOT, "%.1f s", time.toMillis() / 1000.0);
  }

  static String since(Instant then) {
    long seconds = Math.max(0, Duration.between(then, Instant.now()).toSeconds());
    if (seconds < 120) {
      return seconds + " s";
    }
    if (seconds < 2 * 3600) {
      return seconds / 60 + " min";
    }
    return seconds < 48 * 3600 ? seconds / 3600 + " h" : seconds / 86_400 + " days";
  }
}
