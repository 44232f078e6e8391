package io.sluice.format;

import io.sluice.model.Fault;

/** The file cannot be read any further, and the fault is the file's. */
public final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient Fault fault;
  private final boolean looksUnfinished;

  private Refusal(Fault fault, boolean looksUnfinished) {
    super(fault.file() + ": " + fault.reason(), null, false, false);
    this.fault = fault;
    this.looksUnfinished = looksUnfinished;
  }

  /** A refusal at a line, or of the whole file if the line is 0. */
  public static Refusal of(String file, long line, String cause, String reason, String fix) {
    return new Refusal(new Fault(file, line, null, null, cause, reason, fix), false);
  }

  /** The same refusal, of a file that ends as if its writer had not finished. */
  public Refusal unfinished() {
    return new Refusal(fault, true);
  }

  public Fault fault() {
    return fault;
  }

  public boolean looksUnfinished() {
    return looksUnfinished;
  }
}
