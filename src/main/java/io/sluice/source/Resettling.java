package io.sluice.source;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * Claims that changed after they were claimed, as happens when the writer still has the file open.
 * Each must stand still once more before it waits again.
 */
final class Resettling {
  private record Look(List<Entry> files, long sinceNanos, boolean announced) {}

  private final Duration settle;
  private final Map<Claim, Look> looks = new ConcurrentHashMap<>();

  Resettling(Duration settle) {
    this.settle = settle;
  }

  void saw(Claim claim, Parcel parcel) {
    looks.merge(
        claim,
        new Look(parcel.files(), System.nanoTime(), false),
        (before, now) -> before.files().equals(now.files()) ? before : now);
  }

  boolean isStill(Claim claim, Parcel parcel) {
    // A group's size is known only after its rename, since a listing may miss some of its files.
    if (!looks.containsKey(claim)
        && (parcel.bytes() == claim.bytes() || claim.origin() == Origin.GROUP)) {
      return true;
    }
    Look before = looks.get(claim);
    saw(claim, parcel);
    return before != null
        && before.files().equals(parcel.files())
        && Duration.ofNanos(System.nanoTime() - before.sinceNanos()).compareTo(settle) >= 0;
  }

  /** Says how many have come to rest, or gone, since it was last called. */
  int lookAgain(Function<Claim, Optional<Parcel>> contents) {
    int rested = 0;
    for (Map.Entry<Claim, Look> look : looks.entrySet()) {
      Claim claim = look.getKey();
      if (!look.getValue().announced()
          && contents.apply(claim).map(parcel -> isStill(claim, parcel)).orElse(true)) {
        looks.computeIfPresent(
            claim, (same, still) -> new Look(still.files(), still.sinceNanos(), true));
        rested++;
      }
    }
    return rested;
  }

  int count() {
    return (int) looks.values().stream().filter(look -> !look.announced()).count();
  }

  void forget(Claim claim) {
    looks.remove(claim);
  }

  void keepOnly(Set<Claim> claims) {
    looks.keySet().retainAll(claims);
  }
}
