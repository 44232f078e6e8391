package io.sluice.format.parquet;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import io.sluice.format.Records;
import io.sluice.format.Refusal;
import io.sluice.schema.Cells;
import io.sluice.schema.Misfit;
import io.sluice.schema.ValueKind;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Puts the rows of one row group together from its columns. Nested values become JSON. */
final class Rows {
  private static final JsonFactory JSON =
      new JsonFactoryBuilder()
          .rootValueSeparator((String) null)
          .enable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
          .build();
  private static final Misfit NOT_UTF8 =
      new Misfit(
          "bad-encoding",
          "the string is not valid UTF-8",
          "Write it as UTF-8, or as a binary column.");
  private static final Misfit NOT_FOR_SUPER =
      new Misfit(
          "bad-json",
          "the nested value holds NUL, NaN or Infinity, which SUPER cannot",
          "Write null in its place.");
  private static final Misfit BAD_MAP_KEY =
      new Misfit(
          "duplicate-key",
          "a map has a key that is null or appears twice",
          "Give each of its values a key of its own.");

  private static final int CELLS_A_FILL = 32 * 1024;

  private final String file;
  private final Shape[] fields;
  private final Leaf[] columns;
  private final int[] fixedFields;
  private final int[] otherFields;
  private final ByteArrayOutputStream written = new ByteArrayOutputStream();
  private final JsonGenerator json;
  private @Nullable Misfit misfit;
  private long row;
  private long rowBytes;

  Rows(String file, List<Shape> fields, List<Leaf> columns) throws IOException {
    this.file = file;
    this.fields = fields.toArray(Shape[]::new);
    this.columns = columns.toArray(Leaf[]::new);
    this.fixedFields = IntStream.range(0, fields.size()).filter(this::hasFixedWidth).toArray();
    this.otherFields = IntStream.range(0, fields.size()).filter(at -> !hasFixedWidth(at)).toArray();
    this.json = JSON.createGenerator(written);
  }

  private boolean hasFixedWidth(int field) {
    return !fields[field].isNested() && columns[fields[field].firstLeaf()].hasFixedWidth();
  }

  /**
   * Fills empty records from a row on, and returns the next row. Values of any length decide how
   * many rows fit; the others are then read a column at a time, which is much faster.
   */
  long readInto(Records records, long firstRow, long endRow) throws IOException {
    long limit = Math.min(endRow, firstRow + CELLS_A_FILL / Math.max(1, fields.length));
    for (row = firstRow; row < limit && !records.isFull(); row++) {
      readOtherFields(records);
    }
    for (int column : fixedFields) {
      readColumn(records.cells(), column);
    }
    for (int at = 0; records.wantsOriginals() && at < records.size(); at++) {
      keepAsJsonLine(records, at);
    }
    records.traits(
        new Records.Traits(false, false, Arrays.stream(columns).anyMatch(Leaf::sawNul), 0, false));
    return row;
  }

  private void readColumn(Cells cells, int column) {
    Leaf leaf = columns[fields[column].firstLeaf()];
    int defined = fields[column].defined();
    for (int at = 0; at < cells.rows(); at++) {
      if (leaf.definitionLevel() < defined) {
        leaf.skip();
      } else {
        leaf.take();
        leaf.copyTo(cells, at, column);
      }
    }
  }

  private void readOtherFields(Records records) throws IOException {
    rowBytes = 0;
    records.begin(row);
    for (int column : otherFields) {
      Shape field = fields[column];
      if (!field.repeated() && skipsAbsent(field)) {
        continue;
      }
      if (field.isNested()) {
        writeField(field);
        byte[] value = takeJson();
        records.put(column, ValueKind.NESTED, value, 0, value.length);
      } else {
        take(field).copyTo(records.cells(), records.size() - 1, column);
      }
      if (misfit != null) {
        Cells cells = records.cells();
        records.reject(field.name(), cells.text(cells.get(records.size() - 1, column)), misfit);
        misfit = null;
      }
    }
  }

