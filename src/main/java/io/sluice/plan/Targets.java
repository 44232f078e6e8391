package io.sluice.plan;

import io.sluice.model.Mode;
import io.sluice.warehouse.Target;
import java.util.Optional;

/** Turns what a batch's check found into what its SQL is made from. */
public final class Targets {
  private Targets() {}

  /** Empty if the batch leaves the table as it is. */
  public static Optional<Target> of(Prepared prepared, boolean tableExists) {
    boolean anyAccepted = prepared.deliveries().stream().anyMatch(checked -> !checked.refused());
    // A snapshot with no rows still empties its table.
    boolean empties =
        tableExists
            && prepared.rules().mode() == Mode.OVERWRITE
            && prepared.rules().replaceWhere().isEmpty();
    return prepared
        .table()
        .filter(table -> anyAccepted && (prepared.rows() > 0 || empties))
        .map(
            table ->
                new Target(
                    table, tableExists, prepared.change(), prepared.columns(), prepared.rules()));
  }
}
