package io.sluice.flow;

import io.sluice.settings.Units;
import io.sluice.warehouse.Gate;
import io.sluice.warehouse.Sql;
import io.sluice.warehouse.Warehouse;
import io.sluice.warehouse.WarehouseSettings;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The gates that this instance's loads take, and the watch on whoever keeps them waiting. */
public final class Gates {
  private static final Logger LOG = LoggerFactory.getLogger(Gates.class);

  private final Warehouse warehouse;
  private final WarehouseSettings settings;
  private final Map<Load, Instant> waitingSince = new ConcurrentHashMap<>();

  Gates(Warehouse warehouse, WarehouseSettings settings) {
    this.warehouse = warehouse;
    this.settings = settings;
  }

  void ensure(Load load) {
    gate(load).ensure();
  }

  public Sql lock(Load load) {
    waitingSince.put(load, Instant.now());
    load.hold(() -> passed(load));
    return gate(load).lock();
  }

  void passed(Load load) {
    waitingSince.remove(load);
  }

  /** Runs no query unless a load has waited too long. */
  public void endIdleHolders() {
    Instant tooLong = Instant.now().minus(settings.gateTimeout());
    for (Map.Entry<Load, Instant> waiting : waitingSince.entrySet()) {
      if (waiting.getValue().isBefore(tooLong)) {
        Load load = waiting.getKey();
        waitingSince.computeIfPresent(
            load, (same, since) -> Instant.now().minus(settings.gateTimeout().dividedBy(2)));
        try {
          gate(load)
              .endIdleHolders(settings.gateTimeout())
              .forEach(session ->
                  LOG.warn(
                      "Ended session {}, which held the gate of {} and ran no statement for {}",
                      session,
                      load.settings().table(),
                      Units.duration(settings.gateTimeout())));
        } catch (RuntimeException e) {
          LOG.warn(
              "Cannot see who holds the gate of {}: {}",
              load.settings().table(),
              Failures.sort(e).getMessage());
        }
      }
    }
  }

  private Gate gate(Load load) {
    return new Gate(warehouse, settings.ledgerSchema(), load.settings().table());
  }
}
