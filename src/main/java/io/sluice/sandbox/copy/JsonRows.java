package io.sluice.sandbox.copy;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.google.common.base.Ascii;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** FORMAT AS JSON 'auto': objects one after another, whose top-level keys name the columns. */
final class JsonRows implements Rows {
  static final JsonFactory JSON = new JsonFactory();

  private final JsonParser parser;
  private final List<TargetColumn> columns;
  private final Map<String, Integer> places = new HashMap<>();
  private final boolean ignoreCase;
  private final long headerLines;
  private long line;

  JsonRows(InputStream in, CopyCommand command, List<TargetColumn> columns) throws IOException {
    this.columns = columns;
    parser = JSON.createParser(in);
    ignoreCase = command.get("JSON", "").endsWith("ignorecase");
    headerLines = Long.parseLong(command.get("IGNOREHEADER", "0"));
    columns.forEach(column -> places.put(column.name(), places.size()));
  }

  /** The value at the parser's token, without white space and with its numbers as written. */
  static String serialize(JsonParser parser) throws IOException {
    StringWriter text = new StringWriter();
    try (JsonGenerator out = JSON.createGenerator(text)) {
      do {
        if (parser.currentToken().isNumeric()) {
          out.writeNumber(parser.getText());
        } else {
          out.copyCurrentEvent(parser);
        }
      } while (!out.getOutputContext().inRoot() && parser.nextToken() != null);
    }
    return text.toString();
  }

  @Override
  public boolean next(@Nullable String[] values) throws IOException {
    try {
      while (parser.nextToken() != null) {
        line = parser.currentTokenLocation().getLineNr();
        if (line > headerLines) {
          readObject(values);
          return true;
        }
        parser.skipChildren();
      }
      return false;
    } catch (JacksonException e) {
      line = parser.currentLocation().getLineNr();
      throw new BadData(1216, "Invalid JSON: " + e.getOriginalMessage());
    }
  }

  @Override
  public long line() {
    return line;
  }

  @Override
  public String rawLine() {
    return "";
  }

  @Override
  public void close() throws IOException {
    parser.close();
  }

  private void readObject(@Nullable String[] values) throws IOException {
    if (!parser.isExpectedStartObjectToken()) {
      throw new BadData(1216, "Invalid JSONPath format: Member is not an object.");
    }
    Arrays.fill(values, null);
    for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
      Integer place = places.get(ignoreCase ? Ascii.toLowerCase(key) : key);
      JsonToken token = parser.nextToken();
      if (place == null || token == JsonToken.VALUE_NULL) {
        parser.skipChildren();
      } else {
        values[place] =
            token.isStructStart() || columns.get(place).isSuper()
                ? serialize(parser)
                : parser.getText();
      }
    }
  }
}
