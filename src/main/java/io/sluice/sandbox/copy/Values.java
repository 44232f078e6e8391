package io.sluice.sandbox.copy;

import com.fasterxml.jackson.core.JsonParser;
import io.sluice.sandbox.sql.SqlError;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/**
 * For each type, the check of a value's text, which returns the text that PostgreSQL is to load.
 */
final class Values {
  private static final Set<String> TRUE = Set.of("t", "true", "y", "yes", "1");
  private static final Set<String> FALSE = Set.of("f", "false", "n", "no", "0");
  private static final Pattern FLOAT =
      Pattern.compile("[+-]?(\\d++\\.?\\d*+|\\.\\d++)([eE][+-]?\\d++)?");
  private static final int MAX_SUPER_BYTES = 16 << 20;

  private Values() {}

  static UnaryOperator<String> check(TargetColumn column, CopyCommand command) {
    boolean autoTime = command.has("TIMEFORMAT");
    return switch (column.type()) {
      case "varchar", "char" -> text -> text(text, column);
      case "int2" -> text -> integer(text, Short.MAX_VALUE);
      case "int4" -> text -> integer(text, Integer.MAX_VALUE);
      case "int8" -> text -> integer(text, Long.MAX_VALUE);
      case "numeric" -> text -> decimal(text, column);
      case "float4" -> text -> floating(text, true);
      case "float8" -> text -> floating(text, false);
      case "bool" -> Values::bool;
      case "date" -> command.has("DATEFORMAT") ? DateTimes::anyDate : DateTimes::date;
      case "timestamp" -> text -> DateTimes.timestamp(text, autoTime, false);
      case "timestamptz" -> text -> DateTimes.timestamp(text, autoTime, true);
      case "time" -> text -> DateTimes.time(text, false);
      case "timetz" -> text -> DateTimes.time(text, true);
      case "varbyte" -> text -> varbyte(text, column);
      case "super" -> Values::json;
      default -> throw SqlError.notImitated("COPY into the type " + column.type());
    };
  }

  static int bytes(String text) {
    int bytes = text.length();
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c > 127) {
        bytes += c < 0x800 || Character.isSurrogate(c) ? 1 : 2;
      }
    }
    return bytes;
  }

  private static String text(String text, TargetColumn column) {
    int bytes = bytes(text);
    if (text.indexOf('\0') >= 0) {
      throw new BadData(1218, "Invalid null byte - field longer than 1 byte");
    }
    if (bytes > text.length() && column.type().equals("char")) {
      throw new BadData(
          1215, "Multibyte character not supported for CHAR (Hint: try using VARCHAR)");
    }
    int end = text.length();
    for (; bytes > column.length(); bytes--) {
      if (text.charAt(--end) != ' ') {
        throw new BadData(1204, "String length exceeds DDL length");
      }
    }
    return text.substring(0, end);
  }

  private static String integer(String text, long max) {
    int start = afterSign(text);
    int end = afterDigits(text, start);
    if (end == start || end < text.length()) {
      throw invalidDigit(text, end, "Integer");
    }
    try {
      long value = Long.parseLong(text);
      if (value > max || value < -max - 1) {
        throw new BadData(1222, "Overflow (Integer valid range " + (-max - 1) + " to " + max + ")");
      }
      return text;
    } catch (NumberFormatException e) {
      throw new BadData(
          1222, "Overflow (Long valid range " + Long.MIN_VALUE + " to " + Long.MAX_VALUE + ")");
    }
  }

  private static String decimal(String text, TargetColumn column) {
    int start = afterSign(text);
    int point = afterDigits(text, start);
    int end = text.startsWith(".", point) ? afterDigits(text, point + 1) : point;
    if (end < text.length() || (point == start && end <= point + 1)) {
      throw invalidDigit(text, end, "Decimal");
    }
    if (point - start < column.length() - column.scale()
        && end - point <= column.scale() + 1
        && column.length() != 19) {
      return text;
    }
    BigDecimal value = new BigDecimal(text).setScale(column.scale(), RoundingMode.DOWN);
    if (value.precision() > column.length()
        || (column.length() == 19 && value.unscaledValue().bitLength() > 63)) {
      throw new BadData(
          1209, "Overflow for NUMERIC(" + column.length() + "," + column.scale() + ")");
    }
    return value.toPlainString();
  }

  private static String floating(String text, boolean single) {
    int start = afterSign(text);
    int point = afterDigits(text, start);
    int end = text.startsWith(".", point) ? afterDigits(text, point + 1) : point;
    if (point > start && end == text.length() && end < 30) {
      return text;
    }
    if (!FLOAT.matcher(text).matches()) {
      throw new BadData(1208, "Invalid FLOAT format");
    }
    double value = single ? Float.parseFloat(text) : Double.parseDouble(text);
    if (Double.isInfinite(value)) {
      throw new BadData(1208, "Overflow (Float)");
    }
    return Double.toString(value);
  }

  private static String bool(String text) {
    String word = text.toLowerCase(Locale.ROOT);
    if (!TRUE.contains(word) && !FALSE.contains(word)) {
      throw new BadData(1210, "Unknown boolean format");
    }
    return word;
  }

  private static String varbyte(String hex, TargetColumn column) {
    if (hex.length() % 2 != 0 || !hex.chars().allMatch(HexFormat::isHexDigit)) {
      throw new BadData(1223, "Invalid hexadecimal text for VARBYTE");
    }
    if (hex.length() / 2 > column.length()) {
      throw new BadData(1204, "Binary length exceeds DDL length");
    }
    return "\\x" + hex;
  }

  private static String json(String text) {
    try (JsonParser parser = JsonRows.JSON.createParser(text)) {
      String value = parser.nextToken() == null ? "" : JsonRows.serialize(parser);
      if (value.isEmpty() || parser.nextToken() != null || bytes(value) > MAX_SUPER_BYTES) {
        throw new BadData(1224, "Not one JSON value of at most 16 MB");
      }
      return value;
    } catch (IOException e) {
      throw new BadData(1224, "Invalid JSON for SUPER");
    }
  }

  private static BadData invalidDigit(String text, int at, String type) {
    String found = at < text.length() ? Character.toString(text.codePointAt(at)) : "";
    return new BadData(1207, "Invalid digit, Value '" + found + "', Pos " + at + ", Type: " + type);
  }

  private static int afterSign(String text) {
    return text.charAt(0) == '-' || text.charAt(0) == '+' ? 1 : 0;
  }

  static int afterDigits(String text, int from) {
    int at = from;
    while (at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9') {
      at++;
    }
    return at;
  }
}
