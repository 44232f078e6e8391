package io.sluice.flow;

import io.sluice.model.Delivery;
import io.sluice.model.Verdict;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;

/**
 * The deliveries of one load, in order, and what is decided about each. It can only shrink: what it
 * lets go of waits for the next batch.
 */
final class Batch {
  private final List<Delivery> listed;
  private final List<Delivery> deliveries;
  private final Map<String, Outcome> decided = new HashMap<>();

  /** {@code listed} is what the source showed; {@code taken} are those of them to be loaded. */
  Batch(List<Delivery> listed, List<Delivery> taken) {
    this.listed = listed;
    this.deliveries = new ArrayList<>(taken);
  }

  List<Delivery> deliveries() {
    return List.copyOf(deliveries);
  }

  List<Delivery> undecided() {
    return deliveries.stream().filter(delivery -> !decided.containsKey(delivery.id())).toList();
  }

  List<Outcome> outcomes() {
    return deliveries.stream()
        .map(delivery -> decided.get(delivery.id()))
        .filter(Objects::nonNull)
        .toList();
  }

  List<Outcome> outcomes(Verdict verdict) {
    return outcomes().stream().filter(outcome -> outcome.verdict() == verdict).toList();
  }

  void decide(Outcome outcome) {
    decided.put(outcome.delivery().id(), outcome);
  }

  void letGo(Predicate<Delivery> later) {
    deliveries.removeIf(later);
  }

  void keepFirst(int count) {
    deliveries.subList(Math.min(count, deliveries.size()), deliveries.size()).clear();
  }

  /** Ends the batch before the first delivery that is still undecided. */
  void keepDecided() {
    keepFirst(
        (int)
            deliveries.stream().takeWhile(delivery -> decided.containsKey(delivery.id())).count());
  }

  /** The ids that the source showed, up to this batch's last. */
  List<String> queue() {
    List<String> ids = listed.stream().map(Delivery::id).toList();
    return ids.subList(0, ids.indexOf(deliveries.getLast().id()) + 1);
  }
}
