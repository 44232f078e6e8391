package io.sluice.sandbox.copy;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.CharacterCodingException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.time.temporal.JulianFields;
import java.util.HexFormat;
import java.util.Locale;
import java.util.function.Function;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/** Which Parquet types load into which columns, and their values as text. Nothing is converted. */
final class ParquetValues {
  private static final DateTimeFormatter TIMESTAMP =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSSSSSx", Locale.ROOT)
          .withZone(ZoneOffset.UTC);

  private ParquetValues() {}

  /** Null if the types do not match. */
  static @Nullable Function<ColumnReader, String> reader(
      PrimitiveType source, TargetColumn target) {
    PrimitiveTypeName stored = source.getPrimitiveTypeName();
    LogicalTypeAnnotation meaning = source.getLogicalTypeAnnotation();
    boolean integer = meaning == null || meaning instanceof IntLogicalTypeAnnotation;
    boolean bytes =
        stored == PrimitiveTypeName.BINARY && !(meaning instanceof DecimalLogicalTypeAnnotation);
    return switch (target.type()) {
      case "bool" ->
          stored == PrimitiveTypeName.BOOLEAN ? in -> Boolean.toString(in.getBoolean()) : null;
      case "int2", "int4" ->
          stored == PrimitiveTypeName.INT32 && integer
              ? in -> Integer.toString(in.getInteger())
              : null;
      case "int8" ->
          stored == PrimitiveTypeName.INT64 && integer ? in -> Long.toString(in.getLong()) : null;
      case "float4" ->
          stored == PrimitiveTypeName.FLOAT ? in -> Float.toString(in.getFloat()) : null;
      case "float8" ->
          stored == PrimitiveTypeName.DOUBLE ? in -> Double.toString(in.getDouble()) : null;
      case "varchar", "char" -> bytes ? ParquetValues::text : null;
      case "varbyte" -> bytes ? in -> HexFormat.of().formatHex(in.getBinary().getBytes()) : null;
      case "date" ->
          meaning instanceof DateLogicalTypeAnnotation
              ? in -> LocalDate.ofEpochDay(in.getInteger()).toString()
              : null;
      case "numeric" ->
          meaning instanceof DecimalLogicalTypeAnnotation decimal
                  && decimal.getScale() == target.scale()
              ? in -> new BigDecimal(unscaled(in, stored), target.scale()).toPlainString()
              : null;
      case "timestamp", "timestamptz" -> timestamps(stored, meaning);
      default -> null;
    };
  }

  private static String text(ColumnReader in) {
    try {
      return UTF_8.newDecoder().decode(in.getBinary().toByteBuffer()).toString();
    } catch (CharacterCodingException e) {
      throw BadData.notUtf8();
    }
  }

  private static BigInteger unscaled(ColumnReader in, PrimitiveTypeName stored) {
    return switch (stored) {
      case INT32 -> BigInteger.valueOf(in.getInteger());
      case INT64 -> BigInteger.valueOf(in.getLong());
      default -> new BigInteger(in.getBinary().getBytes());
    };
  }

  /** Redshift is reported to misread nanoseconds, so they do not load. */
  private static @Nullable Function<ColumnReader, String> timestamps(
      PrimitiveTypeName stored, @Nullable LogicalTypeAnnotation meaning) {
    if (stored == PrimitiveTypeName.INT96) {
      return ParquetValues::julian;
    }
    if (!(meaning instanceof TimestampLogicalTypeAnnotation timestamp)
        || timestamp.getUnit() == LogicalTypeAnnotation.TimeUnit.NANOS) {
      return null;
    }
    ChronoUnit unit = ChronoUnit.valueOf(timestamp.getUnit().name());
    return in -> TIMESTAMP.format(Instant.EPOCH.plus(in.getLong(), unit));
  }

  private static String julian(ColumnReader in) {
    ByteBuffer bytes = in.getBinary().toByteBuffer().order(ByteOrder.LITTLE_ENDIAN);
    long nanos = bytes.getLong();
    return TIMESTAMP.format(
        LocalDate.EPOCH
            .with(JulianFields.JULIAN_DAY, bytes.getInt())
            .atStartOfDay(ZoneOffset.UTC)
            .plusNanos(nanos));
  }
}
