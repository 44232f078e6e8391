package io.sluice.format.parquet;

import com.fasterxml.jackson.core.io.NumberOutput;
import io.sluice.format.Records;
import io.sluice.schema.ColumnType;
import io.sluice.schema.ColumnType.Kind;
import io.sluice.schema.ValueKind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Optional;
import java.util.UUID;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.EnumLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.Float16LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntervalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.JsonLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.StringLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.UUIDLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.UnknownLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/**
 * What one of Parquet's types is in Redshift, and how its values are spelled.
 *
 * @param type empty where only the values can tell
 */
record Scalar(Optional<ColumnType> type, ValueKind kind, Speller speller) {
  private static final long JULIAN_DAY_OF_EPOCH = 2_440_588;
  private static final long NANOS = 1_000_000_000L;
  private static final ColumnType VARCHAR = ColumnType.varchar(ColumnType.MAX_VARCHAR);

  /** Writes a column's current value. */
  interface Speller {
    void spell(ColumnReader column, ValueText text);
  }

  private Scalar(Kind type, ValueKind kind, Speller speller) {
    this(Optional.of(type == Kind.VARCHAR ? VARCHAR : ColumnType.of(type)), kind, speller);
  }

  static Scalar of(PrimitiveType type) {
    LogicalTypeAnnotation logical = type.getLogicalTypeAnnotation();
    PrimitiveTypeName stored = type.getPrimitiveTypeName();
    if (logical instanceof StringLogicalTypeAnnotation
        || logical instanceof EnumLogicalTypeAnnotation) {
      return new Scalar(Kind.VARCHAR, ValueKind.TEXT, (column, text) -> text.add(bytes(column)));
    }
    if (logical instanceof JsonLogicalTypeAnnotation) {
      // Untyped, so that a SUPER column parses it and a VARCHAR column keeps its text.
      return new Scalar(Kind.SUPER, ValueKind.UNTYPED, (column, text) -> text.add(bytes(column)));
    }
    if (logical instanceof IntLogicalTypeAnnotation integer) {
      return integer(integer.getBitWidth(), integer.isSigned());
    }
    if (logical instanceof DecimalLogicalTypeAnnotation decimal) {
      return decimal(stored, decimal.getPrecision(), decimal.getScale());
    }
    if (logical instanceof DateLogicalTypeAnnotation) {
      return new Scalar(
          Kind.DATE, ValueKind.TEXT, (column, text) -> text.date(column.getInteger()));
    }
    if (logical instanceof TimeLogicalTypeAnnotation time) {
      long unit = ticksASecond(time.getUnit());
      return new Scalar(
          Kind.TIME, ValueKind.TEXT, (column, text) -> text.time(whole(column, stored), unit));
    }
    if (logical instanceof TimestampLogicalTypeAnnotation timestamp) {
      return timestamp(ticksASecond(timestamp.getUnit()), timestamp.isAdjustedToUTC());
    }
    if (logical instanceof UUIDLogicalTypeAnnotation) {
      return new Scalar(Kind.VARCHAR, ValueKind.TEXT, Scalar::uuid);
    }
    if (logical instanceof IntervalLogicalTypeAnnotation) {
      return new Scalar(Kind.VARCHAR, ValueKind.TEXT, Scalar::interval);
    }
    if (logical instanceof Float16LogicalTypeAnnotation) {
      return new Scalar(Kind.REAL, ValueKind.NUMBER, Scalar::halfFloat);
    }
    Scalar plain = plain(stored);
    return logical instanceof UnknownLogicalTypeAnnotation
        ? new Scalar(Optional.empty(), plain.kind, plain.speller)
        : plain;
  }

  private static Scalar plain(PrimitiveTypeName stored) {
    return switch (stored) {
      case BOOLEAN ->
          new Scalar(
              Kind.BOOLEAN,
              ValueKind.BOOLEAN,
              (column, text) -> text.add(Boolean.toString(column.getBoolean())));
      case INT32 -> integer(Integer.SIZE, true);
      case INT64 -> integer(Long.SIZE, true);
      case FLOAT ->
          new Scalar(
              Kind.REAL,
              ValueKind.NUMBER,
              (column, text) -> text.add(NumberOutput.toString(column.getFloat(), true)));
      case DOUBLE ->
          new Scalar(
              Kind.DOUBLE_PRECISION,
              ValueKind.NUMBER,
              (column, text) -> text.add(NumberOutput.toString(column.getDouble(), true)));
      case INT96 -> new Scalar(Kind.TIMESTAMP, ValueKind.TEXT, Scalar::int96);
      case BINARY, FIXED_LEN_BYTE_ARRAY ->
          new Scalar(
              Optional.of(ColumnType.varbyte(ColumnType.MAX_VARBYTE)),
              ValueKind.BINARY,
              (column, text) -> text.hex(bytes(column)));
    };
  }

