package io.sluice.flow;

/** The stretches of a load that are timed, in order. */
public enum Phase {
  /** Reading the ledger and the table's columns. */
  LOOKUP,
  /** Hashing, checking and compressing. Parts that close meanwhile are uploaded. */
  STAGE,
  /** Uploading the last parts and the manifest. */
  UPLOAD,
  /** Waiting for the table's gate, and looking again once it is held. */
  GATE,
  COPY,
  /** From the stage into the table, the ledger, and the commit. */
  COMMIT,
  /** Moving the files and removing the parts. */
  ARCHIVE
}
