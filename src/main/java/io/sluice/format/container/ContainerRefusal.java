package io.sluice.format.container;

import io.sluice.model.Fault;

/** The file cannot be unpacked, through a fault of its own. */
public final class ContainerRefusal extends RuntimeException {
  private static final long serialVersionUID = 1L;
  private final transient Fault fault;
  private final boolean looksUnfinished;

  ContainerRefusal(Fault fault, boolean looksUnfinished) {
    super(fault.file() + ": " + fault.reason());
    this.fault = fault;
    this.looksUnfinished = looksUnfinished;
  }

  public Fault fault() {
    return fault;
  }

  public boolean looksUnfinished() {
    return looksUnfinished;
  }
}
