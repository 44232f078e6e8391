package io.sluice.settings;

import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Durations and sizes as people write them: {@code 30s}, {@code 512MB}. */
public final class Units {
  private static final Pattern AMOUNT = Pattern.compile("(\\d{1,18}(?:\\.\\d+)?) ?([a-zA-Z]*)");
  private static final Map<String, Long> MILLISECONDS =
      Map.of("ms", 1L, "s", 1000L, "m", 60_000L, "h", 3_600_000L, "d", 86_400_000L);
  private static final Map<String, Long> BYTES =
      Map.of("B", 1L, "KB", 1L << 10, "MB", 1L << 20, "GB", 1L << 30, "TB", 1L << 40);

  private Units() {}

  public static Duration duration(String text) {
    return Duration.ofMillis(read(text, MILLISECONDS, "a time such as 500ms, 30s, 5m, 2h or 7d"));
  }

  public static String duration(Duration time) {
    return time.isZero() ? "0s" : write(time.toMillis(), MILLISECONDS);
  }

  public static long bytes(String text) {
    String withUnit = text.matches("\\d+") ? text + "B" : text.toUpperCase(Locale.ROOT);
    return read(withUnit, BYTES, "a size such as 64KB, 512MB or 2TB");
  }

  public static String bytes(long size) {
    return write(size, BYTES);
  }

  private static long read(String text, Map<String, Long> units, String expected) {
    Matcher amount = AMOUNT.matcher(text);
    Long unit = amount.matches() ? units.get(amount.group(2)) : null;
    if (unit == null) {
      throw new IllegalArgumentException("expected " + expected);
    }
    return Math.round(Double.parseDouble(amount.group(1)) * unit);
  }

  private static String write(long amount, Map<String, Long> units) {
    Map.Entry<String, Long> largest =
        units.entrySet().stream()
            .filter(unit -> amount % unit.getValue() == 0)
            .max(Map.Entry.comparingByValue())
            .orElseThrow();
    return amount / largest.getValue() + largest.getKey();
  }
}
