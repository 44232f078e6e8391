package io.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.sluice.flow.LoadResult;
import io.sluice.flow.LoadSummary;
import io.sluice.flow.Outcome;
import io.sluice.flow.Totals;
import io.sluice.format.FileRead;
import io.sluice.model.Control;
import io.sluice.model.Delivery;
import io.sluice.model.Faults;
import io.sluice.model.RowCounts;
import io.sluice.model.Verdict;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.ref.WeakReference;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LoadReportTest {
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aCommandThatWorksOffABacklogKeepsOnlyTheTextOfEachLoad(boolean json) {
    LoadReport report = new LoadReport(json);
    List<WeakReference<Delivery>> deliveries = List.of(add(report, "a.csv"), add(report, "b.csv"));
    await()
        .until(() -> {
          System.gc();
          return deliveries.stream().allMatch(delivery -> delivery.refersTo(null));
        });
    StringWriter printed = new StringWriter();
    report.print(new PrintWriter(printed));
    assertThat(printed.toString()).containsSubsequence("a.csv", "b.csv");
  }

  private static WeakReference<Delivery> add(LoadReport report, String name) {
    Delivery delivery =
        new Delivery(
            name, 1, name, List.of(FileRead.remote(name, new byte[0])), new Control.None());
    Optional<RowCounts> rows = Optional.of(RowCounts.NONE);
    Outcome outcome =
        new Outcome(delivery, Verdict.LOADED, "", rows, "", Faults.NONE, Optional.empty());
    LoadSummary summary =
        new LoadSummary(
            "1",
            "f",
            "t",
            Instant.EPOCH,
            "",
            Totals.NONE,
            1,
            OptionalLong.empty(),
            Map.of(),
            List.of());
    report.add(new LoadResult(summary, List.of(outcome), Map.of()));
    return new WeakReference<>(delivery);
  }
}
