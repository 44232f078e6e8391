package io.sluice.source;

import io.sluice.model.Delivery;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Deliveries that look cut off, and get much longer than others to prove that they are finished.
 */
final class Suspects {
  private record Suspect(Delivery delivery, long sinceNanos, boolean timeIsUp) {}

  private final Inbox inbox;
  private final Duration patience;
  private final AtomicLong arrivals;
  private final Map<String, Suspect> suspects = new ConcurrentHashMap<>();

  Suspects(Inbox inbox, Duration patience, AtomicLong arrivals) {
    this.inbox = inbox;
    this.patience = patience;
    this.arrivals = arrivals;
  }

  boolean mayStillGrow(Delivery delivery) {
    if (!inbox.onlySettled(delivery)) {
      return false;
    }
    if (!inbox.changed(List.of(delivery)).isEmpty()) {
      forget(delivery);
      return true;
    }
    Suspect suspect =
        suspects.merge(
            delivery.id(),
            new Suspect(delivery, System.nanoTime(), false),
            (known, fresh) ->
                Parcel.fingerprint(known.delivery()).equals(Parcel.fingerprint(delivery))
                    ? known
                    : fresh);
    return !hasWaited(suspect);
  }

  /** Counts an arrival for each one that has changed or whose time is up. */
  void lookAgain() {
    for (Delivery changed :
        inbox.changed(suspects.values().stream().map(Suspect::delivery).toList())) {
      forget(changed);
      arrivals.incrementAndGet();
    }
    suspects.forEach((id, suspect) -> {
      if (!suspect.timeIsUp()
          && hasWaited(suspect)
          && suspects.replace(
              id, suspect, new Suspect(suspect.delivery(), suspect.sinceNanos(), true))) {
        arrivals.incrementAndGet();
      }
    });
  }

  void forget(Delivery delivery) {
    suspects.remove(delivery.id());
  }

  private boolean hasWaited(Suspect suspect) {
    return Duration.ofNanos(System.nanoTime() - suspect.sinceNanos()).compareTo(patience) >= 0;
  }
}
