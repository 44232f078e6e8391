package io.sluice.model;

import java.util.Locale;
import java.util.Optional;

/** What became of a delivery. The names are stored in the ledger, in lower case. */
public enum Verdict {
  LOADED,
  SKIPPED,
  DEAD;

  /** Whether a delivery with these rows is loaded with some set aside. */
  public boolean isPartial(Optional<RowCounts> rows) {
    return this == LOADED && rows.orElse(RowCounts.NONE).rejected() > 0;
  }

  /** The word that users read. */
  public String label(Optional<RowCounts> rows) {
    return isPartial(rows) ? "partial" : name().toLowerCase(Locale.ROOT);
  }
}
