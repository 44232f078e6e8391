package io.sluice.sandbox.copy;

import io.sluice.sandbox.sql.SqlError;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.ParquetRuntimeException;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReadStoreImpl;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.DummyRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** FORMAT AS PARQUET: flat columns, matched by position, one row group in memory at a time. */
final class ParquetRows implements Rows {
  private final ParquetFileReader file;
  private final MessageType schema;
  private final List<Function<ColumnReader, String>> toText = new ArrayList<>();
  private List<ColumnReader> group = List.of();
  private long leftInGroup;
  private long row;

  ParquetRows(Path path, List<TargetColumn> columns) throws IOException {
    try {
      file =
          new ParquetFileReader(
              new LocalInputFile(path),
              ParquetReadOptions.builder(new PlainParquetConfiguration())
                  .withCodecFactory(new ParquetCodecs())
                  .build());
    } catch (RuntimeException e) {
      throw SqlError.scan(15001, "File '" + path.getFileName() + "' is not valid Parquet");
    }
    schema = file.getFileMetaData().getSchema();
    try {
      match(columns);
    } catch (SqlError e) {
      file.close();
      throw e;
    }
  }

  @Override
  public boolean next(@Nullable String[] values) throws IOException {
    try {
      return read(values);
    } catch (ParquetRuntimeException e) {
      throw SqlError.scan(15001, "A page cannot be read: " + e.getMessage());
    }
  }

  private boolean read(@Nullable String[] values) throws IOException {
    if (leftInGroup == 0 && !nextGroup()) {
      return false;
    }
    leftInGroup--;
    row++;
    for (int i = 0; i < values.length; i++) {
      ColumnReader column = group.get(i);
      boolean present =
          column.getCurrentDefinitionLevel() == column.getDescriptor().getMaxDefinitionLevel();
      values[i] = present ? toText.get(i).apply(column) : null;
      column.consume();
    }
    return true;
  }

  @Override
  public long line() {
    return row;
  }

  @Override
  public String rawLine() {
    return "";
  }

  @Override
  public void close() throws IOException {
    file.close();
  }

  private void match(List<TargetColumn> columns) {
    if (schema.getFieldCount() != columns.size()) {
      throw SqlError.scan(
          15007,
          "Unmatched number of columns between table and file. Table columns: "
              + columns.size()
              + ", Data columns: "
              + schema.getFieldCount());
    }
    for (int i = 0; i < columns.size(); i++) {
      Type source = schema.getType(i);
      boolean flat = source.isPrimitive() && !source.isRepetition(Type.Repetition.REPEATED);
      Function<ColumnReader, String> reader =
          flat ? ParquetValues.reader(source.asPrimitiveType(), columns.get(i)) : null;
      if (reader == null) {
        throw SqlError.scan(
            15007,
            "File has an incompatible Parquet schema for column '"
                + columns.get(i).name()
                + "'. Column type: "
                + columns.get(i).type()
                + ", Parquet schema: "
                + source);
      }
      toText.add(reader);
    }
  }

  private boolean nextGroup() throws IOException {
    PageReadStore pages = file.readNextRowGroup();
    if (pages == null) {
      return false;
    }
    var store =
        new ColumnReadStoreImpl(
            pages,
            new DummyRecordConverter(schema).getRootConverter(),
            schema,
            file.getFileMetaData().getCreatedBy());
    group = schema.getColumns().stream().map(store::getColumnReader).toList();
    leftInGroup = pages.getRowCount();
    return true;
  }
}
