package io.sluice.schema;

/** What a format knows about a value. Every value is held as UTF-8 text. */
public enum ValueKind {
  /** No value. */
  NULL(0),
  /** A cell of delimited text: it may spell anything, and is NULL when empty. */
  UNTYPED(1),
  /** A string. Dates and times are strings too, best as {@code 2024-03-01 12:00:00.5+00}. */
  TEXT(2),
  /** A number as JSON or Java spells it. */
  NUMBER(3),
  /** {@code true} or {@code false}. */
  BOOLEAN(4),
  /** An object or an array, as valid JSON. */
  NESTED(5),
  /** Bytes, as hex digits. */
  BINARY(6);

  final int code;

  ValueKind(int code) {
    this.code = code;
  }

  /** This kind in a set of kinds that is held in an int. */
  int bit() {
    return 1 << code;
  }
}
