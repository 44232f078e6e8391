package io.sluice.format.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.format.Text;
import io.sluice.schema.Cells;
import io.sluice.schema.ValueKind;
import io.sluice.schema.Words;
import java.io.InputStream;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.Dictionary;
import org.apache.parquet.column.impl.ColumnReaderImpl;
import org.apache.parquet.io.api.PrimitiveConverter;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/** The values of one stored column in one row group, one after another, as text. */
final class Leaf {
  /** Values are pulled from the reader, so this only makes it tell dictionary entries. */
  private static final PrimitiveConverter BY_ENTRY =
      new PrimitiveConverter() {
        @Override
        public boolean hasDictionarySupport() {
          return true;
        }

        @Override
        public void setDictionary(Dictionary dictionary) {}
      };

  private static final Text UTF8 = new Text(InputStream.nullInputStream(), UTF_8, false);

  /** Long values cost little to spell again for their size, and much to keep. */
  private static final int MAX_REMEMBERED_BYTES = 40;

  private final Pages pages;
  private final Scalar scalar;
  private final ColumnReader reader;
  private final ValueText spelled = new ValueText();
  private final long[] cellByEntry;
  private final boolean fixedWidth;
  private int remembered;
  private long value;
  private boolean sawNul;

  Leaf(ColumnDescriptor column, Pages pages, Scalar scalar) {
    this.pages = pages;
    this.scalar = scalar;
    this.reader = new ColumnReaderImpl(column, pages, BY_ENTRY, null);
    this.cellByEntry = new long[pages.dictionarySize()];
    PrimitiveTypeName stored = column.getPrimitiveType().getPrimitiveTypeName();
    this.fixedWidth =
        stored != PrimitiveTypeName.BINARY
            && stored != PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY
            && scalar.type().isPresent();
  }

  /** Whether every value's text is short and ASCII. */
  boolean hasFixedWidth() {
    return fixedWidth;
  }

  int definitionLevel() {
    return reader.getCurrentDefinitionLevel();
  }

  int repetitionLevel() {
    return reader.getCurrentRepetitionLevel();
  }

  /** Passes a place that has no value. */
  void skip() {
    reader.consume();
  }

  /** Takes the next value, and says whether its text is valid UTF-8. */
  boolean take() {
    int entry = pages.usesDictionary() ? reader.getCurrentValueDictionaryID() : -1;
    value = entry < 0 ? Cells.NULL : cellByEntry[entry];
    boolean valid = value != Cells.NULL || spell(entry);
    reader.consume();
    return valid;
  }

  private boolean spell(int entry) {
    int start = remembered;
    spelled.keep(start);
    scalar.speller().spell(reader, spelled);
    int end = spelled.length();
    value = Cells.untyped(start, end);
    if (!fixedWidth) {
      byte[] bytes = spelled.bytes();
      sawNul |= Words.holds(bytes, start, end, '\0');
      if (!Words.isAscii(bytes, start, end) && UTF8.firstInvalid(bytes, start, end) >= 0) {
        return false;
      }
    }
    if (entry >= 0 && end - start <= MAX_REMEMBERED_BYTES) {
      cellByEntry[entry] = value;
      remembered = end;
    }
    return true;
  }

  /** Whether any value so far held a NUL. */
  boolean sawNul() {
    return sawNul;
  }

  ValueKind kind() {
    return scalar.kind();
  }

  /** Puts the value that was taken last into a cell. */
  void copyTo(Cells cells, int row, int column) {
    int start = cells.store(spelled.bytes(), Cells.start(value), length());
    cells.set(row, column, Cells.cell(kind(), start, length()));
  }

  int length() {
    return Cells.length(value);
  }

  String text() {
    return new String(spelled.bytes(), Cells.start(value), length(), UTF_8);
  }
}
