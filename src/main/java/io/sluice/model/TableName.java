package io.sluice.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A table as Redshift's catalog names it: ASCII letters in lower case, no quotes. */
public record TableName(String schema, String name) {
  /** Redshift cuts longer names without a word. */
  public static final int MAX_NAME_BYTES = 127;

  private static final String PART = "(?:\"((?:[^\"]|\"\")+)\"|([^\".]+))";
  private static final Pattern QUALIFIED = Pattern.compile("(?:" + PART + "\\.)?" + PART);

  public TableName {
    schema = checked(schema);
    name = checked(name);
  }

  /** Reads {@code table} or {@code schema.table}; a part with a dot in it is double-quoted. */
  public static TableName parse(String text) {
    Matcher parts = QUALIFIED.matcher(text.strip());
    if (!parts.matches()) {
      throw new IllegalArgumentException("write it as table or schema.table");
    }
    return new TableName(part(parts, 1).orElse("public"), part(parts, 3).orElseThrow());
  }

  private static Optional<String> part(Matcher parts, int quotedGroup) {
    return Optional.ofNullable(parts.group(quotedGroup))
        .map(quoted -> quoted.replace("\"\"", "\""))
        .or(() -> Optional.ofNullable(parts.group(quotedGroup + 1)));
  }

  private static String checked(String part) {
    if (part.isBlank() || part.getBytes(UTF_8).length > MAX_NAME_BYTES || part.indexOf(0) >= 0) {
      throw new IllegalArgumentException("a schema or table name has 1 to 127 bytes");
    }
    StringBuilder folded = new StringBuilder();
    part.chars().forEach(c -> folded.append((char) (c < 128 ? Character.toLowerCase(c) : c)));
    return folded.toString();
  }

  @Override
  public String toString() {
    return schema + "." + name;
  }
}
