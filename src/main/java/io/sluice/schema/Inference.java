package io.sluice.schema;

import io.sluice.schema.ColumnType.Kind;
import io.sluice.schema.Findings.Change;
import io.sluice.schema.Sieve.Shape;
import java.time.ZoneId;
import java.util.Locale;
import java.util.Optional;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Finds the type of a column that has none yet, while writing its values as that type will most
 * likely need them. {@link Evidence#needsRewriting} tells afterwards whether that went wrong.
 */
public final class Inference {
  private static final ColumnType LONGEST_TEXT = ColumnType.varchar(ColumnType.MAX_VARCHAR);
  private static final int DOUBLE_DIGITS = 17;
  private static final int DOUBLE_RANGE = 307;
  private static final int SAMPLE = 100;

  private final Conversion readers;
  private final Cells cells;
  private final int column;
  private final boolean datesFirst;
  private Evidence evidence;
  private long @Nullable [] originals;
  private int nulled;
  private int rounded;

  private Inference(
      Conversion readers, Cells cells, int column, Evidence known, boolean datesFirst) {
    this.readers = readers;
    this.cells = cells;
    this.column = column;
    this.evidence = known;
    this.datesFirst = datesFirst;
  }

  /**
   * Adds a block's values to what is known.
   *
   * @param datesFirst whether the column has its own date format, so that 20240131 is a date
   */
  public static Evidence observe(
      Conversion readers,
      Cells cells,
      int column,
      Evidence known,
      boolean datesFirst,
      IntToLongFunction lines) {
    Inference inference = new Inference(readers, cells, column, known, datesFirst);
    inference.run(lines);
    return inference.evidence;
  }

  /** What a block's values show about a column that is text whatever they are. */
  public static Evidence lengths(Cells cells, int column) {
    int longest = 0;
    for (int row = 0; row < cells.rows(); row++) {
      int length = Cells.length(cells.get(row, column));
      longest = length > ColumnType.MAX_VARCHAR ? longest : Math.max(longest, length);
    }
    return Evidence.NONE.with(Evidence.TEXT, 0, 0, 0, longest);
  }

  private void run(IntToLongFunction lines) {
    int row = 0;
    Sieve sieve = sieve();
    while (!takesAnything() && (row = skim(sieve, row)) < cells.rows()) {
      int before = evidence.seen() + evidence.kinds() + evidence.whole() + evidence.scale();
      long cell = cells.get(row, column);
      long plain = read(cell);
      if (takesAnything()) {
        restore();
        noteDoubt(cell, lines.applyAsLong(row));
      } else if (plain != cell) {
        keepOriginals();
        cells.replace(row, column, plain);
      }
      // Each of these only grows.
      sieve =
          evidence.seen() + evidence.kinds() + evidence.whole() + evidence.scale() == before
              ? sieve
              : sieve();
      row++;
    }
    if (takesAnything()) {
      measure();
    } else if (originals != null) {
      evidence = evidence.with(Evidence.REWRITTEN, 0, 0, 0, 0);
      readers.findings.count(Change.NULLED, nulled);
      readers.findings.count(Change.ROUNDED, rounded);
    }
  }

  private boolean takesAnything() {
    return (evidence.family() & (Evidence.TEXT | Evidence.NESTED)) != 0;
  }

  private Sieve sieve() {
    int kinds = evidence.kinds();
    return switch (evidence.family()) {
      // Longer numbers get a full reading, which tells whether BIGINT and DOUBLE PRECISION hold
      // them.
      case Evidence.NUMBER ->
          readers.numberSieve(
              datesFirst ? 0 : Math.min(evidence.whole(), 18), evidence.scale(), kinds);
      case Evidence.BOOLEAN -> new Sieve(Shape.TRUE_OR_FALSE, 0, 0, kinds);
      case Evidence.DATE -> readers.momentSieve(Shape.DATE, kinds);
      case Evidence.TIME -> readers.momentSieve(Shape.TIME, kinds);
      case Evidence.TIMESTAMP -> readers.momentSieve(Shape.TIMESTAMP, kinds);
      case Evidence.TIMESTAMPTZ -> readers.momentSieve(Shape.UTC_TIMESTAMP, kinds);
      default -> new Sieve(Shape.NOTHING, 0, 0, 0);
    };
  }

  /** Adds one value to the evidence, and returns it in the plain form of its family. */
  private long read(long cell) {
    long value = cells.trimmed(cell);
    ValueKind kind = Cells.kind(cell);
    if (kind == ValueKind.NESTED) {
      return found(Evidence.NESTED, cell);
    }
    if (kind == ValueKind.BINARY) {
      nulled += Cells.length(cell) == 0 ? 1 : 0;
      found(Evidence.BINARY, cell);
      return Cells.length(cell) == 0 ? Cells.NULL : cell;
    }
    if (Cells.length(value) == 0 ? kind == ValueKind.UNTYPED : NullWords.includes(cells, value)) {
      evidence = evidence.with(Evidence.NULL_WORD, 0, 0, 0, Cells.length(cell));
      nulled += Cells.length(value) == 0 ? 0 : 1;
      return Cells.NULL;
    }
    if (Cells.length(value) == 0) {
      return found(Evidence.TEXT, cell);
    }
    boolean isNumber = readers.numbers.read(cells, value);
    if ((datesFirst || !isNumber) && readers.moments.read(cells, value) == null) {
      return moment(cell, value);
    }
    if (isNumber && kind != ValueKind.TEXT) {
      return number(cell);
    }
    String word =
        kind != ValueKind.TEXT && Cells.length(value) <= 5
            ? cells.text(value).toLowerCase(Locale.ROOT)
            : "";
    if (word.equals("true") || word.equals("false")) {
      found(Evidence.BOOLEAN, cell);
      return readers.out.clear().add(word).inPlaceOf(cells, cell);
    }
    return found(Evidence.TEXT, cell);
  }

  private long number(long cell) {
    NumberReader number = readers.numbers;
    int whole = number.whole();
    if (number.looksLikeCode()
        || whole > DOUBLE_RANGE
        || number.scale() - number.significantDigits() > DOUBLE_RANGE - 1) {
      return found(Evidence.TEXT, cell);
    }
    boolean longInteger = whole > 15 && number.scale() == 0 && !number.hasExponent();
    int flags =
        Evidence.NUMBER
            | (whole >= 19 && !number.fitsBits(Long.SIZE, 0) ? Evidence.BEYOND_BIGINT : 0)
            | (longInteger || number.significantDigits() > DOUBLE_DIGITS
                ? Evidence.BEYOND_DOUBLE
                : 0)
            | (number.looksDamaged() ? Evidence.DAMAGED : 0);
    evidence =
        evidence.with(
            flags, Cells.kind(cell).bit(), Math.max(1, whole), number.scale(), Cells.length(cell));
    return number.write(readers.out).inPlaceOf(cells, cell);
  }

  private long moment(long cell, long value) {
    Moment moment = readers.moments.moment;
    Optional<ZoneId> zone = readers.settings.zone();
    // 12:30 may as well be a score or a duration.
    boolean doubtfulTime = !moment.hasDate && (moment.hasOffset || Cells.length(value) < 8);
    boolean unplaced =
        moment.hasDate
            && moment.hasTime
            && !moment.hasOffset
            && zone.isPresent()
            && !moment.placeIn(zone.get());
    if (doubtfulTime || unplaced || (moment.tooFine && !readers.settings.round())) {
      return found(Evidence.TEXT, cell);
    }
    rounded += moment.tooFine ? 1 : 0;
    Kind kind =
        !moment.hasDate
            ? Kind.TIME
            : !moment.hasTime ? Kind.DATE : moment.hasOffset ? Kind.TIMESTAMPTZ : Kind.TIMESTAMP;
    found(
        kind == Kind.TIME
            ? Evidence.TIME
            : kind == Kind.DATE
                ? Evidence.DATE
                : kind == Kind.TIMESTAMP ? Evidence.TIMESTAMP : Evidence.TIMESTAMPTZ,
        cell);
    return moment.write(readers.out, kind).inPlaceOf(cells, cell);
  }

  private long found(int family, long cell) {
    evidence =
        evidence.with(
            family,
            Cells.kind(cell).bit(),
            0,
            0,
            (family & (Evidence.TEXT | Evidence.NESTED)) == 0 ? Cells.length(cell) : 0);
    return cell;
  }

  private int skim(Sieve sieve, int row) {
    if (sieve.shape() == Shape.COMMA_NUMBER && sieve.scale() > 0) {
      keepOriginals();
    }
    return originals == null
        ? sieve.skim(cells, column, row)
        : sieve.skimRewriting(cells, column, row);
  }

  private void keepOriginals() {
    if (originals == null) {
      originals = new long[cells.rows()];
      for (int each = 0; each < originals.length; each++) {
        originals[each] = cells.get(each, column);
      }
    }
  }

  private void restore() {
    for (int row = 0; originals != null && row < originals.length; row++) {
      cells.set(row, column, originals[row]);
    }
  }

  /** Finds the longest value of a column that takes them all as they are. */
  private void measure() {
    int row = 0;
    while ((row = textSieve().skim(cells, column, row)) < cells.rows()) {
      long cell = cells.get(row, column);
      ValueKind kind = Cells.kind(cell);
      int family =
          kind == ValueKind.NESTED
              ? Evidence.NESTED
              : kind == ValueKind.BINARY ? Evidence.BINARY : 0;
      if (Cells.length(cell) > ColumnType.MAX_VARCHAR
          && kind != ValueKind.NESTED
          && evidence.family() == Evidence.TEXT) {
        readers.fit(cells, column, row, LONGEST_TEXT);
        cell = cells.get(row, column);
      }
      int length = Cells.length(cell) > ColumnType.MAX_VARCHAR ? 0 : Cells.length(cell);
      evidence = evidence.with(family, kind.bit(), 0, 0, length);
      row++;
    }
  }

  private Sieve textSieve() {
    return new Sieve(Shape.TEXT, evidence.longest(), 0, evidence.kinds());
  }

  private void noteDoubt(long cell, long line) {
    int values = 0;
    int figures = 0;
    for (int row = 0; row < cells.rows() && values < SAMPLE; row++) {
      long each = cells.get(row, column);
      values += Cells.length(each) > 0 ? 1 : 0;
      figures +=
          Cells.length(each) > 0
                  && Cells.kind(each) != ValueKind.TEXT
                  && Doubts.looksLikeFigure(cells, each)
              ? 1
              : 0;
    }
    if (2 * figures >= values && figures > 0 && evidence.family() == Evidence.TEXT) {
      evidence = evidence.with(Doubts.about(readers, cells, cell, line));
    }
  }
}
