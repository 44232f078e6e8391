package io.sluice.sandbox.copy;

import java.time.Month;
import java.time.Year;
import java.util.regex.Pattern;

/** Dates and times in COPY's default formats, and the commonest of those that 'auto' adds. */
final class DateTimes {
  private static final int DATE = "YYYY-MM-DD".length();
  private static final int TIME = "HH:MI:SS".length();
  private static final Pattern OFFSET = Pattern.compile(" ?[+-](0\\d|1[0-5])(:?[0-5]\\d)?");
  private static final Pattern COMPACT =
      Pattern.compile("^(\\d{4})[/.]?(\\d\\d)[/.]?(\\d\\d)(?= |T|$)");
  private static final Pattern MONTH_FIRST =
      Pattern.compile("^(\\d\\d)[/.](\\d\\d)[/.](\\d{4})(?= |$)");
  private static final Pattern UTC = Pattern.compile("(Z| UTC| GMT)$");

  private DateTimes() {}

  static String date(String text) {
    if (text.length() != DATE || !startsWithDate(text)) {
      throw new BadData(1205, "Invalid Date Format - length must be 10 or more, as YYYY-MM-DD");
    }
    return text;
  }

  /** Under 'auto' a date may carry a time, which is dropped. */
  static String anyDate(String text) {
    String plain = recognize(text);
    return date(endOfClock(plain) < 0 ? plain : plain.substring(0, DATE));
  }

  /** A type without a zone ignores the offset. */
  static String timestamp(String text, boolean auto, boolean zoned) {
    String plain = auto ? recognize(text) : text;
    int end = endOfClock(plain);
    if (end < 0) {
      throw new BadData(1206, "Invalid timestamp format or value [YYYY-MM-DD HH24:MI:SS]");
    }
    return zoned ? plain : plain.substring(0, end);
  }

  static String time(String text, boolean zoned) {
    int end = endOfTime(text, 0);
    if (end < 0) {
      throw new BadData(1206, "Invalid time format or value [HH24:MI:SS]");
    }
    return zoned ? text : text.substring(0, end);
  }

  private static String recognize(String text) {
    if (endOfClock(text) >= 0) {
      return text;
    }
    String iso =
        COMPACT
            .matcher(MONTH_FIRST.matcher(text).replaceFirst("$3-$1-$2"))
            .replaceFirst("$1-$2-$3");
    return UTC.matcher(iso).replaceFirst("+00").replace('T', ' ');
  }

  /** Where a valid timestamp's offset starts, or its length if it has none; else -1. */
  private static int endOfClock(String text) {
    if (!startsWithDate(text)) {
      return -1;
    }
    if (text.length() == DATE) {
      return DATE;
    }
    return text.charAt(DATE) == ' ' ? endOfTime(text, DATE + 1) : -1;
  }

  private static int endOfTime(String text, int at) {
    if (!text.startsWith(":", at + 2)
        || !text.startsWith(":", at + 5)
        || number(text, at, 2, 0, 23) < 0
        || number(text, at + 3, 2, 0, 59) < 0
        || number(text, at + 6, 2, 0, 59) < 0) {
      return -1;
    }
    int end = text.startsWith(".", at + TIME) ? Values.afterDigits(text, at + TIME + 1) : at + TIME;
    int fraction = end - (at + TIME + 1);
    boolean valid =
        fraction != 0
            && fraction <= 9
            && (end == text.length() || OFFSET.matcher(text).region(end, text.length()).matches());
    return valid ? end : -1;
  }

  private static boolean startsWithDate(String text) {
    int year = number(text, 0, 4, 1, 9999);
    int month = number(text, 5, 2, 1, 12);
    return year > 0
        && month > 0
        && text.startsWith("-", 4)
        && text.startsWith("-", 7)
        && number(text, 8, 2, 1, Month.of(month).length(Year.isLeap(year))) > 0;
  }

  /** The number that these digits spell, or -1 if they are not digits or it is out of range. */
  private static int number(String text, int at, int digits, int min, int max) {
    if (at + digits > text.length()) {
      return -1;
    }
    int value = 0;
    for (int i = at; i < at + digits; i++) {
      int digit = text.charAt(i) - '0';
      if (digit < 0 || digit > 9) {
        return -1;
      }
      value = value * 10 + digit;
    }
    return value < min || value > max ? -1 : value;
  }
}