  private boolean skipsAbsent(Shape field) {
    if (columns[field.firstLeaf()].definitionLevel() >= field.defined()) {
      return false;
    }
    for (int leaf = field.firstLeaf(); leaf < field.endLeaf(); leaf++) {
      columns[leaf].skip();
    }
    return true;
  }

  private Leaf take(Shape field) {
    Leaf leaf = columns[field.firstLeaf()];
    if (!leaf.take()) {
      misfit = NOT_UTF8;
    }
    count(leaf.length());
    return leaf;
  }

  private void count(int bytes) {
    rowBytes += bytes;
    if (rowBytes > Records.MAX_RECORD_BYTES) {
      throw Refusal.of(
          file,
          row,
          "record-too-long",
          "the row is longer than 4 MiB, which is Redshift's limit",
          "Shorten it.");
    }
  }

  private void writeField(Shape field) throws IOException {
    count(1);
    if (field.form() == Shape.Form.MAP_ENTRY) {
      writeMap(field);
    } else if (field.repeated()) {
      json.writeStartArray();
      for (boolean more = !skipsAbsent(field); more; more = repeats(field)) {
        writeValue(field);
      }
      json.writeEndArray();
    } else if (skipsAbsent(field)) {
      json.writeNull();
    } else {
      writeValue(field);
    }
  }

  private boolean repeats(Shape field) {
    count(1);
    return columns[field.firstLeaf()].repetitionLevel() == field.repeats();
  }

  private void writeValue(Shape field) throws IOException {
    if (field.form() == Shape.Form.SCALAR) {
      Leaf leaf = take(field);
      ValueKind kind = leaf.kind();
      String value = leaf.text();
      if (value.indexOf(0) >= 0 || (kind == ValueKind.NUMBER && !isFinite(value))) {
        misfit = NOT_FOR_SUPER;
      }
      writeText(kind, value);
    } else if (field.form() == Shape.Form.WRAPPER) {
      writeField(field.children().get(0));
    } else {
      json.writeStartObject();
      for (Shape child : field.children()) {
        count(child.name().length());
        json.writeFieldName(child.name());
        writeField(child);
      }
      json.writeEndObject();
    }
  }

  private void writeMap(Shape entry) throws IOException {
    Shape key = entry.children().get(0);
    Set<String> keys = new HashSet<>();
    json.writeStartObject();
    for (boolean more = !skipsAbsent(entry); more; more = repeats(entry)) {
      String name = "";
      if (skipsAbsent(key)) {
        misfit = BAD_MAP_KEY;
      } else {
        name = take(key).text();
      }
      if (!keys.add(name)) {
        misfit = BAD_MAP_KEY;
      } else if (name.indexOf(0) >= 0) {
        misfit = NOT_FOR_SUPER;
      }
      json.writeFieldName(name);
      writeField(entry.children().get(1));
    }
    json.writeEndObject();
  }

  private void writeText(ValueKind kind, String value) throws IOException {
    switch (kind) {
      case NULL -> json.writeNull();
      case NUMBER, BOOLEAN, NESTED -> json.writeRawValue(value);
      default -> json.writeString(value);
    }
  }

  private static boolean isFinite(String number) {
    return Character.isDigit(number.charAt(number.length() - 1));
  }

  /** A row has no bytes of its own to set aside, and JSON Lines can be fixed and sent again. */
  private void keepAsJsonLine(Records records, int at) throws IOException {
    Cells cells = records.cells();
    json.writeStartObject();
    for (int column = 0; column < fields.length; column++) {
      long cell = cells.get(at, column);
      json.writeFieldName(fields[column].name());
      writeText(Cells.kind(cell), cells.text(cell));
    }
    json.writeEndObject();
    byte[] line = takeJson();
    records.original(at, line, 0, line.length);
  }

  private byte[] takeJson() throws IOException {
    json.flush();
    byte[] bytes = written.toByteArray();
    written.reset();
    return bytes;
  }
}
