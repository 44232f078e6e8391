package io.sluice.model;

import org.jspecify.annotations.Nullable;

/** An expected failure. Its message names the place, the cause and the next step. */
public final class SluiceException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** The three kinds of failure. The kind alone decides what follows. */
  public enum Kind {
    /** The file is bad: dead letter, carry on. */
    REFUSED,
    /** A person must mend something: the feed is blocked and its files wait. */
    BLOCKED,
    /** The world is down: back off and retry. */
    OUTAGE
  }

  private final Kind kind;

  public SluiceException(Kind kind, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.kind = kind;
  }

  public static SluiceException blocked(String message) {
    return new SluiceException(Kind.BLOCKED, message, null);
  }

  public static SluiceException outage(String message) {
    return new SluiceException(Kind.OUTAGE, message, null);
  }

  public Kind kind() {
    return kind;
  }
}
