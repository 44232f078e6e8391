package io.sluice.flow;

import io.sluice.model.Report;
import io.sluice.model.RowCounts;
import io.sluice.model.Verdict;
import io.sluice.plan.Checked;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Puts each delivery where its outcome says: its report first, and the file itself last. */
public final class Outbox {
  Outbox() {}

  /** Before the ledger, so that no refusal is on record without its reasons. */
  public void storeReports(Load load) throws IOException {
    // An attempt that was rolled back may have left a report for what now loads whole.
    load.feed
        .source()
        .discardReports(
            load.batch.outcomes().stream()
                .filter(outcome -> !outcome.needsAttention())
                .map(Outcome::delivery)
                .toList());
    for (Outcome outcome : load.batch.outcomes()) {
      if (outcome.needsAttention()) {
        Map<String, Path> files =
            new HashMap<>(
                outcome
                    .checked()
                    .filter(checked -> outcome.partial())
                    .map(Checked::rejectedRows)
                    .orElse(Map.of()));
        files.putAll(report(load, outcome).writeTo(load.scratch()));
        load.reports.put(
            outcome.delivery().id(), load.feed.source().storeReport(outcome.delivery(), files));
      }
    }
  }

  public void archive(Load load) {
    load.feed
        .source()
        .archive(
            load.batch.outcomes().stream()
                .filter(outcome -> outcome.verdict() != Verdict.DEAD)
                .map(Outcome::delivery)
                .toList(),
            delivery -> load.recalledBytes.getOrDefault(delivery.id(), delivery.bytes()));
  }

  public void bury(Load load) {
    load.batch
        .outcomes(Verdict.DEAD)
        .forEach(outcome -> load.feed.source().bury(outcome.delivery()));
  }

  private static Report report(Load load, Outcome outcome) {
    RowCounts rows = outcome.rows().orElse(RowCounts.NONE);
    return new Report(
        Report.FORMAT_VERSION,
        load.feed.name(),
        load.settings().table().toString(),
        outcome.delivery().id(),
        outcome.delivery().attempt(),
        outcome.delivery().name(),
        outcome.partial(),
        Instant.now().toString(),
        rows.read(),
        rows.loaded(),
        rows.rejected(),
        outcome.faults(),
        outcome.checked().map(Checked::layouts).orElse(List.of()),
        outcome.changes());
  }
}
