package io.sluice.warehouse;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.sluice.model.TableName;
import java.util.Collection;
import java.util.List;
import java.util.UUID;

/** The only ways in which a name or a value gets into SQL. */
final class Quoting {
  private Quoting() {}

  static String name(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  static String name(TableName table) {
    return name(table.schema()) + "." + name(table.name());
  }

  static String names(List<String> names) {
    return names.stream().map(Quoting::name).collect(joining(", "));
  }

  /** Redshift reads a backslash in a literal as an escape. */
  static String literal(String text) {
    return "'" + text.replace("\\", "\\\\").replace("'", "''") + "'";
  }

  static String literals(Collection<String> texts) {
    return texts.stream().map(Quoting::literal).collect(joining(", "));
  }

  /** A short, legal name for a thing whose own name may already have all 127 bytes. */
  static String digest(String text) {
    return UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).toString().replace("-", "");
  }
}
