package io.sluice.flow;

import io.sluice.model.Delivery;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * What a failed attempt taught about some deliveries, for the next batch to use. Losing it in a
 * restart costs one more attempt and nothing else.
 */
final class Doubts {
  private final Map<String, Long> unfinishedAtBytes = new ConcurrentHashMap<>();
  private final Set<String> suspects = ConcurrentHashMap.newKeySet();
  private final Map<String, Outcome> refusals = new ConcurrentHashMap<>();

  /** Its writer may still be at work. */
  void looksUnfinished(Delivery delivery) {
    unfinishedAtBytes.put(key(delivery), delivery.bytes());
  }

  /** One that has grown since deserves another look. */
  boolean isUnfinished(Delivery delivery) {
    return unfinishedAtBytes.getOrDefault(key(delivery), -1L) == delivery.bytes();
  }

  /** A COPY that it shared with others failed. Only a failure of its own proves it bad. */
  void suspect(Delivery delivery) {
    suspects.add(key(delivery));
  }

  boolean isSuspect(Delivery delivery) {
    return suspects.contains(key(delivery));
  }

  void refuse(Outcome refusal) {
    refusals.put(key(refusal.delivery()), refusal);
  }

  Optional<Outcome> refusal(Delivery delivery) {
    return Optional.ofNullable(refusals.get(key(delivery)))
        .filter(refusal -> refusal.delivery().bytes() == delivery.bytes());
  }

  void forget(Delivery delivery) {
    unfinishedAtBytes.remove(key(delivery));
    suspects.remove(key(delivery));
    refusals.remove(key(delivery));
  }

  private static String key(Delivery delivery) {
    return delivery.id() + "/" + delivery.attempt();
  }
}
