package io.sluice.schema;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.sluice.model.TableName;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.zip.CRC32;

/** Turns headers into column names. The same header always gives the same name. */
public final class ColumnNames {
  /** Redshift refuses these even in quotes. */
  private static final Set<String> SYSTEM_COLUMNS =
      Set.of("oid", "tableoid", "xmin", "cmin", "xmax", "cmax", "ctid");

  private static final int SUFFIX_ROOM = 16;

  private ColumnNames() {}

  /** Lower case, with one underscore for each run of anything but letters and digits. */
  public static String legal(String header) {
    String text = composed(header.strip()).toLowerCase(Locale.ROOT);
    StringBuilder name = new StringBuilder();
    boolean gap = false;
    for (int at = 0; at < text.length(); at += Character.charCount(text.codePointAt(at))) {
      int c = text.codePointAt(at);
      if (c == '_' || isWordPart(c)) {
        boolean joined = c == '_' || name.isEmpty() || name.charAt(name.length() - 1) == '_';
        name.append(gap && !joined ? "_" : "").appendCodePoint(c);
      }
      gap = c != '_' && !isWordPart(c);
    }
    if (name.isEmpty()) {
      return "column_" + hash(text);
    }
    String legal = name.toString();
    if (legal.getBytes(UTF_8).length > TableName.MAX_NAME_BYTES) {
      return withSuffix(legal, hash(legal));
    }
    return SYSTEM_COLUMNS.contains(legal) ? legal + "_" : legal;
  }

  /**
   * A different name for each header of a file. Headers that differ only in punctuation, such as
   * {@code price $} and {@code price %}, are told apart by their text, so their order is free.
   */
  public static List<String> distinct(List<String> headers) {
    List<String> names = new ArrayList<>();
    Map<String, Set<String>> spellings = new HashMap<>();
    for (String header : headers) {
      String name = header.isBlank() ? "column_" + (names.size() + 1) : legal(header);
      names.add(name);
      spellings.computeIfAbsent(name, absent -> new HashSet<>()).add(folded(header));
    }
    Set<String> taken = new HashSet<>();
    for (int i = 0; i < names.size(); i++) {
      String name = names.get(i);
      String spelling = folded(headers.get(i));
      if (requireNonNull(spellings.get(name)).size() > 1 && !spelling.equals(name)) {
        name = withSuffix(name, hash(spelling));
      }
      String free = name;
      for (int repeat = 2;
          (!free.equals(name) && spellings.containsKey(free)) || !taken.add(free);
          repeat++) {
        free = withSuffix(name, Integer.toString(repeat));
      }
      names.set(i, free);
    }
    return names;
  }

  /** A name without its letter case and the spaces around it. */
  public static String folded(String name) {
    return composed(name.strip()).toLowerCase(Locale.ROOT);
  }

  /** Only the letters and digits: what {@code OrderID} and {@code order_id} have in common. */
  public static String essence(String name) {
    return legal(name).replace("_", "");
  }

  private static String composed(String text) {
    boolean ascii = text.getBytes(UTF_8).length == text.length();
    return ascii ? text : java.text.Normalizer.normalize(text, java.text.Normalizer.Form.NFC);
  }

  private static boolean isWordPart(int c) {
    int type = Character.getType(c);
    return Character.isLetterOrDigit(c)
        || type == Character.NON_SPACING_MARK
        || type == Character.COMBINING_SPACING_MARK;
  }

  private static String withSuffix(String name, String suffix) {
    ByteBuffer room = ByteBuffer.allocate(TableName.MAX_NAME_BYTES - SUFFIX_ROOM);
    CharBuffer kept = CharBuffer.wrap(name);
    UTF_8.newEncoder().encode(kept, room, true);
    return name.substring(0, kept.position()) + "_" + suffix;
  }

  private static String hash(String text) {
    CRC32 crc = new CRC32();
    crc.update(text.getBytes(UTF_8));
    return HexFormat.of().toHexDigits((int) crc.getValue());
  }
}
