package io.sluice.plan.asis;

import io.sluice.format.parquet.ParquetReader;
import io.sluice.schema.Column;
import io.sluice.schema.ColumnType;
import io.sluice.schema.ColumnType.Kind;
import java.util.List;
import java.util.Optional;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;

/** COPY converts no Parquet type and misreads some without a word, so only exact fits pass. */
final class ParquetFit {
  private ParquetFit() {}

  static CopyLayout layoutOf(MessageType schema, TableFit fit) {
    List<Column> columns = fit.columnsFor(schema.getFields().stream().map(Type::getName).toList());
    for (int i = 0; i < columns.size(); i++) {
      Type field = schema.getType(i);
      ColumnType column = columns.get(i).type();
      refuseUnsafe(field, field.getName(), fit);
      Optional<ColumnType> stored = ParquetReader.typeOf(field);
      if (stored.isEmpty() || !fits(field, stored.get(), column)) {
        String has = isNested(field) ? "nested values, which need SUPER" : field.toString().strip();
        throw fit.refusal(
            field.getName(),
            "wrong-type",
            "the table has " + column + ", but the file has " + has,
            "Make the two types agree, or load it without asIs.");
      }
    }
    return new CopyLayout.Parquet(
        columns, schema.getFields().stream().anyMatch(ParquetFit::isNested));
  }

  private static boolean isNested(Type field) {
    return !field.isPrimitive() || field.isRepetition(Type.Repetition.REPEATED);
  }

  private static boolean fits(Type field, ColumnType stored, ColumnType column) {
    return switch (stored.kind()) {
      // To COPY, a column of JSON text is only text.
      case SUPER -> isNested(field) ? column.kind() == Kind.SUPER : column.isText();
      case VARCHAR -> column.isText();
      case VARBYTE -> column.kind() == Kind.VARBYTE || column.isText();
      case TIMESTAMPTZ -> column.kind() == Kind.TIMESTAMPTZ || column.kind() == Kind.TIMESTAMP;
      case TIMESTAMP ->
          column.kind() == Kind.TIMESTAMP
              || (column.kind() == Kind.TIMESTAMPTZ
                  && field.asPrimitiveType().getPrimitiveTypeName() == PrimitiveTypeName.INT96);
      default -> stored.equals(column);
    };
  }

  private static void refuseUnsafe(Type field, String column, TableFit fit) {
    LogicalTypeAnnotation type = field.getLogicalTypeAnnotation();
    if (type instanceof TimestampLogicalTypeAnnotation timestamp
        && timestamp.getUnit() == TimeUnit.NANOS) {
      throw fit.refusal(
          column,
          "unsafe-unit",
          "its timestamps count nanoseconds, which COPY may load as far-future dates",
          "Write them in microseconds, or load it without asIs.");
    }
    if (type instanceof TimeLogicalTypeAnnotation time && time.getUnit() != TimeUnit.MICROS) {
      throw fit.refusal(
          column,
          "unsafe-unit",
          "its times count " + time.getUnit() + ", which COPY is not known to convert",
          "Write them in microseconds, or load it without asIs.");
    }
    if ((type instanceof IntLogicalTypeAnnotation integer && !integer.isSigned())
        || type instanceof LogicalTypeAnnotation.UUIDLogicalTypeAnnotation
        || type instanceof LogicalTypeAnnotation.Float16LogicalTypeAnnotation
        || type instanceof LogicalTypeAnnotation.IntervalLogicalTypeAnnotation
        || type instanceof LogicalTypeAnnotation.VariantLogicalTypeAnnotation) {
      throw fit.refusal(
          column, "wrong-type", "COPY is not known to read Parquet's " + type, AsIs.USE_CHECKS);
    }
    if (!field.isPrimitive()) {
      field.asGroupType().getFields().forEach(child -> refuseUnsafe(child, column, fit));
    }
  }
}
