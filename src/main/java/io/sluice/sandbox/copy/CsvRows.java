package io.sluice.sandbox.copy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.reader.CloseableIterator;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.CsvRecordHandler;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.reader.FieldModifier;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.CharsetDecoder;
import org.jspecify.annotations.Nullable;

/** FORMAT AS CSV. Bytes are read as Latin-1, so that bad UTF-8 can be traced to its field. */
final class CsvRows implements Rows {
  private static final int MAX_RECORD_BYTES = 64 << 20;
  private static final String BAD_QUOTES = "Invalid quote formatting for CSV";

  private final CharsetDecoder utf8 = UTF_8.newDecoder();
  private final CloseableIterator<CsvRecord> records;
  private final String delimiter;
  private final char quote;
  private final String nullMarker;
  private final long headerLines;
  private @Nullable CsvRecord record;
  private long line;
  private int strayQuoteIn = -1;

  CsvRows(InputStream in, CopyCommand command) {
    delimiter = command.get("DELIMITER", ",");
    quote = command.get("QUOTE", "\"").charAt(0);
    nullMarker = command.get("NULL", "\\N");
    headerLines = Long.parseLong(command.get("IGNOREHEADER", "0"));
    records =
        CsvReader.builder()
            .fieldSeparator(delimiter)
            .quoteCharacter(quote)
            .commentCharacter('\uffff')
            .skipEmptyLines(false)
            .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
            .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
            .allowUnclosedQuote(false)
            .maxBufferSize(MAX_RECORD_BYTES)
            .build(
                CsvRecordHandler.of(handler ->
                    handler.maxFieldSize(MAX_RECORD_BYTES).fieldModifier(new StrayQuotes())),
                new InputStreamReader(in, ISO_8859_1))
            .iterator();
  }

  @Override
  public boolean next(@Nullable String[] values) throws IOException {
    CsvRecord row = nextRecord();
    if (row == null) {
      return false;
    }
    if (strayQuoteIn >= 0 && strayQuoteIn < values.length) {
      throw new BadData(1214, BAD_QUOTES).in(strayQuoteIn, decode(row, strayQuoteIn));
    }
    if (row.getFieldCount() > values.length) {
      throw new BadData(1202, "Extra column(s) found");
    }
    if (row.getFieldCount() < values.length) {
      throw new BadData(1214, "Delimiter not found").in(row.getFieldCount() - 1, "");
    }
    for (int i = 0; i < values.length; i++) {
      String value = decode(row, i);
      values[i] = value.equals(nullMarker) ? null : value;
    }
    return true;
  }

  @Override
  public long line() {
    return line;
  }

  @Override
  public String rawLine() {
    return record == null ? "" : String.join(delimiter, record.getFields());
  }

  @Override
  public void close() throws IOException {
    records.close();
  }

  private @Nullable CsvRecord nextRecord() throws IOException {
    try {
      do {
        strayQuoteIn = -1;
        if (!records.hasNext()) {
          return null;
        }
        record = records.next();
        line = record.getStartingLineNumber();
      } while (line <= headerLines);
      return record;
    } catch (UncheckedIOException e) {
      throw e.getCause();
    } catch (CsvParseException e) {
      line += 1 + rawLine().chars().filter(c -> c == '\n').count();
      record = null;
      throw new BadData(1214, BAD_QUOTES);
    }
  }

  private String decode(CsvRecord row, int column) {
    String field = row.getField(column);
    for (int i = 0; i < field.length(); i++) {
      if (field.charAt(i) > 127) {
        try {
          return utf8.decode(ByteBuffer.wrap(field.getBytes(ISO_8859_1))).toString();
        } catch (CharacterCodingException e) {
          throw BadData.notUtf8().in(column, field);
        }
      }
    }
    return field;
  }

  /** FastCSV takes a quote in an unquoted field for text, and Redshift does not. */
  private final class StrayQuotes implements FieldModifier {
    @Override
    public String modify(long startingLine, int column, boolean quoted, String field) {
      if (!quoted && strayQuoteIn < 0 && field.indexOf(quote) >= 0) {
        strayQuoteIn = column;
      }
      return field;
    }
  }
}
