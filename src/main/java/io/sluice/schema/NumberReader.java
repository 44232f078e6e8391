package io.sluice.schema;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** Reads a number exactly, as digits and a power of ten, and writes it in the plain form. */
final class NumberReader {
  static final int MAX_DIGITS = 400;

  /** A spreadsheet shows a number this long with an exponent, and saves what it shows. */
  private static final int SPREADSHEET_DIGITS = 12;

  private final ValueSettings settings;
  private final byte[] digits = new byte[MAX_DIGITS];
  private @Nullable NumberPatterns patterns;
  private boolean negative;
  private int count;
  private int power;
  private boolean hasExponent;
  private boolean code;
  private boolean fromText;

  NumberReader(ValueSettings settings) {
    this.settings = settings;
  }

  /** Whether the value, which is not empty and has no spaces around it, is a number. */
  boolean read(Cells cells, long cell) {
    int start = Cells.start(cell);
    boolean known = Cells.kind(cell) == ValueKind.NUMBER;
    if (read(
        cells.bytes(),
        start,
        start + Cells.length(cell),
        settings.decimalComma() && !known ? ',' : '.')) {
      code &= !known;
      fromText = !known;
      return true;
    }
    if (known || settings.numberPatterns().isEmpty()) {
      return false;
    }
    if (patterns == null) {
      patterns = new NumberPatterns(settings);
    }
    BigDecimal value = patterns.read(cells.text(cell));
    return value != null && read(value);
  }

  private boolean read(BigDecimal value) {
    byte[] text = value.toString().getBytes(US_ASCII);
    boolean read = read(text, 0, text.length, '.');
    hasExponent = false;
    code = false;
    return read;
  }

  private boolean read(byte[] bytes, int start, int end, char point) {
    boolean typographicMinus =
        end - start > 3
            && bytes[start] == (byte) 0xE2
            && bytes[start + 1] == (byte) 0x88
            && bytes[start + 2] == (byte) 0x92;
    negative = bytes[start] == '-' || typographicMinus;
    int first = start + (typographicMinus ? 3 : negative || bytes[start] == '+' ? 1 : 0);
    int pointAt = -1;
    int at = first;
    count = 0;
    for (; at < end && count < MAX_DIGITS; at++) {
      int found = bytes[at];
      if (found >= '0' && found <= '9') {
        digits[count] = (byte) found;
        count += count > 0 || found != '0' ? 1 : 0;
      } else if (found == point && pointAt < 0) {
        pointAt = at;
      } else {
        break;
      }
    }
    if (at - first == (pointAt < 0 ? 0 : 1)) {
      return false;
    }
    power = pointAt < 0 ? 0 : pointAt + 1 - at;
    hasExponent = at < end;
    boolean leadingZero = bytes[first] == '0' && (pointAt < 0 ? at : pointAt) - first > 1;
    code =
        leadingZero
            || (pointAt < 0 && bytes[start] == '+')
            || (pointAt < 0 && at + 1 < end && bytes[at + 1] >= '0');
    return at == end || ((bytes[at] | 0x20) == 'e' && readExponent(bytes, at + 1, end));
  }

  private boolean readExponent(byte[] bytes, int start, int end) {
    int first = start < end && (bytes[start] == '-' || bytes[start] == '+') ? start + 1 : start;
    if (first == end || end - first > 4) {
      return false;
    }
    int exponent = 0;
    for (int at = first; at < end; at++) {
      if (bytes[at] < '0' || bytes[at] > '9') {
        return false;
      }
      exponent = 10 * exponent + bytes[at] - '0';
    }
    power += bytes[start] == '-' ? -exponent : exponent;
    return true;
  }

  /** Such as 007, +4930123 or 0E8: as a number it would lose what its sender wrote. */
  boolean looksLikeCode() {
    return code;
  }

  /** Such as 1.23457E+15, whose last digits are gone. */
  boolean looksDamaged() {
    return fromText
        && hasExponent
        && whole() >= SPREADSHEET_DIGITS
        && (power > 0 || count < SPREADSHEET_DIGITS);
  }

  boolean hasExponent() {
    return hasExponent;
  }

  /** The digits before the point. */
  int whole() {
    return count == 0 ? 0 : Math.max(0, count + power);
  }

  /** The digits after the point, as written. */
  int scale() {
    return Math.max(0, -power);
  }

  /** The digits after the point, without the zeros at the end. */
  int neededScale() {
    return count == 0 ? 0 : Math.max(0, -power - (count - significantDigits()));
  }

  int significantDigits() {
    int significant = count;
    while (significant > 0 && digits[significant - 1] == '0') {
      significant--;
    }
    return significant;
  }

  /**
   * Whether the number, with this many digits after the point, is a signed integer of such bits.
   */
  boolean fitsBits(int bits, int scale) {
    return whole() + scale <= 19 && value().movePointRight(scale).toBigInteger().bitLength() < bits;
  }

  void round(int scale) {
    read(value().setScale(scale, RoundingMode.HALF_UP));
  }

  BigDecimal value() {
    BigInteger unscaled =
        count == 0 ? BigInteger.ZERO : new BigInteger(new String(digits, 0, count, US_ASCII));
    return new BigDecimal(negative ? unscaled.negate() : unscaled, -power);
  }

  /** Writes it in full where a DECIMAL could hold it, and otherwise with an exponent. */
  Spelled write(Spelled out) {
    return whole() + scale() <= ColumnType.MAX_PRECISION
        ? write(out, scale())
        : out.clear().add(value().toString());
  }

  Spelled write(Spelled out, int scale) {
    out.clear();
    if (negative) {
      out.add('-');
    }
    int point = count + power;
    for (int place = point - Math.max(1, whole()); place < point + scale; place++) {
      if (place == point) {
        out.add('.');
      }
      out.add(place >= 0 && place < count ? digits[place] : '0');
    }
    return out;
  }
}
