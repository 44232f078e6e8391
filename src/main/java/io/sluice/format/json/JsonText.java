package io.sluice.format.json;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.sluice.format.Layout;
import io.sluice.format.RecordReader;
import io.sluice.format.Text;
import java.io.IOException;
import java.io.PushbackInputStream;
import java.util.List;
import java.util.Map;

/** Tells JSON from other text, and JSON Lines from other JSON. */
public final class JsonText {
  private static final int HEAD_BYTES = 16 * 1024;

  /** JSON Lines is still known as such if a line or two at its top are broken. */
  private static final int LINES_LOOKED_AT = 3;

  private final Text text;
  private final String head;

  public JsonText(Text source) throws IOException {
    PushbackInputStream stream = new PushbackInputStream(source.utf8(), HEAD_BYTES);
    byte[] first = stream.readNBytes(HEAD_BYTES);
    stream.unread(first);
    this.text = new Text(stream, source.charset(), source.hasByteOrderMark());
    this.head = new String(first, ISO_8859_1).stripLeading();
  }

  /** The text from its first byte. */
  public Text text() {
    return text;
  }

  public boolean isBlank() {
    return head.isEmpty();
  }

  /** One character is too little: {@code [id],[name]} is a header of delimited text. */
  public boolean looksLikeJson() {
    if (!head.startsWith("{") && !startsWithArray()) {
      return false;
    }
    String rest = head.substring(1).stripLeading();
    return rest.isEmpty() || (startsWithArray() ? "{[]" : "\"}").indexOf(rest.charAt(0)) >= 0;
  }

  public boolean startsWithArray() {
    return head.startsWith("[");
  }

  public RecordReader reader(String file) throws IOException {
    if (isOneRecordALine()) {
      return new JsonLinesReader(layout(file, "JSON Lines"), text);
    }
    return new JsonSequenceReader(
        layout(file, startsWithArray() ? "JSON array" : "JSON objects"), text);
  }

  private boolean isOneRecordALine() {
    int start = 0;
    for (int seen = 0; seen < LINES_LOOKED_AT && !startsWithArray(); seen++) {
      int end = head.indexOf('\n', start);
      String line = end < 0 ? "" : head.substring(start, end).stripTrailing();
      if (line.isEmpty()
          || line.equals("{")
          || line.endsWith("[")
          || line.contains("}{")
          || line.contains("} {")) {
        return false;
      }
      if (line.startsWith("{") && line.endsWith("}")) {
        return true;
      }
      start = end + 1;
    }
    return false;
  }

  private Layout layout(String file, String form) {
    return new Layout(
        file,
        form + ", " + text.charset(),
        List.of(),
        Map.of(),
        true,
        text.hasByteOrderMark() ? "\uFEFF" : "",
        text.charset(),
        false);
  }
}
