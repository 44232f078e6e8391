package io.sluice.schema;

import io.sluice.schema.ColumnType.Kind;
import io.sluice.schema.Findings.Change;
import io.sluice.schema.Sieve.Shape;
import java.math.BigDecimal;
import java.util.Locale;

/**
 * Fits values to a column's type: each is accepted where it is, rewritten in the plain form, or
 * refused. One worker uses it for all columns that have the same settings.
 */
public final class Conversion {
  private static final int NOT_BINARY = ~ValueKind.BINARY.bit();
  private static final int SCALARS = NOT_BINARY & ~ValueKind.NESTED.bit();
  private static final int DOUBLE_DIGITS = 15;
  private static final int REAL_DIGITS = 7;

  final ValueSettings settings;
  final NumberReader numbers;
  final MomentReader moments;
  final Spelled out = new Spelled();
  final Findings findings;
  private final TextConversion texts;
  private final boolean isoIsPlain;
  private int row;

  public Conversion(ValueSettings settings, Findings findings) {
    this.settings = settings;
    this.findings = findings;
    this.numbers = new NumberReader(settings);
    this.moments = new MomentReader(settings);
    this.texts = new TextConversion(settings, findings);
    this.isoIsPlain = !MomentReader.orderOf(settings).equals("ydM");
  }

  public void fit(Cells cells, int column, ColumnType type) {
    Sieve sieve = sieveFor(type);
    for (int next = sieve.skimRewriting(cells, column, 0);
        next < cells.rows();
        next = sieve.skimRewriting(cells, column, next + 1)) {
      fit(cells, column, next, type);
    }
  }

  void fit(Cells cells, int column, int row, ColumnType type) {
    this.row = row;
    long cell = cells.get(row, column);
    long fitted =
        switch (type.kind()) {
          case CHAR, VARCHAR, SUPER, VARBYTE -> texts.fit(cells, cell, type, row);
          default -> scalar(cells, cell, type);
        };
    if (fitted != cell) {
      cells.replace(row, column, fitted);
    }
  }

  private Sieve sieveFor(ColumnType type) {
    int size = type.size();
    return switch (type.kind()) {
      case SMALLINT -> numberSieve(4, 0, SCALARS);
      case INTEGER -> numberSieve(9, 0, SCALARS);
      case BIGINT -> numberSieve(18, 0, SCALARS);
      case DECIMAL ->
          numberSieve(size - type.scale() - (size == 19 ? 1 : 0), type.scale(), SCALARS);
      case REAL -> numberSieve(REAL_DIGITS, 30, SCALARS);
      case DOUBLE_PRECISION -> numberSieve(DOUBLE_DIGITS, 30, SCALARS);
      case BOOLEAN -> new Sieve(Shape.BOOLEAN, 0, 0, SCALARS);
      case DATE -> momentSieve(Shape.DATE, SCALARS);
      case TIME -> momentSieve(Shape.TIME, SCALARS);
      case TIMESTAMP -> momentSieve(Shape.TIMESTAMP, SCALARS);
      case TIMESTAMPTZ -> momentSieve(Shape.UTC_TIMESTAMP, SCALARS);
      case TIMETZ -> momentSieve(Shape.NOTHING, 0);
      case CHAR -> new Sieve(Shape.ASCII, size, 0, NOT_BINARY);
      case VARCHAR -> new Sieve(Shape.TEXT, size, 0, NOT_BINARY);
      case SUPER ->
          new Sieve(
              Shape.TEXT, Cells.MAX_LENGTH, 0, ValueKind.NESTED.bit() | ValueKind.BOOLEAN.bit());
      case VARBYTE -> momentSieve(Shape.NOTHING, 0);
      // Their text is COPY's to check.
      case GEOMETRY, GEOGRAPHY, HLLSKETCH, INTERVAL_YEAR_TO_MONTH, INTERVAL_DAY_TO_SECOND ->
          new Sieve(Shape.TEXT, Cells.MAX_LENGTH, 0, Sieve.ANY_KIND);
    };
  }

  Sieve numberSieve(int whole, int scale, int kinds) {
    return new Sieve(
        settings.decimalComma() ? Shape.COMMA_NUMBER : Shape.NUMBER, whole, scale, kinds);
  }

  Sieve momentSieve(Shape shape, int kinds) {
    return new Sieve(isoIsPlain ? shape : Shape.NOTHING, 0, 0, kinds);
  }

  private long scalar(Cells cells, long cell, ColumnType type) {
    long value = cells.trimmed(cell);
    if (Cells.length(value) == 0) {
      return Cells.kind(cell) == ValueKind.UNTYPED
          ? Cells.NULL
          : refuse(
              cell,
              "empty-text",
              "empty text is not a " + type,
              "Send null, or list \"\" under nulls.");
    }
    if (NullWords.includes(cells, value)) {
      findings.count(Change.NULLED, 1);
      return Cells.NULL;
    }
    if (!Cells.isOneOf(cell, SCALARS)) {
      return refuse(
          cell,
          "wrong-type",
          "a nested or binary value is not a " + type,
          "Load it into a SUPER or VARBYTE column.");
    }
    return switch (type.kind()) {
      case BOOLEAN -> flag(cells, cell, value);
      case DATE, TIME, TIMETZ, TIMESTAMP, TIMESTAMPTZ -> moment(cells, cell, value, type);
      default -> number(cells, cell, value, type);
    };
  }

