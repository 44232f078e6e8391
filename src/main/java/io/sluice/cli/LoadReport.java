package io.sluice.cli;

import io.sluice.flow.LoadResult;
import io.sluice.flow.LoadSummary;
import io.sluice.flow.Outcome;
import io.sluice.flow.Totals;
import io.sluice.model.Printable;
import io.sluice.model.RowCounts;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;

/**
 * What a command prints about its loads when it ends. Only the text is kept, as a backlog of
 * outcomes would fill the heap.
 */
public final class LoadReport {
  private final boolean json;
  private final List<String> loads = new ArrayList<>();
  private final TextTable table =
      new TextTable("feed", "file", "outcome", "read", "loaded", "rejected", "time");
  private Totals totals = Totals.NONE;

  public LoadReport(boolean json) {
    this.json = json;
  }

  public synchronized void add(LoadResult load) {
    totals = totals.plus(load.summary().totals());
    loads.add(json ? asJson(load) : remarks(load));
    if (!json) {
      load.outcomes().forEach(outcome -> addRow(load.summary(), outcome));
    }
  }

  /** All that a person would ask about, then the table in which the numbers add up. */
  public synchronized void print(PrintWriter out) {
    if (json) {
      out.print("{\"loads\":[");
      for (int number = 0; number < loads.size(); number++) {
        out.append(number == 0 ? "" : ",").append(loads.get(number));
      }
      out.println("]}");
    } else if (!isEmpty()) {
      loads.forEach(out::print);
      out.println();
      table.print(out);
    }
  }

  synchronized boolean isEmpty() {
    return loads.isEmpty();
  }

  synchronized Totals totals() {
    return totals;
  }

  private void addRow(LoadSummary load, Outcome outcome) {
    table.add(
        load.feed(),
        outcome.delivery().name(),
        outcome.label(),
        Outcomes.count(outcome.rows(), RowCounts::read),
        Outcomes.count(outcome.rows(), RowCounts::loaded),
        Outcomes.count(outcome.rows(), RowCounts::rejected),
        TextTable.seconds(load.time()));
  }

  private static String remarks(LoadResult load) {
    StringWriter text = new StringWriter();
    PrintWriter out = new PrintWriter(text);
    LoadSummary summary = load.summary();
    if (summary.partsRead().isPresent()) {
      out.println(
          "COPY read "
              + summary.partsRead().getAsLong()
              + " of the manifest's "
              + summary.parts()
              + " parts into "
              + Printable.of(summary.table())
              + ".");
    }
    summary.notes().forEach(note -> out.println(Printable.of(note)));
    for (Outcome outcome : load.outcomes()) {
      Outcomes.explain(outcome, out);
      String report = load.reports().get(outcome.delivery().id());
      if (report != null) {
        out.println("Report: " + report);
      }
    }
    return text.toString();
  }

  private static String asJson(LoadResult load) {
    LoadSummary summary = load.summary();
    return Json.line(
        Json.object(
            "loadId", summary.loadId(),
            "feed", summary.feed(),
            "table", summary.table(),
            "parts", summary.parts(),
            "partsRead", summary.partsRead().isPresent() ? summary.partsRead().getAsLong() : null,
            "millis", summary.millis(),
            "notes", summary.notes(),
            "files",
                load.outcomes().stream()
                    .map(file -> Outcomes.json(file, load.reports().get(file.delivery().id())))
                    .toList()));
  }
}
