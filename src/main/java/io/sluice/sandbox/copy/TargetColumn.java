package io.sluice.sandbox.copy;

/**
 * A column that a COPY fills.
 *
 * @param type PostgreSQL's name for its type, or super or varbyte
 * @param length its bytes or digits, or 0
 */
public record TargetColumn(String name, String type, int length, int scale, boolean notNull) {
  private static final int HEADER = 4;

  /** From pg_type.typname and pg_attribute.atttypmod. */
  public static TargetColumn of(String name, String type, int modifier, boolean notNull) {
    int size = modifier - HEADER;
    if (type.startsWith("varbyte_")) {
      return new TargetColumn(
          name, "varbyte", Integer.parseInt(type.substring("varbyte_".length())), 0, notNull);
    }
    // A column that CREATE TABLE AS made from an expression may have no size.
    return switch (type) {
      case "numeric" ->
          size < 0
              ? new TargetColumn(name, type, 18, 0, notNull)
              : new TargetColumn(name, type, size >> 16, size & 0xffff, notNull);
      case "varchar", "text" ->
          new TargetColumn(name, "varchar", size < 0 ? 256 : size, 0, notNull);
      case "bpchar" -> new TargetColumn(name, "char", size < 0 ? 256 : size, 0, notNull);
      default -> new TargetColumn(name, type, 0, 0, notNull);
    };
  }

  boolean isText() {
    return type.equals("varchar") || type.equals("char");
  }

  boolean isSuper() {
    return type.equals("super");
  }
}
