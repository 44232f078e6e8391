package io.sluice.flow;

import static java.util.stream.Collectors.groupingBy;

import io.sluice.model.Delivery;
import io.sluice.warehouse.Ledger;
import io.sluice.warehouse.LedgerRow;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Asks the ledger what it knows about a batch, before any work is spent on it. */
public final class History {
  private final Ledger ledger;
  private final Events events;

  History(Ledger ledger, Events events) {
    this.ledger = ledger;
    this.events = events;
  }

  /**
   * If some deliveries are settled already, the batch becomes just those: they are only to be
   * moved. Otherwise it learns which are resends.
   */
  public void consult(Load load) {
    ledger.ensure();
    List<LedgerRow> rows = rows(load);
    Map<Delivery, LedgerRow> settled = settled(load.batch.deliveries(), rows);
    if (!settled.isEmpty()) {
      settled.forEach((delivery, row) -> load.batch.decide(Outcome.recalled(delivery, row)));
      load.batch.letGo(delivery -> !settled.containsKey(delivery));
      settled.values().forEach(row -> load.recalledBytes.put(row.deliveryId(), row.bytes()));
      events.recalled(load, settled.values());
    } else if (load.settings().skipsResends()) {
      new Resends(load, ledger).decide(rows);
    }
  }

  /** Under the gate: whether another instance has since settled a delivery, or loaded its twin. */
  boolean overtaken(Load load) {
    List<LedgerRow> rows = rows(load);
    return !settled(load.batch.deliveries(), rows).isEmpty()
        || (load.settings().skipsResends() && new Resends(load, ledger).anyLoaded(rows));
  }

  private List<LedgerRow> rows(Load load) {
    Ledger.Namesakes namesakes = Ledger.Namesakes.NONE;
    if (load.settings().skipsResends()) {
      namesakes = load.feed.source().kept() ? Ledger.Namesakes.ALL : Ledger.Namesakes.OF_SAME_SIZE;
    }
    return ledger.history(load.batch.deliveries(), load.settings().table(), namesakes);
  }

  private static Map<Delivery, LedgerRow> settled(List<Delivery> deliveries, List<LedgerRow> rows) {
    Map<String, List<LedgerRow>> byId = rows.stream().collect(groupingBy(LedgerRow::deliveryId));
    Map<Delivery, LedgerRow> settled = new HashMap<>();
    for (Delivery delivery : deliveries) {
      byId.getOrDefault(delivery.id(), List.of()).stream()
          .filter(row -> row.settles(delivery))
          .forEach(row -> settled.put(delivery, row));
    }
    return settled;
  }
}
