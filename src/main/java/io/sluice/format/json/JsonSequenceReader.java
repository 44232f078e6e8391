package io.sluice.format.json;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.base.ParserBase;
import io.sluice.format.Block;
import io.sluice.format.Buffers;
import io.sluice.format.Layout;
import io.sluice.format.RecordReader;
import io.sluice.format.Records;
import io.sluice.format.Refusal;
import io.sluice.format.Text;
import io.sluice.schema.Misfit;
import io.sluice.schema.Words;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Cuts an array of objects, or objects that follow one another in any layout. Only a parser can
 * find where these end, so a syntax error refuses the file.
 */
final class JsonSequenceReader implements RecordReader {
  private final Layout layout;
  private final Text text;
  private final Recording recording = new Recording();
  private final ParserBase parser;
  private boolean inArray;
  private long line;

  JsonSequenceReader(Layout layout, Text text) throws IOException {
    this.layout = layout;
    this.text = text;
    this.parser = Json.parser(recording);
  }

  @Override
  public Layout layout() {
    return layout;
  }

  @Override
  public @Nullable Block next() throws IOException {
    Spans spans = new Spans();
    int end = 0;
    try {
      while (end < Block.BYTES / 2 && startsRecord()) {
        // Records that share a line are numbered on from it, so that each has its own place.
        line = Math.max(line + 1, parser.getTokenLineNr());
        int start = recording.indexOf(Json.offset(parser));
        parser.skipChildren().finishToken();
        end =
            parser.currentToken().isStructEnd()
                ? recording.indexOf(Json.offset(parser)) + 1
                : parser.currentToken() == JsonToken.VALUE_STRING
                    ? recording.indexOf(parser.currentLocation().getByteOffset())
                    : start + parser.getTextLength();
        if (end - start > Records.MAX_RECORD_BYTES) {
          throw Json.tooLong(layout.name(), line);
        }
        spans.add(start, end, line);
      }
    } catch (JsonProcessingException e) {
      throw refusal(e);
    }
    return spans.count() == 0
        ? null
        : new JsonBlock(text, asLines(recording.take(end), spans), spans, false);
  }

  private boolean startsRecord() throws IOException {
    JsonToken token = parser.nextToken();
    while (token == (inArray ? JsonToken.END_ARRAY : JsonToken.START_ARRAY)) {
      inArray = !inArray;
      token = parser.nextToken();
    }
    return token != null;
  }

  /** Blanks the commas and brackets between records, and the line ends within them. */
  private static byte[] asLines(byte[] bytes, Spans spans) {
    for (int record = 0; record < spans.count(); record++) {
      Arrays.fill(bytes, record == 0 ? 0 : spans.end(record - 1), spans.start(record), (byte) ' ');
      for (int at = spans.start(record); at < spans.end(record); at++) {
        if (bytes[at] == '\n' || bytes[at] == '\r') {
          bytes[at] = ' ';
        }
      }
    }
    return bytes;
  }

  private Refusal refusal(JsonProcessingException failure) {
    long at = Math.max(line, parser.currentLocation().getLineNr());
    if (recording.ended) {
      return Refusal.of(
              layout.name(),
              at,
              "cut-off",
              "the JSON stops before its end",
              "Send the whole file again.")
          .unfinished();
    }
    int invalid = text.firstInvalid(recording.bytes, 0, recording.size);
    boolean undecodable =
        invalid >= 0 && invalid <= recording.indexOf(parser.currentLocation().getByteOffset());
    Misfit misfit = undecodable ? text.invalid(recording.bytes[invalid]) : Json.misfit(failure);
    return Refusal.of(layout.name(), at, misfit.cause(), misfit.reason(), misfit.fix());
  }

  @Override
  public void close() throws IOException {
    parser.close();
  }

  /** Keeps what the parser reads until a block takes it. */
  private final class Recording extends InputStream {
    private byte[] bytes = Buffers.take(Block.BYTES);
    private int size;
    private long taken;
    private boolean ended;

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] into, int at, int wanted) throws IOException {
      if (size > Records.MAX_RECORD_BYTES + Block.BYTES) {
        throw Json.tooLong(layout.name(), line);
      }
      int read = text.utf8().read(into, at, wanted);
      ended = read < 0;
      if (!ended) {
        if (size + read + Words.SLACK > bytes.length) {
          bytes = Arrays.copyOf(bytes, 2 * (size + read));
        }
        System.arraycopy(into, at, bytes, size, read);
        size += read;
      }
      return read;
    }

    int indexOf(long offset) {
      return (int) (offset - taken);
    }

    byte[] take(int count) {
      byte[] block = bytes;
      size -= count;
      taken += count;
      bytes = Buffers.take(size);
      System.arraycopy(block, count, bytes, 0, size);
      return block;
    }
  }
}
