package io.sluice.plan;

import io.sluice.model.Fault;
import io.sluice.model.Faults;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Counts rows, faults and changed values, for a block or for a whole delivery. */
final class Tally {
  final Map<String, Long> changes = new TreeMap<>();
  long rows;
  long rejected;
  private final List<Fault> first = new ArrayList<>();
  private final Map<String, Long> causes = new HashMap<>();

  void add(Fault fault) {
    causes.merge(fault.cause(), 1L, Long::sum);
    if (first.size() < Faults.MAX_LISTED) {
      first.add(fault);
    }
  }

  /**
   * Lists a fault of the whole file ahead of those of its rows, so that it is never crowded out.
   */
  void addFirst(Fault fault) {
    causes.merge(fault.cause(), 1L, Long::sum);
    if (first.size() == Faults.MAX_LISTED) {
      first.removeLast();
    }
    int at = 0;
    while (at < first.size() && (fault.line() > 0 || first.get(at).line() == 0)) {
      at++;
    }
    first.add(at, fault);
  }

  void add(Tally later) {
    rows += later.rows;
    rejected += later.rejected;
    first.addAll(
        later.first.subList(0, Math.min(later.first.size(), Faults.MAX_LISTED - first.size())));
    for (Map.Entry<String, Long> cause : later.causes.entrySet()) {
      causes.merge(cause.getKey(), cause.getValue(), Long::sum);
    }
    for (Map.Entry<String, Long> change : later.changes.entrySet()) {
      changes.merge(change.getKey(), change.getValue(), Long::sum);
    }
  }

  Faults faults() {
    return causes.isEmpty() ? Faults.NONE : new Faults(first, causes);
  }
}
