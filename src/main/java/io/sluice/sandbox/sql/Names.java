package io.sluice.sandbox.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.hash.Hashing;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Redshift's names have up to 127 bytes and PostgreSQL's 63, so a long name is stored under an
 * alias made from its hash. A file keeps the long names, to turn aliases back after a restart.
 */
public final class Names {
  static final int MAX_BYTES = 127;
  private static final int POSTGRES_BYTES = 63;
  private static final Pattern ALIAS = Pattern.compile("[lL]ong_[0-9a-f]{24}");
  private static final Pattern NEEDS_NO_QUOTES = Pattern.compile("[a-z_][a-z0-9_]*");

  private final Map<String, String> longNames = new ConcurrentHashMap<>();
  private final Path file;

  public Names(Path file) throws IOException {
    this.file = file;
    if (Files.exists(file)) {
      for (String line : Files.readAllLines(file)) {
        String name = URLDecoder.decode(line, UTF_8);
        longNames.put(alias(name), name);
      }
    }
  }

  /** The longest start of the text that has whole characters and fits in so many bytes. */
  public static String cut(String text, int bytes) {
    if (text.length() * 3L <= bytes) {
      return text;
    }
    CharBuffer rest = CharBuffer.wrap(text);
    UTF_8.newEncoder().encode(rest, ByteBuffer.allocate(bytes), true);
    return text.substring(0, rest.position());
  }

  /** The name as PostgreSQL is to read it in a statement. */
  public String quoted(String name) {
    return '"' + stored(name).replace("\"", "\"\"") + '"';
  }

  public String quoted(List<String> parts) {
    return parts.stream().map(this::quoted).collect(joining("."));
  }

  /** Puts the long name in the place of each alias. */
  public String restore(String text) {
    if (longNames.isEmpty()) {
      return text;
    }
    return ALIAS
        .matcher(text)
        .replaceAll(alias ->
            Matcher.quoteReplacement(longNames.getOrDefault(alias.group(), alias.group())));
  }

  String stored(String name) {
    if (name.getBytes(UTF_8).length <= POSTGRES_BYTES) {
      return name;
    }
    String alias = alias(name);
    longNames.computeIfAbsent(alias, _ -> keep(name));
    return alias;
  }

  private synchronized String keep(String name) {
    try {
      Files.write(
          file,
          List.of(URLEncoder.encode(name, UTF_8)),
          StandardOpenOption.CREATE,
          StandardOpenOption.APPEND);
      return name;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String alias(String name) {
    // The capital makes PostgreSQL print the alias in quotes where the name would need them.
    String prefix = NEEDS_NO_QUOTES.matcher(name).matches() ? "long_" : "Long_";
    return prefix + Hashing.sha256().hashString(name, UTF_8).toString().substring(0, 24);
  }
}
