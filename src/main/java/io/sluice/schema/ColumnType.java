package io.sluice.schema;

import static java.util.Objects.requireNonNullElse;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A column's type in Redshift.
 *
 * @param size the bytes of a CHAR, VARCHAR or VARBYTE, the precision of a DECIMAL, else 0
 */
public record ColumnType(Kind kind, int size, int scale) {
  public static final int MAX_VARCHAR = 65_535;
  public static final int MAX_VARBYTE = 16_777_216;
  public static final int MAX_PRECISION = 38;
  private static final int MAX_CHAR = 4096;

  /** The types, each with the other names that the catalog and users give it. */
  public enum Kind {
    SMALLINT("int2"),
    INTEGER("int|int4"),
    BIGINT("int8"),
    DECIMAL("numeric"),
    REAL("float4"),
    DOUBLE_PRECISION("double|float|float8"),
    BOOLEAN("bool"),
    CHAR("character|nchar|bpchar"),
    VARCHAR("character varying|nvarchar|text"),
    DATE(""),
    TIME("time without time zone"),
    TIMETZ("time with time zone"),
    TIMESTAMP("timestamp without time zone|datetime"),
    TIMESTAMPTZ("timestamp with time zone"),
    SUPER(""),
    VARBYTE("varbinary|binary varying"),
    GEOMETRY(""),
    GEOGRAPHY(""),
    HLLSKETCH(""),
    INTERVAL_YEAR_TO_MONTH("intervaly2m|interval year|interval month"),
    INTERVAL_DAY_TO_SECOND(
        "intervald2s|interval|interval day|interval hour|interval minute|interval second"
            + "|interval day to hour|interval day to minute|interval hour to minute"
            + "|interval hour to second|interval minute to second");

    private final String aliases;

    Kind(String aliases) {
      this.aliases = aliases;
    }

    private String sql() {
      return name().replace('_', ' ');
    }

    private boolean isCalled(String name) {
      return sql().equalsIgnoreCase(name)
          || (!name.isEmpty() && ("|" + aliases + "|").contains("|" + name + "|"));
    }
  }

  public ColumnType {
    int largest = largestSize(kind);
    if (size > largest || size < Math.min(largest, 1)) {
      throw new IllegalArgumentException(
          kind.sql() + (largest == 0 ? " takes no size" : " takes a size from 1 to " + largest));
    }
    if (scale < 0 || scale > (kind == Kind.DECIMAL ? Math.min(size, MAX_PRECISION - 1) : 0)) {
      throw new IllegalArgumentException("only DECIMAL has a scale, at most its precision and 37");
    }
  }

  /** A type that has no size. */
  public static ColumnType of(Kind kind) {
    return new ColumnType(kind, 0, 0);
  }

  public static ColumnType varchar(int bytes) {
    return new ColumnType(Kind.VARCHAR, bytes, 0);
  }

  public static ColumnType varbyte(int bytes) {
    return new ColumnType(Kind.VARBYTE, bytes, 0);
  }

  public static ColumnType decimal(int precision, int scale) {
    return new ColumnType(Kind.DECIMAL, precision, scale);
  }

  /** Reads a type as the catalog or a user writes it. */
  public static ColumnType parse(String sql) {
    Matcher parts =
        Pattern.compile("([^(]*)(?:\\( ?(max|\\d{1,9}) ?(?:, ?(\\d{1,9}) ?)?\\))?([^(]*)")
            .matcher(sql.toLowerCase(Locale.ROOT).replaceAll("\\s+", " ").strip());
    String name = parts.matches() ? (parts.group(1).strip() + parts.group(4)) : "";
    Kind kind =
        Stream.of(Kind.values())
            .filter(candidate -> candidate.isCalled(name))
            .findFirst()
            .orElseThrow(() ->
                new IllegalArgumentException(
                    "expected a Redshift type such as BIGINT, DECIMAL(12,2) or VARCHAR(80)"));
    String size = parts.group(2);
    if (size == null || largestSize(kind) == 0) {
      return new ColumnType(kind, name.equals("bpchar") ? 256 : defaultSize(kind), 0);
    }
    return new ColumnType(
        kind,
        size.equals("max") ? largestSize(kind) : Integer.parseInt(size),
        Integer.parseInt(requireNonNullElse(parts.group(3), "0")));
  }

  /** The type as DDL spells it. */
  public String sql() {
    if (size == 0) {
      return kind.sql();
    }
    return kind.sql() + "(" + size + (kind == Kind.DECIMAL ? "," + scale : "") + ")";
  }

  public boolean isText() {
    return kind == Kind.CHAR || kind == Kind.VARCHAR;
  }

  @Override
  public String toString() {
    return sql();
  }

  private static int largestSize(Kind kind) {
    return switch (kind) {
      case DECIMAL -> MAX_PRECISION;
      case CHAR -> MAX_CHAR;
      case VARCHAR -> MAX_VARCHAR;
      case VARBYTE -> MAX_VARBYTE;
      default -> 0;
    };
  }

  private static int defaultSize(Kind kind) {
    return switch (kind) {
      case DECIMAL -> 18;
      case CHAR -> 1;
      case VARCHAR -> 256;
      case VARBYTE -> 64_000;
      default -> 0;
    };
  }
}
