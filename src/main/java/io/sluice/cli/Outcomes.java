package io.sluice.cli;

import io.sluice.flow.Outcome;
import io.sluice.flow.Totals;
import io.sluice.model.Printable;
import io.sluice.model.RowCounts;
import io.sluice.model.Verdict;
import io.sluice.plan.Checked;
import java.io.PrintWriter;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Prints what became of files, in the same form for every command. */
final class Outcomes {
  private Outcomes() {}

  static void explain(Outcome outcome, PrintWriter out) {
    String name = Printable.of(outcome.delivery().name());
    outcome
        .changes()
        .forEach((change, count) -> out.println(name + ": " + Printable.of(change) + ": " + count));
    if (outcome.faults().count() > 0) {
      out.print(outcome.faults().text());
    } else if (outcome.verdict() == Verdict.SKIPPED) {
      out.println(
          "Skipped "
              + name
              + ": "
              + Printable.of(outcome.reason())
              + ". To load it anyway, use sluice load --again.");
    } else if (!outcome.reason().isEmpty()) {
      out.println(outcome.reason());
    }
  }

  static Object json(Outcome outcome, @Nullable String report) {
    Optional<RowCounts> rows = outcome.rows();
    return Json.object(
        "name", outcome.delivery().name(),
        "deliveryId", outcome.delivery().id(),
        "outcome", outcome.label(),
        "rowsRead", rows.map(RowCounts::read).orElse(null),
        "rowsLoaded", rows.map(RowCounts::loaded).orElse(null),
        "rowsRejected", rows.map(RowCounts::rejected).orElse(null),
        "reason", outcome.reason(),
        "faults", outcome.faults(),
        "layouts", outcome.checked().map(Checked::layouts).orElse(List.of()),
        "changes", outcome.changes(),
        "report", report);
  }

  /** A partial load is done: its feed allows the rejected rows. */
  static int exitCode(Totals totals) {
    return totals.dead() > 0 ? Command.REFUSED : Command.DONE;
  }

  static String count(Optional<RowCounts> rows, Function<RowCounts, Long> which) {
    return rows.map(which).map(String::valueOf).orElse("");
  }
}
