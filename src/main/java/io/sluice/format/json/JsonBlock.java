package io.sluice.format.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.base.ParserBase;
import io.sluice.format.Block;
import io.sluice.format.Buffers;
import io.sluice.format.Records;
import io.sluice.format.Text;
import io.sluice.schema.Misfit;
import java.io.IOException;

/** Records with only white space between them. One parser reads on until one of them is broken. */
final class JsonBlock implements Block {
  private static final int SHOWN_BYTES = 200;
  private static final Misfit NOT_AN_OBJECT =
      new Misfit(
          "not-an-object",
          "the record is not a JSON object, so it names no columns",
          "Send each row as an object, such as {\"id\": 1}.");

  private final Text text;
  private final byte[] bytes;
  private final Spans spans;
  private final boolean endsMidLine;
  private int next;
  private int validUntil = -1;

  JsonBlock(Text text, byte[] bytes, Spans spans, boolean endsMidLine) {
    this.text = text;
    this.bytes = bytes;
    this.spans = spans;
    this.endsMidLine = endsMidLine;
  }

  @Override
  public boolean fill(Records records) throws IOException {
    ObjectReader objects = new ObjectReader(bytes, records);
    boolean broken = false;
    while (next < spans.count() && !records.isFull()) {
      broken = !readRun(objects, records);
    }
    boolean more = next < spans.count();
    records.traits(
        new Records.Traits(false, false, objects.sawNul(), 0, broken && endsMidLine && !more));
    return more;
  }

  /** Returns false if it stopped at a record that it could not parse, and has rejected. */
  private boolean readRun(ObjectReader objects, Records records) throws IOException {
    int origin = spans.start(next);
    int limit = spans.end(spans.count() - 1);
    try (ParserBase parser = Json.parser(bytes, origin, limit)) {
      while (next < spans.count() && !records.isFull()) {
        int start = spans.start(next);
        int end = spans.end(next);
        records.begin(spans.line(next++));
        if (records.wantsOriginals()) {
          records.original(records.size() - 1, bytes, start, end - start);
        }
        if (validUntil < start) {
          int invalid = text.firstInvalid(bytes, start, limit);
          validUntil = invalid < 0 ? limit : invalid;
        }
        if (validUntil < end || !objects.read(parser, origin, end)) {
          String shown = new String(bytes, start, Math.min(end - start, SHOWN_BYTES), UTF_8);
          records.reject(
              null,
              shown,
              validUntil < end ? text.invalid(bytes[validUntil]) : diagnose(start, end));
          return false;
        }
      }
    }
    return true;
  }

  /** Parses the record alone, since the shared parser may have run on into the next. */
  private Misfit diagnose(int start, int end) throws IOException {
    try (ParserBase parser = Json.parser(bytes, start, end)) {
      JsonToken first = parser.nextToken();
      ObjectReader.refuseDuplicatesWithin(parser);
      parser.skipChildren();
      return first == JsonToken.START_OBJECT
          ? Json.malformed("more follows the object on its line")
          : NOT_AN_OBJECT;
    } catch (JsonProcessingException e) {
      return Json.misfit(e);
    }
  }

  @Override
  public void close() {
    Buffers.give(bytes);
  }
}
