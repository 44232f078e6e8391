package io.sluice.format.json;

import io.sluice.format.Block;
import io.sluice.format.Buffers;
import io.sluice.format.Layout;
import io.sluice.format.RecordReader;
import io.sluice.format.Records;
import io.sluice.format.Text;
import io.sluice.schema.Words;
import java.io.IOException;
import java.io.PushbackInputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Cuts JSON Lines at line ends, so that a broken record spoils only its own line. */
final class JsonLinesReader implements RecordReader {
  private static final int LOOK_BYTES = 4096;

  private final Layout layout;
  private final Text text;
  private final PushbackInputStream stream;
  private long line = 1;
  private boolean ended;

  JsonLinesReader(Layout layout, Text text) {
    this.layout = layout;
    this.text = text;
    this.stream = new PushbackInputStream(text.utf8(), LOOK_BYTES);
  }

  @Override
  public Layout layout() {
    return layout;
  }

  @Override
  public @Nullable Block next() throws IOException {
    if (ended) {
      return null;
    }
    byte[] bytes = Buffers.take(Block.BYTES);
    int size = read(bytes, 0, Block.BYTES - LOOK_BYTES);
    Spans spans = new Spans();
    int start = 0;
    for (int end; (end = lineEnd(bytes, start, size)) < size; start = end + 1) {
      addLine(spans, bytes, start, end);
    }
    int end = size;
    while (end == size && !ended && size - start <= Records.MAX_RECORD_BYTES) {
      if (size + LOOK_BYTES + Words.SLACK > bytes.length) {
        bytes = Arrays.copyOf(bytes, 2 * bytes.length);
      }
      size += read(bytes, size, LOOK_BYTES);
      end = lineEnd(bytes, end, size);
    }
    if (end - start > Records.MAX_RECORD_BYTES) {
      throw Json.tooLong(layout.name(), line);
    }
    if (end + 1 < size) {
      stream.unread(bytes, end + 1, size - end - 1);
      ended = false;
    }
    addLine(spans, bytes, start, end);
    return new JsonBlock(text, bytes, spans, end == size && end > start);
  }

  private int read(byte[] into, int at, int wanted) throws IOException {
    int read = stream.readNBytes(into, at, wanted);
    ended = read < wanted;
    return read;
  }

  private void addLine(Spans spans, byte[] bytes, int start, int end) {
    while (start < end && isSpace(bytes[start])) {
      start++;
    }
    while (start < end && isSpace(bytes[end - 1])) {
      end--;
    }
    if (start < end) {
      spans.add(start, end, line);
    }
    line++;
  }

  private static boolean isSpace(byte character) {
    return character == ' ' || character == '\r' || character == '\t';
  }

  private static int lineEnd(byte[] bytes, int from, int to) {
    for (int at = from; at < to; at += Long.BYTES) {
      long found = Words.zeros(Words.get(bytes, at) ^ ('\n' * Words.ONES));
      if (found != 0) {
        return Math.min(to, at + Long.numberOfTrailingZeros(found) / Byte.SIZE);
      }
    }
    return to;
  }
}
