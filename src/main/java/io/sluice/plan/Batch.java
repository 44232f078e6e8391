package io.sluice.plan;

import io.sluice.format.Records;
import io.sluice.format.Scratch;
import java.util.ArrayList;
import java.util.List;

/** The deliveries that one COPY can load together, settled in their order. */
final class Batch {
  final List<Checked> deliveries = new ArrayList<>();
  final Supply supply = new Supply();

  private final Destination destination;
  private boolean closed;

  Batch(Destination destination) {
    this.destination = destination;
  }

  /** Whether the remaining deliveries must wait for the next batch. */
  boolean isClosed() {
    return closed;
  }

  void close() {
    closed = true;
  }

  /** Adds a delivery that brings no rows. */
  void addRefused(Checked refused) {
    if (!closed) {
      deliveries.add(refused);
    }
  }

  /** Adds a delivery unless the batch ends before it. */
  boolean add(Checked checked, DeliveryCheck check) {
    boolean bringsRows = checked.rowsLoaded() > 0;
    closed |= bringsRows && !admits(check.supply, check.keyed);
    if (closed) {
      return false;
    }
    deliveries.add(checked);
    if (bringsRows) {
      supply.add(check.supply);
      // Later files must meet the new column's type, as they would in a batch of their own.
      closed = changesColumns(check.supply);
    }
    return true;
  }

  boolean changesColumns(Supply brought) {
    return destination.table != null && !brought.newSlots().isEmpty();
  }

  boolean admits(Supply brought, boolean keyed) {
    if (supply.slots.isEmpty()) {
      return true;
    }
    if (destination.table == null) {
      int extra = brought.beyond(supply).size();
      boolean likeRename =
          !keyed
              && extra > 0
              && !supply.beyond(brought).isEmpty()
              && !destination.settings.evolution().allowMissingAndNew();
      if (likeRename
          || supply.slots.size() + extra > Records.MAX_COLUMNS
          || (keyed && brought.contradicts(supply))) {
        return false;
      }
    }
    return supply.sharesCopyWith(brought, destination.rules().mode());
  }

  void deleteRejectedRows() {
    deliveries.forEach(checked -> checked.rejectedRows().values().forEach(Scratch::delete));
  }
}
