package io.sluice.sandbox.sql;

import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** One column of CREATE TABLE or ADD COLUMN. */
final class ColumnDefinition {
  private static final Set<String> BANNED_NAMES = Words.of("oid tableoid xmin cmin xmax cmax ctid");
  private static final Set<String> ATTRIBUTES =
      Words.of(
          "check collate constraint default distkey encode generated identity not null primary references sortkey unique");
  private static final Set<String> UNRESIZABLE_ENCODINGS =
      Words.of("bytedict runlength text255 text32k");
  private static final Set<String> OTHER_ENCODINGS =
      Words.of("az64 delta delta32k lzo mostly8 mostly16 mostly32 raw zstd");

  final String name;
  final DeclaredType type;
  private final Set<String> attributes = new HashSet<>();
  private final StringBuilder sql = new StringBuilder();
  private final Printer printer;

  ColumnDefinition(Cursor in, Printer printer) {
    this.printer = printer;
    name = in.name();
    if (BANNED_NAMES.contains(name)) {
      throw new SqlError(
          "42701", "column name \"" + name + "\" conflicts with a system column name");
    }
    type = DeclaredType.read(in);
    sql.append(printer.name(name)).append(' ').append(type.sql());
    if (type.is("char")) {
      sql.append(" CHECK (pg_sandbox.is_ascii(").append(printer.name(name)).append("))");
    }
    while (!in.atEnd()) {
      String attribute = in.word();
      attributes.add(attribute);
      sql.append(' ').append(translate(attribute, in));
    }
  }

  /** Whether it has an attribute that starts with one of these words. */
  boolean has(String... words) {
    return !Collections.disjoint(attributes, List.of(words));
  }

  String sql() {
    return sql.toString();
  }

  private String translate(String attribute, Cursor in) {
    return switch (attribute) {
      case "null", "unique" -> attribute;
      case "distkey", "sortkey" -> "";
      case "not" -> phrase(in, "not", "null");
      case "primary" -> phrase(in, "primary", "key");
      case "constraint" -> "constraint " + printer.name(in.name());
      case "default" ->
          "default "
              + (in.accept("null")
                  ? "null"
                  : printer.print(in.until(next -> next.peek().isAny(ATTRIBUTES))));
      case "identity" -> identity(in, "always");
      case "generated" -> {
        in.expect("by", "default", "as", "identity");
        yield identity(in, "by default");
      }
      case "encode" -> encoding(in.word());
      case "references" -> {
        in.qualifiedName();
        if (in.sees("(")) {
          in.names();
        }
        yield unresizable();
      }
      case "check" -> throw SqlError.unsupported("A CHECK constraint");
      case "collate" -> throw SqlError.notImitated("COLLATE");
      default -> throw SqlError.syntax(attribute);
    };
  }

  private static String phrase(Cursor in, String first, String second) {
    in.expect(second);
    return first + " " + second;
  }

  private String identity(Cursor in, String when) {
    if (!type.is("int4", "int8")) {
      throw SqlError.unsupported("An identity column that is not INT or BIGINT");
    }
    long seed = 1;
    long step = 1;
    if (in.accept("(")) {
      seed = in.integer();
      in.expect(",");
      step = in.integer();
      in.expect(")");
    }
    return String.format(
        Locale.ROOT,
        "generated %s as identity (start %d increment %d %s %2$d)",
        when,
        seed,
        step,
        step > 0 ? "minvalue" : "maxvalue");
  }

  private String encoding(String encoding) {
    if (UNRESIZABLE_ENCODINGS.contains(encoding)) {
      return unresizable();
    }
    if (!OTHER_ENCODINGS.contains(encoding)
        || (encoding.equals("az64")
            && type.is("varchar", "char", "bool", "float4", "float8", "super", "varbyte"))) {
      throw new SqlError("42601", "invalid encoding type specified for column \"" + name + "\"");
    }
    return "";
  }

  /** A constraint that always holds: no column that has a constraint can be resized. */
  private String unresizable() {
    return "check (true or " + printer.name(name) + " is null)";
  }
}
