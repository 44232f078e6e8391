package io.sluice.sandbox.sql;

/** An error as the client is to see it. */
public final class SqlError extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final String state;
  private final String detail;

  public SqlError(String state, String message, String detail) {
    super(message);
    this.state = state;
    this.detail = detail;
  }

  public SqlError(String state, String message) {
    this(state, message, "");
  }

  /** What Redshift itself does not have. */
  public static SqlError unsupported(String what) {
    return new SqlError("0A000", what + " is not supported by Redshift");
  }

  /** What Redshift may have, and the sandbox does not. */
  public static SqlError notImitated(String what) {
    return new SqlError("0A000", what + " is not supported by the sandbox");
  }

  /** Redshift's state for most failures of its own, from bad data to a conflict. */
  public static SqlError internal(String message, String detail) {
    return new SqlError("XX000", message, detail);
  }

  /** A failure to read a columnar file. */
  public static SqlError scan(int code, String context) {
    return internal("Spectrum Scan Error", "code: " + code + "\ncontext: " + context);
  }

  public static SqlError conflict() {
    return internal("1023", "Serializable isolation violation on table");
  }

  static SqlError syntax(String near) {
    return new SqlError("42601", "syntax error at or near \"" + near + "\"");
  }

  public String state() {
    return state;
  }

  public String detail() {
    return detail;
  }
}
