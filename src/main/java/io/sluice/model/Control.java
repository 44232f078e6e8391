package io.sluice.model;

import java.util.Optional;
import java.util.OptionalLong;

/** What the sender's control file says about a delivery. */
public sealed interface Control {
  record None() implements Control {}

  /**
   * The totals that the delivery must have.
   *
   * @param checksum in lower-case hex; its length tells MD5, SHA-1 and SHA-256 apart
   */
  record Totals(String file, OptionalLong rows, Optional<String> checksum) implements Control {}

  /** The control file or its data file never came, or it does not hold what the feed expects. */
  record Broken(Fault fault) implements Control {}
}
