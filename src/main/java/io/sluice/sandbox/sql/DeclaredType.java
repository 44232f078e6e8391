package io.sluice.sandbox.sql;

import java.util.List;
import java.util.Set;

/**
 * A column's type as Redshift understands the declaration.
 *
 * @param name PostgreSQL's name for it, or super or varbyte
 * @param length its bytes or digits, or 0
 */
record DeclaredType(String name, long length, long scale) {
  private static final Set<String> NOT_IN_REDSHIFT =
      Words.of("bigserial bit bytea cidr inet json jsonb money serial smallserial uuid xml");

  static DeclaredType read(Cursor in) {
    String word = in.word();
    DeclaredType type =
        switch (word) {
          case "smallint", "int2" -> plain("int2");
          case "integer", "int", "int4" -> plain("int4");
          case "bigint", "int8" -> plain("int8");
          case "real", "float4" -> plain("float4");
          case "float", "float8" -> plain("float8");
          case "double" -> after(in, "precision", plain("float8"));
          case "boolean", "bool" -> plain("bool");
          case "date", "timetz", "timestamptz", "super" -> plain(word);
          case "time", "timestamp" -> zoned(in, word);
          case "decimal", "numeric" -> decimal(in);
          case "text" -> new DeclaredType("varchar", 256, 0);
          case "bpchar" -> new DeclaredType("char", 256, 0);
          case "varchar", "nvarchar" -> varchar(in);
          case "char", "character", "nchar" ->
              in.accept("varying") ? varchar(in) : sized(in, "char", 1, 4096);
          case "varbyte", "varbinary", "binary" -> varbyte(in, word);
          default ->
              throw NOT_IN_REDSHIFT.contains(word)
                  ? SqlError.unsupported("Type \"" + word + "\"")
                  : SqlError.notImitated("Type \"" + word + "\"");
        };
    if (in.sees("[")) {
      throw SqlError.unsupported("An array type");
    }
    return type;
  }

  boolean is(String... names) {
    return List.of(names).contains(name);
  }

  String sql() {
    return switch (name) {
      case "varbyte" -> "varbyte_" + length;
      case "numeric" -> "numeric(" + length + "," + scale + ")";
      default -> length == 0 ? name : name + "(" + length + ")";
    };
  }

  /** Each length of VARBYTE is a domain of its own, made when first needed. */
  List<String> preparations() {
    return is("varbyte") ? List.of("SELECT pg_sandbox.declare_varbyte(" + length + ")") : List.of();
  }

  private static DeclaredType plain(String name) {
    return new DeclaredType(name, 0, 0);
  }

  private static DeclaredType after(Cursor in, String word, DeclaredType type) {
    in.expect(word);
    return type;
  }

  private static DeclaredType zoned(Cursor in, String name) {
    in.accept("without", "time", "zone");
    return plain(in.accept("with", "time", "zone") ? name + "tz" : name);
  }

  private static DeclaredType varchar(Cursor in) {
    return sized(in, "varchar", 256, 65535);
  }

  private static DeclaredType varbyte(Cursor in, String word) {
    if (word.equals("binary")) {
      in.expect("varying");
    }
    return sized(in, "varbyte", 64_000, 16_777_216);
  }

  private static DeclaredType sized(Cursor in, String name, int unstated, int max) {
    if (!in.accept("(")) {
      return new DeclaredType(name, unstated, 0);
    }
    long length = in.accept("max") ? max : in.integer();
    return after(
        in, ")", new DeclaredType(name, within(length, 1, max, "length for type " + name), 0));
  }

  private static DeclaredType decimal(Cursor in) {
    if (!in.accept("(")) {
      return new DeclaredType("numeric", 18, 0);
    }
    long precision = within(in.integer(), 1, 38, "DECIMAL precision");
    long scale =
        in.accept(",") ? within(in.integer(), 0, Math.min(precision, 37), "DECIMAL scale") : 0;
    return after(in, ")", new DeclaredType("numeric", precision, scale));
  }

  private static long within(long value, long min, long max, String what) {
    if (value < min || value > max) {
      throw new SqlError(
          "22023", what + " must be between " + min + " and " + max + ", not " + value);
    }
    return value;
  }
}
