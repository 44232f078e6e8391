package io.sluice.cli;

import io.sluice.flow.LoadResult;
import io.sluice.flow.LoadSummary;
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
public final class Outcomes {
  private Outcomes() {}

  /** All that a person would ask about, then the table in which the numbers add up. */
  public static void print(List<LoadResult> loads, PrintWriter out) {
    TextTable table =
        new TextTable("feed", "file", "outcome", "read", "loaded", "rejected", "time");
    for (LoadResult load : loads) {
      for (Outcome outcome : load.outcomes()) {
        Optional<RowCounts> rows = outcome.rows();
        table.add(
            load.summary().feed(),
            outcome.delivery().name(),
            outcome.label(),
            count(rows, RowCounts::read),
            count(rows, RowCounts::loaded),
            count(rows, RowCounts::rejected),
            TextTable.seconds(load.summary().time()));
      }
    }
    for (LoadResult load : loads) {
      load.summary()
          .partsRead()
          .ifPresent(
              read ->
                  out.println(
                      "COPY read "
                          + read
                          + " of the manifest's "
                          + load.summary().parts()
                          + " parts into "
                          + Printable.of(load.summary().table())
                          + "."));
      load.summary().notes().forEach(note -> out.println(Printable.of(note)));
      for (Outcome outcome : load.outcomes()) {
        explain(outcome, out);
        Optional.ofNullable(load.reports().get(outcome.delivery().id()))
            .ifPresent(report -> out.println("Report: " + report));
      }
    }
    out.println();
    table.print(out);
  }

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

  public static Object json(List<LoadResult> loads) {
    return Json.object("loads", loads.stream().map(Outcomes::json).toList());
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
  static int exitCode(List<Outcome> outcomes) {
    return Totals.of(outcomes).dead() > 0 ? Command.REFUSED : Command.DONE;
  }

  private static Object json(LoadResult load) {
    LoadSummary summary = load.summary();

    return Json.object(
        "loadId", summary.loadId(),
        "feed", summary.feed(),
        "table", summary.table(),
        "parts", summary.parts(),
        "partsRead", summary.partsRead().isPresent() ? summary.partsRead().getAsLong() : null,
        "millis", summary.millis(),
        "notes", summary.notes(),
        "files",
            load.outcomes().stream()
                .map(outcome -> json(outcome, load.reports().get(outcome.delivery().id())))
                .toList());
  }

  static String count(Optional<RowCounts> rows, Function<RowCounts, Long> which) {
    return rows.map(which).map(String::valueOf).orElse("");
  }
}
