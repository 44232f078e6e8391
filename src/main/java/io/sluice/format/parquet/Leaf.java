package io.sluice.format.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.format.Text;
import io.sluice.schema.ValueKind;
import io.sluice.schema.Words;
import java.io.InputStream;
import java.util.Arrays;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.Dictionary;
import org.apache.parquet.column.impl.ColumnReaderImpl;
import org.apache.parquet.io.api.PrimitiveConverter;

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
  private final byte[][] textByEntry;
  private byte[] bytes = {};
  private int length;

  Leaf(ColumnDescriptor column, Pages pages, Scalar scalar) {
    this.pages = pages;
    this.scalar = scalar;
    this.reader = new ColumnReaderImpl(column, pages, BY_ENTRY, null);
    this.textByEntry = new byte[pages.dictionarySize()][];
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
    byte[] known = entry < 0 ? null : textByEntry[entry];
    boolean valid = true;
    if (known != null) {
      bytes = known;
      length = known.length;
    } else {
      valid = spell();
      if (valid && entry >= 0 && length <= MAX_REMEMBERED_BYTES) {
        textByEntry[entry] = Arrays.copyOf(bytes, length);
      }
    }
    reader.consume();
    return valid;
  }

  private boolean spell() {
    spelled.clear();
    scalar.speller().spell(reader, spelled);
    bytes = spelled.bytes();
    length = spelled.length();
    return Words.isAscii(bytes, 0, length) || UTF8.firstInvalid(bytes, 0, length) < 0;
  }

  ValueKind kind() {
    return scalar.kind();
  }

  /** Starts with the value that was taken last. */
  byte[] bytes() {
    return bytes;
  }

  int length() {
    return length;
  }

  String text() {
    return new String(bytes, 0, length, UTF_8);
  }
}
