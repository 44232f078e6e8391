package io.sluice.model;

/** What became of a delivery. The names are stored in the ledger, in lower case. */
public enum Verdict {
  LOADED,
  SKIPPED,
  DEAD
}
