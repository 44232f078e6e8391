package io.sluice.plan;

import io.sluice.schema.ColumnType;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What earlier passes found out, so that the next one gets it right.
 *
 * @param deliveries how many of the request's deliveries the batch has
 * @param refused by their place in the request
 * @param form null if it is still to be guessed
 * @param types of the new columns; empty if they are still to be inferred
 */
record Lessons(
    int deliveries,
    Map<Integer, Checked> refused,
    @Nullable PartForm form,
    Map<String, ColumnType> types,
    List<String> notes) {
  static Lessons none(Preparation.Request request) {
    return new Lessons(request.deliveries().size(), Map.of(), null, Map.of(), List.of());
  }

  long bytesToRead(Preparation.Request request) {
    long bytes = 0;
    for (int i = 0; i < deliveries; i++) {
      bytes += refused.containsKey(i) ? 0 : request.deliveries().get(i).bytes();
    }
    return bytes;
  }
}
