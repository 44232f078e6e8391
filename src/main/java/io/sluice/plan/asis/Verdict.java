package io.sluice.plan.asis;

import io.sluice.model.Fault;
import java.util.OptionalLong;

/** Whether a delivery can be loaded as it is. */
public sealed interface Verdict {
  /**
   * It can.
   *
   * @param rows of all its files together, where their footers state it
   */
  record Loadable(CopyLayout layout, OptionalLong rows) implements Verdict {}

  record Refused(Fault fault, boolean looksUnfinished) implements Verdict {}
}
