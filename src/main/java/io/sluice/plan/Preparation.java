package io.sluice.plan;

import io.sluice.model.Delivery;
import io.sluice.model.TableName;
import io.sluice.schema.Table;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Checks a batch against its table and writes it to parts. */
public final class Preparation {
  /**
   * A batch and where it is going.
   *
   * @param table empty if it does not exist yet
   * @param hash whether to compute each delivery's SHA-256
   */
  public record Request(
      List<Delivery> deliveries,
      TableName tableName,
      Optional<Table> table,
      PlanSettings settings,
      int slices,
      Path scratch,
      boolean hash,
      String loadId,
      Instant loadTime) {
    public Request {
      deliveries = List.copyOf(deliveries);
      if (deliveries.isEmpty() || slices < 1) {
        throw new IllegalArgumentException("a batch needs a delivery and a slice");
      }
    }
  }

  private Preparation() {}
}