  private long flag(Cells cells, long cell, long value) {
    return switch (cells.text(value).toLowerCase(Locale.ROOT)) {
      case "true", "t", "yes", "y", "on", "1" -> out.clear().add("true").inPlaceOf(cells, cell);
      case "false", "f", "no", "n", "off", "0" -> out.clear().add("false").inPlaceOf(cells, cell);
      default ->
          refuse(
              cell,
              "not-a-boolean",
              "the value is not true, false, yes, no, on, off, t, f, y, n, 1 or 0",
              "Correct it, or list it under nulls.");
    };
  }

  private long number(Cells cells, long cell, long value, ColumnType type) {
    if (!numbers.read(cells, value)) {
      findings.refuse(row, notANumber(cells.text(value)));
      return cell;
    }
    if (type.kind() == Kind.REAL || type.kind() == Kind.DOUBLE_PRECISION) {
      return floating(cells, cell, type);
    }
    if (type.scale() == 0 && numbers.looksDamaged()) {
      return refuse(
          cell,
          "spreadsheet-damage",
          "a spreadsheet has shortened this whole number, and its last digits are lost",
          "Export the file again with the column formatted as text.");
    }
    boolean rounds = numbers.neededScale() > type.scale();
    if (rounds && !settings.round()) {
      return refuse(
          cell,
          "too-many-decimals",
          "the value has "
              + numbers.neededScale()
              + " decimal places, but "
              + type
              + " holds "
              + type.scale(),
          "Give the column a type with more places, or set round.");
    }
    if (rounds) {
      numbers.round(type.scale());
    }
    if (!inRange(type)) {
      return outOfRange(cell, type);
    }
    findings.count(Change.ROUNDED, rounds ? 1 : 0);
    return numbers.write(out, Math.min(numbers.scale(), type.scale())).inPlaceOf(cells, cell);
  }

  Misfit notANumber(String value) {
    String letters = value.toLowerCase(Locale.ROOT).replace("-", "").replace("+", "");
    if (letters.equals("nan") || letters.equals("inf") || letters.equals("infinity")) {
      return new Misfit(
          "not-a-number",
          "COPY is not known to load NaN or infinity",
          "List the value under nulls to load it as NULL.");
    }
    return new Misfit(
        "not-a-number",
        "the value is not a plain number",
        value.contains(",") && !settings.decimalComma()
            ? "Set decimalComma if the comma is a decimal point, or numberPattern, such as \"#,##0.00\", if it groups thousands."
            : "Correct it, list it under nulls, or set numberPattern for signs, units and thousands.");
  }

  private boolean inRange(ColumnType type) {
    int whole = numbers.whole();
    return switch (type.kind()) {
      case SMALLINT -> whole < 5 || numbers.fitsBits(Short.SIZE, 0);
      case INTEGER -> whole < 10 || numbers.fitsBits(Integer.SIZE, 0);
      case BIGINT -> whole < 19 || numbers.fitsBits(Long.SIZE, 0);
      // Redshift keeps 19 digits in 64 bits, which do not reach to all of them.
      default ->
          whole + type.scale() <= type.size()
              && (type.size() != 19 || numbers.fitsBits(Long.SIZE, type.scale()));
    };
  }

  private long floating(Cells cells, long cell, ColumnType type) {
    boolean real = type.kind() == Kind.REAL;
    if (numbers.whole() > (real ? REAL_DIGITS : DOUBLE_DIGITS) || numbers.scale() > 30) {
      BigDecimal exact = numbers.value();
      double held = real ? exact.floatValue() : exact.doubleValue();
      if (Double.isInfinite(held)
          || (exact.signum() != 0
              && Math.abs(held) < (real ? Float.MIN_NORMAL : Double.MIN_NORMAL))) {
        return outOfRange(cell, type);
      }
      // A fraction is expected to be approximate here. A whole number written in full is not.
      if (exact.scale() == 0
          && !numbers.hasExponent()
          && new BigDecimal(held).compareTo(exact) != 0) {
        if (!settings.round()) {
          return refuse(
              cell,
              "too-many-digits",
              type + " cannot hold every digit of this whole number",
              "Use a BIGINT or DECIMAL column, or set round.");
        }
        findings.count(Change.ROUNDED, 1);
      }
    }
    return numbers.write(out).inPlaceOf(cells, cell);
  }

  private long outOfRange(long cell, ColumnType type) {
    return refuse(
        cell,
        "out-of-range",
        "the value is out of range for " + type,
        "Correct it, or give the column a wider type.");
  }

  private long moment(Cells cells, long cell, long value, ColumnType type) {
    Misfit misfit = moments.read(cells, value);
    misfit =
        misfit == null ? MomentFit.adjust(moments.moment, type.kind(), settings, findings) : misfit;
    if (misfit != null) {
      findings.refuse(row, misfit);
      return cell;
    }
    return moments.moment.write(out, type.kind()).inPlaceOf(cells, cell);
  }

  private long refuse(long cell, String cause, String reason, String fix) {
    findings.refuse(row, new Misfit(cause, reason, fix));
    return cell;
  }
}
