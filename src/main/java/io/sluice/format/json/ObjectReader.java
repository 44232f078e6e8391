package io.sluice.format.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.base.ParserBase;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.core.json.DupDetector;
import com.fasterxml.jackson.core.json.JsonReadContext;
import io.sluice.format.Records;
import io.sluice.schema.Misfit;
import io.sluice.schema.ValueKind;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Puts the values of one object after another into {@link Records}. Jackson checks the syntax; the
 * values are copied from the source's own bytes, so numbers stay exact and none becomes a String.
 */
final class ObjectReader {
  private static final Misfit HALF_CHARACTER =
      new Misfit(
          "bad-encoding",
          "a \\u escape gives half of a character",
          "Write both halves of the surrogate pair, or neither.");
  private static final Misfit NESTED_NUL =
      new Misfit(
          "nul",
          "the nested value holds a NUL character, which Redshift cannot load",
          "Remove \\u0000 from it.");
  private static final Misfit NESTED_NAN =
      new Misfit(
          "bad-json",
          "the nested value holds NaN or Infinity, which SUPER cannot",
          "Write null or a string in its place.");

  private final byte[] bytes;
  private final Records records;
  private final Map<String, Key> keys = new HashMap<>();
  private final Key beforeFirst = new Key("", -1);
  private byte[] compacted = new byte[0];
  private boolean doubtfulEscape;
  private boolean sawNul;

  private static final class Key {
    final SerializedString name;
    final int column;
    int lastRow;

    /** What followed it last time. Keys nearly always come in the same order. */
    Key next = this;

    Key(String name, int column) {
      this.name = new SerializedString(name);
      this.column = column;
    }
  }

  ObjectReader(byte[] bytes, Records records) {
    this.bytes = bytes;
    this.records = records;
  }

  boolean sawNul() {
    return sawNul;
  }

  /**
   * Reads into the current record.
   *
   * @param origin where the parser's input starts
   * @return whether the parser found one well-formed object that ends at {@code end}
   */
  boolean read(ParserBase parser, int origin, int end) throws IOException {
    try {
      if (parser.nextToken() != JsonToken.START_OBJECT) {
        return false;
      }
      for (Key key = after(beforeFirst, parser); key != null; key = after(key, parser)) {
        JsonToken token = parser.nextToken();
        int at = origin + (int) Json.offset(parser);
        if (at >= end || key.lastRow == records.size()) {
          return false;
        }
        key.lastRow = records.size();
        int column = key.column;
        switch (token) {
          case VALUE_STRING -> putString(parser, column, at + 1, end);
          case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT ->
              records.put(column, ValueKind.NUMBER, bytes, at, parser.getTextLength());
          case VALUE_TRUE -> records.put(column, ValueKind.BOOLEAN, bytes, at, "true".length());
          case VALUE_FALSE -> records.put(column, ValueKind.BOOLEAN, bytes, at, "false".length());
          case START_OBJECT, START_ARRAY ->
              putNested(parser, key.name.getValue(), column, origin, at);
          default -> {}
        }
      }
      return origin + Json.offset(parser) == end - 1;
    } catch (JsonProcessingException e) {
      return false;
    }
  }

  /**
   * Reads the next key, or the object's end. Jackson matches a key that it is told to expect
   * fastest.
   */
  private @Nullable Key after(Key previous, ParserBase parser) throws IOException {
    if (parser.nextFieldName(previous.next.name) && previous.next != beforeFirst) {
      return previous.next;
    }
    if (parser.currentToken() != JsonToken.FIELD_NAME) {
      return null;
    }
    previous.next =
        keys.computeIfAbsent(parser.currentName(), name -> new Key(name, records.column(name)));
    return previous.next;
  }

  private void putString(ParserBase parser, int column, int start, int limit) throws IOException {
    int end = start;
    while (end < limit && bytes[end] != '"' && bytes[end] != '\\') {
      end++;
    }
    if (bytes[end] == '"') {
      records.put(column, ValueKind.TEXT, bytes, start, end - start);
      return;
    }
    String value = parser.getText();
    if (hasHalfCharacter(value)) {
      records.reject(parser.currentName(), value, HALF_CHARACTER);
    } else {
      sawNul |= value.indexOf(0) >= 0;
      records.put(column, ValueKind.TEXT, value);
    }
  }

  private void putNested(ParserBase parser, String key, int column, int origin, int start)
      throws IOException {
    refuseDuplicatesWithin(parser);
    Misfit misfit = null;
    for (int depth = 1; depth > 0; ) {
      switch (parser.nextToken()) {
        case START_OBJECT, START_ARRAY -> depth++;
        case END_OBJECT, END_ARRAY -> depth--;
        case VALUE_NUMBER_FLOAT ->
            misfit = isFinite(origin + (int) Json.offset(parser)) ? misfit : NESTED_NAN;
        default -> {}
      }
    }
    int end = origin + (int) Json.offset(parser) + 1;
    int length = compact(start, end);
    if (misfit == null && doubtfulEscape) {
      misfit = checkEscapes(start, end);
    }
    if (misfit == null) {
      records.put(column, ValueKind.NESTED, compacted, 0, length);
    } else {
      records.reject(key, new String(compacted, 0, length, UTF_8), misfit);
    }
  }

  /** Turned on for the whole parser, Jackson's check would build a set for every record. */
  static void refuseDuplicatesWithin(ParserBase parser) {
    JsonReadContext context = parser.getParsingContext();
    if (context.getDupDetector() == null) {
      context.withDupDetector(DupDetector.rootDetector(parser));
    }
  }

  private boolean isFinite(int number) {
    return bytes[number] != '+' && bytes[bytes[number] == '-' ? number + 1 : number] <= '9';
  }

  private @Nullable Misfit checkEscapes(int start, int end) throws IOException {
    try (ParserBase parser = Json.parser(bytes, start, end)) {
      for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
        String text = parser.getText();
        if (text.indexOf(0) >= 0) {
          return NESTED_NUL;
        }
        if (hasHalfCharacter(text)) {
          return HALF_CHARACTER;
        }
      }
    }
    return null;
  }

  private static boolean hasHalfCharacter(String text) {
    for (int at = 0; at < text.length(); at++) {
      if (Character.isSurrogate(text.charAt(at))
          && Character.isBmpCodePoint(text.codePointAt(at++))) {
        return true;
      }
    }
    return false;
  }

  /** Drops the space between tokens, so that a value's text is the same however it was indented. */
  private int compact(int start, int end) {
    if (compacted.length < end - start) {
      compacted = new byte[2 * (end - start)];
    }
    int length = 0;
    boolean inString = false;
    doubtfulEscape = false;
    for (int at = start; at < end; at++) {
      byte character = bytes[at];
      inString ^= character == '"';
      if (inString || character > ' ') {
        compacted[length++] = character;
      }
      if (character == '\\') {
        compacted[length++] = bytes[++at];
        // NUL and surrogates are what a closer look may refuse.
        doubtfulEscape |=
            bytes[at] == 'u'
                && ((bytes[at + 1] | ' ') == 'd' || (bytes[at + 3] == '0' && bytes[at + 4] == '0'));
      }
    }
    return length;
  }
}
