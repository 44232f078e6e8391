package io.sluice.sandbox.copy;

import static java.util.Objects.requireNonNullElse;

import org.jspecify.annotations.Nullable;

/** Why a row cannot load, with the code that Redshift gives it. */
public final class BadData extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final int code;
  private int column = -1;
  private String value = "";

  public BadData(int code, String reason) {
    super(reason);
    this.code = code;
  }

  static BadData notUtf8() {
    return new BadData(1220, "String contains invalid or unsupported UTF8 codepoints");
  }

  BadData in(int column, @Nullable String value) {
    this.column = column;
    this.value = requireNonNullElse(value, "");
    return this;
  }

  public int code() {
    return code;
  }

  /** The place among the COPY's columns, or -1 if the whole row is at fault. */
  public int column() {
    return column;
  }

  public String value() {
    return value;
  }
}
