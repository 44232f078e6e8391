package io.sluice.model;

/** How a load changes its table. */
public enum Mode {
  APPEND,
  UPSERT,
  OVERWRITE
}
