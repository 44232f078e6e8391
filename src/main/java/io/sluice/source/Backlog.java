package io.sluice.source;

import io.sluice.model.Delivery;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * What waits for a load.
 *
 * @param oldest the first of the deliveries, in their order
 * @param since when the one that has waited longest began to
 */
public record Backlog(List<Delivery> oldest, long deliveries, long bytes, Optional<Instant> since) {
  public Backlog {
    oldest = List.copyOf(oldest);
  }
}
