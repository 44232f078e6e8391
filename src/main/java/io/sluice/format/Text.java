package io.sluice.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.schema.Misfit;
import io.sluice.schema.Words;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.nio.charset.CodingErrorAction;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.ReaderInputStream;

/**
 * A text file as UTF-8 with no byte order mark. UTF-8 passes unchecked, so that workers can check
 * it side by side with {@link #firstInvalid}.
 *
 * @param charset what the file is written in
 */
public record Text(InputStream utf8, Charset charset, boolean hasByteOrderMark) {
  /** Stands for bytes that mean nothing in the file's encoding. It is not a character. */
  private static final char UNDECODABLE = '\uFFFF';

  private static final List<ByteOrderMark> MARKS =
      List.of(
          ByteOrderMark.UTF_8,
          ByteOrderMark.UTF_32LE,
          ByteOrderMark.UTF_32BE,
          ByteOrderMark.UTF_16LE,
          ByteOrderMark.UTF_16BE);

  private static final ThreadLocal<CharBuffer> DECODED =
      ThreadLocal.withInitial(() -> CharBuffer.allocate(8192));

  /** Reads text in the encoding that its byte order mark names, or else in {@code encoding}. */
  public static Text of(InputStream bytes, Charset encoding) throws IOException {
    PushbackInputStream stream = new PushbackInputStream(bytes, 4);
    byte[] first = stream.readNBytes(4);
    Charset charset = encoding;
    int marked = 0;
    for (ByteOrderMark mark : MARKS) {
      int length = mark.length();
      if (marked == 0
          && first.length >= length
          && Arrays.equals(first, 0, length, mark.getBytes(), 0, length)) {
        charset = Charset.forName(mark.getCharsetName());
        marked = length;
      }
    }
    stream.unread(first, marked, first.length - marked);
    return new Text(charset.equals(UTF_8) ? stream : recoded(stream, charset), charset, marked > 0);
  }

  private static InputStream recoded(InputStream stream, Charset charset) throws IOException {
    CharsetDecoder decoder =
        charset
            .newDecoder()
            .onMalformedInput(CodingErrorAction.REPLACE)
            .onUnmappableCharacter(CodingErrorAction.REPLACE)
            .replaceWith(String.valueOf(UNDECODABLE));
    return ReaderInputStream.builder()
        .setReader(new InputStreamReader(stream, decoder))
        .setCharset(UTF_8)
        .get();
  }

  /**
   * Where the first byte that was not valid in the file lies in a range of {@link #utf8}, or -1.
   */
  public int firstInvalid(byte[] bytes, int from, int to) {
    if (!charset.equals(UTF_8)) {
      String mark = new String(String.valueOf(UNDECODABLE).getBytes(UTF_8), ISO_8859_1);
      int at = new String(bytes, from, to - from, ISO_8859_1).indexOf(mark);
      return at < 0 ? -1 : from + at;
    }
    byte[] dense = Buffers.take(to - from);
    boolean valid = firstMalformed(dense, 0, withoutAsciiRuns(bytes, from, to, dense)) < 0;
    Buffers.give(dense);
    return valid ? -1 : firstMalformed(bytes, from, to);
  }

  private static int firstMalformed(byte[] bytes, int from, int to) {
    ByteBuffer input = ByteBuffer.wrap(bytes, from, to - from);
    CharsetDecoder decoder = UTF_8.newDecoder();
    CoderResult result;
    do {
      result = decoder.decode(input, DECODED.get().clear(), true);
    } while (result.isOverflow());
    return result.isError() ? input.position() : -1;
  }

  /**
   * Copies text without the runs of ASCII that follow ASCII, which cannot affect its validity.
   * After its first accent the decoder goes byte by byte, so this halves its work.
   */
  private static int withoutAsciiRuns(byte[] bytes, int from, int to, byte[] dense) {
    int length = 0;
    int at = from;
    long previous = 0;
    for (; at + Long.BYTES <= to; at += Long.BYTES) {
      long word = Words.get(bytes, at);
      Words.put(dense, length, word);
      long matters = (word & Words.TOP_BITS) | (previous >>> 63);
      length += (int) ((matters | -matters) >>> 63) * Long.BYTES;
      previous = word;
    }
    System.arraycopy(bytes, at, dense, length, to - at);
    return length + to - at;
  }

  /** Text as its file had it, given the start of a buffer that came from {@link #utf8}. */
  public static ByteBuffer restored(byte[] utf8, int length, Charset charset) {
    return charset.equals(UTF_8)
        ? ByteBuffer.wrap(utf8, 0, length)
        : charset.encode(new String(utf8, 0, length, UTF_8));
  }

  /** What is wrong with a record in which {@link #firstInvalid} found this byte. */
  public Misfit invalid(byte found) {
    String what =
        charset.equals(UTF_8)
            ? "byte 0x" + HexFormat.of().withUpperCase().toHexDigits(found)
            : "a byte";
    return new Misfit(
        "bad-encoding",
        what + " is not valid " + charset.name(),
        "Save the file as UTF-8, or set encoding to the one it has, such as windows-1252.");
  }
}
