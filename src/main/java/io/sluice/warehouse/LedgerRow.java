package io.sluice.warehouse;

import io.sluice.model.Delivery;
import io.sluice.model.RowCounts;
import io.sluice.model.Verdict;
import java.time.Instant;
import java.util.Optional;

/**
 * The outcome of one attempt at one delivery.
 *
 * @param sha256 empty if the content was not read to its end
 * @param rows empty where COPY loaded several files that Sluice did not read
 * @param position the delivery's place in its batch
 * @param reason why it was skipped or refused; else empty
 */
public record LedgerRow(
    String deliveryId,
    int attempt,
    Verdict verdict,
    String feed,
    String table,
    String source,
    String name,
    String sha256,
    long bytes,
    Optional<RowCounts> rows,
    String loadId,
    int position,
    Instant started,
    Instant finished,
    String reason) {
  public boolean settles(Delivery delivery) {
    return deliveryId.equals(delivery.id()) && attempt == delivery.attempt();
  }
}
