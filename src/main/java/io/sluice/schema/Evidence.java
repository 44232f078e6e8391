package io.sluice.schema;

import io.sluice.schema.ColumnType.Kind;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What the values of a column have shown about its type. Joining is free of order, so blocks can be
 * read side by side and still give one answer.
 *
 * @param seen a set of the constants below
 * @param kinds the set of {@link ValueKind}s among the values
 * @param longest in bytes, of all values but those that a {@link Sieve} passed as another type
 * @param declared the type that the file states
 * @param doubt why values that look like numbers or dates are text
 */
public record Evidence(
    int seen,
    int kinds,
    int whole,
    int scale,
    int longest,
    @Nullable ColumnType declared,
    @Nullable Doubt doubt) {
  static final int NUMBER = 1;
  static final int BOOLEAN = 1 << 1;
  static final int DATE = 1 << 2;
  static final int TIME = 1 << 3;
  static final int TIMESTAMP = 1 << 4;
  static final int TIMESTAMPTZ = 1 << 5;
  static final int TEXT = 1 << 6;
  static final int NESTED = 1 << 7;
  static final int BINARY = 1 << 8;
  static final int NULL_WORD = 1 << 9;
  static final int BEYOND_BIGINT = 1 << 10;
  static final int BEYOND_DOUBLE = 1 << 11;
  static final int DAMAGED = 1 << 12;
  static final int FLOATING = 1 << 13;

  /** Some value was written to a part in its type's plain form, and not as it came. */
  static final int REWRITTEN = 1 << 14;

  private static final int FAMILIES = NULL_WORD - 1;
  static final int LONGEST_MOMENT = 32;
  private static final int SPARE_WHOLE_DIGITS = 3;
  private static final int KEY_LENGTH = 1024;

  public static final Evidence NONE = new Evidence(0, 0, 0, 0, 0, null, null);

  /** The first value that kept a column from being a number or a date. */
  public record Doubt(long line, String value, String why) {}

  /** What a column is known to hold before any value is read. */
  public static Evidence of(ColumnType type) {
    int family =
        switch (type.kind()) {
          case SMALLINT, INTEGER, BIGINT, DECIMAL -> NUMBER;
          case REAL, DOUBLE_PRECISION -> NUMBER | FLOATING;
          case BOOLEAN -> BOOLEAN;
          case DATE -> DATE;
          case TIME -> TIME;
          case TIMESTAMP -> TIMESTAMP;
          case TIMESTAMPTZ -> TIMESTAMPTZ;
          case SUPER -> NESTED;
          case VARBYTE -> BINARY;
          default -> TEXT;
        };
    int whole =
        type.kind() == Kind.DECIMAL ? type.size() - type.scale() : (family & NUMBER) != 0 ? 19 : 0;
    return new Evidence(
        family | (whole > 18 && type.kind() == Kind.DECIMAL ? BEYOND_BIGINT : 0),
        0,
        whole,
        type.scale(),
        0,
        (family & (TEXT | BINARY)) == 0 ? type : null,
        null);
  }

  public Evidence join(Evidence other) {

    // Files that state different types leave the choice to their values.
    boolean disagree =
        (seen & FAMILIES) != 0
            && (other.seen & FAMILIES) != 0
            && !Objects.equals(declared, other.declared);
    return new Evidence(
        seen | other.seen,
        kinds | other.kinds,
        Math.max(whole, other.whole),
        Math.max(scale, other.scale),
        Math.max(longest, other.longest),
        disagree ? null : declared != null ? declared : other.declared,
        doubt == null || (other.doubt != null && other.doubt.line < doubt.line)
            ? other.doubt
            : doubt);
  }

  /** This with one more value; the same object if the value shows nothing new. */
  Evidence with(int flags, int kind, int wholeDigits, int places, int length) {
    if ((seen | flags) == seen
        && (kinds | kind) == kinds
        && wholeDigits <= whole
        && places <= scale
        && length <= longest) {
      return this;
    }
    return new Evidence(
        seen | flags,
        kinds | kind,
        Math.max(whole, wholeDigits),
        Math.max(scale, places),
        Math.max(longest, length),
        declared,
        doubt);
  }

  Evidence with(Doubt found) {
    return new Evidence(seen, kinds, whole, scale, longest, declared, found);
  }

  /** The one family that holds every value, or 0 before the first. */
  int family() {
    int families = seen & FAMILIES;
    if ((families & NESTED) != 0) {
      return NESTED;
    }
    if (families == (DATE | TIMESTAMP)) {
      return TIMESTAMP;
    }
    boolean noNumberType =
        whole + scale > ColumnType.MAX_PRECISION && has(BEYOND_DOUBLE) && !has(FLOATING);
    return Integer.bitCount(families) > 1 || noNumberType ? TEXT : families;
  }

  /** Whether one file sent as numbers what the other sent as strings, or the like. */
  public boolean contradicts(Evidence other) {
    int untyped = ValueKind.UNTYPED.bit();
    return kinds != 0
        && other.kinds != 0
        && ((kinds | other.kinds) & untyped) == 0
        && (kinds & other.kinds) == 0;
  }

  /**
   * A type for these values, with room for those of the next file.
   *
   * @param isKey whether Redshift will refuse to widen the column
   */
  public ColumnType type(int varcharLength, boolean isKey) {
    if (declared != null) {
      return declared;
    }
    return switch (family()) {
      case NUMBER -> numberType();
      case BOOLEAN -> ColumnType.of(Kind.BOOLEAN);
      case DATE -> ColumnType.of(Kind.DATE);
      case TIME -> ColumnType.of(Kind.TIME);
      case TIMESTAMP -> ColumnType.of(Kind.TIMESTAMP);
      case TIMESTAMPTZ -> ColumnType.of(Kind.TIMESTAMPTZ);
      case NESTED -> ColumnType.of(Kind.SUPER);
      // Redshift cannot widen a VARBYTE.
      case BINARY ->
          ColumnType.varbyte(Math.clamp(roomFor(longest / 2), 64_000, ColumnType.MAX_VARBYTE));
      default -> varchar(Math.max(varcharLength, isKey ? KEY_LENGTH : 0));
    };
  }

  /** A VARCHAR of at least this length, with room for values twice as long as these. */
  public ColumnType varchar(int least) {
    int passed =
        Math.max(
            has(NUMBER) ? whole + scale + 3 : 0,
            has(FAMILIES & ~(NUMBER | TEXT)) ? LONGEST_MOMENT : 0);
    return ColumnType.varchar(
        Math.min(ColumnType.MAX_VARCHAR, Math.max(least, roomFor(Math.max(longest, passed)))));
  }

  private static int roomFor(int length) {
    return length == 0 ? 0 : 2 * Integer.highestOneBit(2 * length - 1);
  }

  private ColumnType numberType() {
    int most = ColumnType.MAX_PRECISION;
    if (has(FLOATING) || whole + scale > most || scale == most) {
      return ColumnType.of(Kind.DOUBLE_PRECISION);
    }
    if (scale == 0) {
      return has(BEYOND_BIGINT) ? ColumnType.decimal(most, 0) : ColumnType.of(Kind.BIGINT);
    }
    int roomy = Math.max(4, scale + 2);
    if (Math.max(whole + SPARE_WHOLE_DIGITS, 9) + roomy <= 18) {
      return ColumnType.decimal(18, roomy);
    }
    return ColumnType.decimal(
        most, Math.max(scale, Math.min(roomy + 2, most - whole - SPARE_WHOLE_DIGITS)));
  }

  /** Whether some value, as it went into a part, is not what a column of {@link #type} needs. */
  public boolean needsRewriting() {
    int families = seen & FAMILIES;
    return switch (family()) {
      case NUMBER -> has(DAMAGED) && scale == 0;
      case TIMESTAMP -> families != TIMESTAMP;
      case NESTED ->
          has(REWRITTEN)
              || (kinds
                      & ~(ValueKind.NESTED.bit()
                          | ValueKind.NUMBER.bit()
                          | ValueKind.BOOLEAN.bit()))
                  != 0;
      case TEXT, 0 -> has(REWRITTEN) || has(BINARY);
      default -> false;
    };
  }

  private boolean has(int flags) {
    return (seen & flags) != 0;
  }
}
