package io.sluice.flow;

/** The stretches of a load that are timed, in order. */
public enum Phase {
  /** Reading the ledger and the table's columns. */
  LOOKUP,
  /** Checking, compressing and uploading, which overlap. */
  STAGE,
  /** Waiting for the table's gate, and looking again once it is held. */
  GATE,
  COPY,
  /** From the stage into the table, the ledger, and the commit. */
  COMMIT,
  /** Moving the files and removing the parts. */
  ARCHIVE
}
