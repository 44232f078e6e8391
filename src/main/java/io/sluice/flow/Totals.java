package io.sluice.flow;

import io.sluice.model.RowCounts;
import io.sluice.model.Verdict;
import java.util.List;

/** Deliveries by what became of them, and their rows. A partial one counts as loaded too. */
public record Totals(
    long loaded, long partial, long skipped, long dead, long bytes, RowCounts rows) {
  public static final Totals NONE = new Totals(0, 0, 0, 0, 0, RowCounts.NONE);

  public static Totals of(List<Outcome> outcomes) {
    return outcomes.stream().map(Totals::of).reduce(NONE, Totals::plus);
  }

  private static Totals of(Outcome outcome) {
    return new Totals(
        outcome.verdict() == Verdict.LOADED ? 1 : 0,
        outcome.partial() ? 1 : 0,
        outcome.verdict() == Verdict.SKIPPED ? 1 : 0,
        outcome.verdict() == Verdict.DEAD ? 1 : 0,
        outcome.delivery().bytes(),
        outcome.rows().orElse(RowCounts.NONE));
  }

  public Totals plus(Totals other) {
    return new Totals(
        loaded + other.loaded,
        partial + other.partial,
        skipped + other.skipped,
        dead + other.dead,
        bytes + other.bytes,
        rows.plus(other.rows));
  }
}