  private static Scalar integer(int bits, boolean signed) {
    if (bits == Long.SIZE) {
      return signed
          ? new Scalar(
              Kind.BIGINT, ValueKind.NUMBER, (column, text) -> text.integer(column.getLong()))
          : new Scalar(
              Optional.of(ColumnType.decimal(20, 0)),
              ValueKind.NUMBER,
              (column, text) -> text.add(Long.toUnsignedString(column.getLong())));
    }
    int needed = signed ? bits : bits + 1;
    Kind type =
        needed <= Short.SIZE ? Kind.SMALLINT : needed <= Integer.SIZE ? Kind.INTEGER : Kind.BIGINT;
    long mask = signed ? -1 : 0xffffffffL;
    return new Scalar(
        type, ValueKind.NUMBER, (column, text) -> text.integer(column.getInteger() & mask));
  }

  private static Scalar decimal(PrimitiveTypeName stored, int precision, int scale) {
    if (scale < 0 || scale > 1000) {
      throw new IllegalArgumentException("a decimal has the scale " + scale);
    }
    boolean fits = precision <= ColumnType.MAX_PRECISION && scale < ColumnType.MAX_PRECISION;
    boolean whole = stored == PrimitiveTypeName.INT32 || stored == PrimitiveTypeName.INT64;
    return new Scalar(
        fits ? Optional.of(ColumnType.decimal(precision, scale)) : Optional.empty(),
        ValueKind.NUMBER,
        (column, text) ->
            text.add(
                (whole
                        ? BigDecimal.valueOf(whole(column, stored), scale)
                        : decimalOf(column.getBinary().getBytesUnsafe(), scale))
                    .toPlainString()));
  }

  private static BigDecimal decimalOf(byte[] unscaled, int scale) {
    BigInteger number = new BigInteger(unscaled);
    return number.bitLength() < Long.SIZE
        ? BigDecimal.valueOf(number.longValue(), scale)
        : new BigDecimal(number, scale);
  }

  private static Scalar timestamp(long unit, boolean utc) {
    String zone = utc ? "+00" : "";
    return new Scalar(
        utc ? Kind.TIMESTAMPTZ : Kind.TIMESTAMP,
        ValueKind.TEXT,
        (column, text) -> {
          text.timestamp(0, column.getLong(), unit);
          text.add(zone);
        });
  }

  private static void int96(ColumnReader column, ValueText text) {
    ByteBuffer value = bytes(column).order(ByteOrder.LITTLE_ENDIAN);
    long nanos = value.getLong();
    text.timestamp(value.getInt() - JULIAN_DAY_OF_EPOCH, nanos, NANOS);
  }

  private static void uuid(ColumnReader column, ValueText text) {
    ByteBuffer value = bytes(column);
    text.add(new UUID(value.getLong(), value.getLong()).toString());
  }

  /** Months and seconds in one value fit neither of Redshift's interval types, so it is text. */
  private static void interval(ColumnReader column, ValueText text) {
    ByteBuffer value = bytes(column).order(ByteOrder.LITTLE_ENDIAN);
    text.add(
        "P"
            + Integer.toUnsignedString(value.getInt())
            + "M"
            + Integer.toUnsignedString(value.getInt())
            + "DT");
    text.add(BigDecimal.valueOf(Integer.toUnsignedLong(value.getInt()), 3) + "S");
  }

  private static void halfFloat(ColumnReader column, ValueText text) {
    short bits = bytes(column).order(ByteOrder.LITTLE_ENDIAN).getShort();
    int exponent = bits >> 10 & 0x1f;
    int fraction = bits & 0x3ff;
    float size =
        switch (exponent) {
          case 0 -> Math.scalb((float) fraction, -24);
          case 0x1f -> fraction == 0 ? Float.POSITIVE_INFINITY : Float.NaN;
          default -> Math.scalb((float) (fraction | 0x400), exponent - 25);
        };
    text.add(NumberOutput.toString(bits < 0 ? -size : size, true));
  }

  private static long whole(ColumnReader column, PrimitiveTypeName stored) {
    return stored == PrimitiveTypeName.INT32 ? column.getInteger() : column.getLong();
  }

  private static ByteBuffer bytes(ColumnReader column) {
    ByteBuffer value = column.getBinary().toByteBuffer();
    // One byte past the limit is enough to have the record refused.
    return value.limit(Math.min(value.limit(), value.position() + Records.MAX_RECORD_BYTES + 1));
  }

  private static long ticksASecond(LogicalTypeAnnotation.TimeUnit unit) {
    return switch (unit) {
      case MILLIS -> 1_000;
      case MICROS -> 1_000_000;
      case NANOS -> NANOS;
    };
  }
}
