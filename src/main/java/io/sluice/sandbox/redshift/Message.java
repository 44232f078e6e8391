package io.sluice.sandbox.redshift;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.sandbox.sql.SqlError;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One message of PostgreSQL's wire protocol, which is Redshift's too, read from front to back. */
final class Message {
  /** Stands for the type that the first message of a connection lacks. */
  static final char STARTUP = 0;

  private final char type;
  private final ByteBuffer body;

  Message(char type, byte[] body) {
    this.type = type;
    this.body = ByteBuffer.wrap(body);
  }

  static Builder of(char type) {
    return new Builder(type);
  }

  static Message empty(char type) {
    return new Message(type, new byte[0]);
  }

  static Message completion(String tag) {
    return of('C').text(tag).build();
  }

  static Message error(SqlError error) {
    return report('E', error.state().startsWith("57P") ? "FATAL" : "ERROR", error);
  }

  static Message info(String text) {
    return report('N', "INFO", new SqlError("00000", text));
  }

  private static Message report(char type, String severity, SqlError what) {
    Builder fields =
        of(type).text("S" + severity).text("C" + what.state()).text("M" + what.getMessage());
    return (what.detail().isEmpty() ? fields : fields.text("D" + what.detail())).text("").build();
  }

  char type() {
    return type;
  }

  byte[] body() {
    return body.array();
  }

  char letter() {
    return (char) body.get();
  }

  int int16() {
    return Short.toUnsignedInt(body.getShort());
  }

  int int32() {
    return body.getInt();
  }

  String text() {
    int start = body.position();
    int end = start;
    while (body.get(end) != 0) {
      end++;
    }
    body.position(end + 1);
    return new String(body.array(), start, end - start, UTF_8);
  }

  byte[] rest() {
    return bytes(body.remaining());
  }

  /** The values of a DataRow, as text. */
  List<@Nullable String> row(Charset charset) {
    List<@Nullable String> values = new ArrayList<>();
    for (int left = int16(); left > 0; left--) {
      int length = int32();
      values.add(length < 0 ? null : new String(bytes(length), charset));
    }
    return values;
  }

  /** The fields of an ErrorResponse, by their letters. */
  Map<Character, String> fields() {
    Map<Character, String> fields = new HashMap<>();
    for (char letter = letter(); letter != 0; letter = letter()) {
      fields.put(letter, text());
    }
    return fields;
  }

  byte[] bytes(int count) {
    byte[] bytes = new byte[count];
    body.get(bytes);
    return bytes;
  }

  static final class Builder {
    private final char type;
    private final ByteArrayOutputStream body = new ByteArrayOutputStream();

    private Builder(char type) {
      this.type = type;
    }

    Builder bytes(byte[] bytes) {
      body.writeBytes(bytes);
      return this;
    }

    Builder text(String text) {
      return bytes((text.replace('\0', ' ') + '\0').getBytes(UTF_8));
    }

    Builder int16(int value) {
      return bytes(ByteBuffer.allocate(2).putShort((short) value).array());
    }

    Builder int32(int value) {
      return bytes(ByteBuffer.allocate(4).putInt(value).array());
    }

    Message build() {
      return new Message(type, body.toByteArray());
    }
  }
}
