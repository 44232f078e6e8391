package io.sluice.flow;

import static java.util.stream.Collectors.joining;

import io.sluice.model.EventType;
import io.sluice.model.RowCounts;
import io.sluice.model.Verdict;
import io.sluice.warehouse.LedgerRow;
import java.time.Instant;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.apache.camel.ProducerTemplate;
import org.slf4j.LoggerFactory;

/** Tells of each outcome and each change in a feed's state, once. */
public final class Events {
  private static final int NAMES_LISTED = 100;
  private static final int MAX_UNCERTAIN = 1000;

  private final ProducerTemplate routes;
  private final Instant started = Instant.now();
  private final List<Consumer<LoadResult>> listeners = new CopyOnWriteArrayList<>();

  /** Loads that reached their commit and have not been told of: the reply may have been lost. */
  private final Deque<String> uncertain = new ConcurrentLinkedDeque<>();

  Events(ProducerTemplate routes) {
    this.routes = routes;
  }

  void listen(Consumer<LoadResult> listener) {
    listeners.add(listener);
  }

  void mayCommit(Load load) {
    uncertain.add(load.id());
    if (uncertain.size() > MAX_UNCERTAIN) {
      uncertain.poll();
    }
  }

  /** An outcome found in the ledger is news if a lost reply or a crash kept it from being told. */
  void recalled(Load load, Collection<LedgerRow> rows) {
    Set<String> ours = Set.copyOf(uncertain);
    rows.stream()
        .filter(row ->
            ours.contains(row.loadId())
                || (!load.feed.source().kept() && row.finished().isBefore(started)))
        .forEach(row -> load.untold.add(row.deliveryId()));
  }

  public void finished(Load load) {
    Feed feed = load.feed;
    load.batch.deliveries().forEach(feed.doubts()::forget);
    List<Outcome> news =
        load.batch.outcomes().stream()
            .filter(outcome -> !load.recalled() || load.untold.contains(outcome.delivery().id()))
            .toList();
    uncertain.remove(load.id());
    feed.pace().succeeded();
    recovered(feed);
    if (!news.isEmpty()) {
      LoadResult result = load.result(news);
      feed.state().finished(result.summary());
      listeners.forEach(listener -> listener.accept(result));
      tell(feed, result);
    }
  }

  void recovered(Feed feed) {
    if (feed.state().recover()) {
      send(Event.of(EventType.RECOVERED, feed, "The feed works again."));
    }
  }

  /** A route that users have edited may fail; that is no reason for a load to. */
  void send(Event event) {
    try {
      routes.sendBody("direct:event", event);
    } catch (RuntimeException e) {
      LoggerFactory.getLogger(Events.class).warn("An event was not sent: {}", event.message(), e);
    }
  }

  private void tell(Feed feed, LoadResult result) {
    LoadSummary load = result.summary();
    List<Outcome> loaded = having(result, Verdict.LOADED);
    if (!loaded.isEmpty()) {
      RowCounts rows = Totals.of(loaded).rows();
      Map<String, Long> changes = new TreeMap<>();
      loaded.forEach(outcome ->
          outcome.changes().forEach((change, count) -> changes.merge(change, count, Long::sum)));
      String message =
          "Loaded %d rows from %s in %d ms.%s%s%s"
              .formatted(
                  rows.loaded(),
                  named(loaded),
                  load.time().toMillis(),
                  load.partsRead().isPresent()
                      ? " COPY read %d of %d parts."
                          .formatted(load.partsRead().getAsLong(), load.parts())
                      : "",
                  changes.isEmpty() ? "" : " Values changed: " + changes + ".",
                  load.notes().stream().map(note -> " " + note).collect(joining()));
      send(
          Event.of(
              EventType.LOADED,
              feed,
              message,
              details(load, loaded, Map.of("changes", changes, "millis", load.millis()))));
    }
    List<Outcome> skipped = having(result, Verdict.SKIPPED);
    if (!skipped.isEmpty()) {
      send(
          Event.of(
              EventType.SKIPPED,
              feed,
              "Skipped %s: %s.".formatted(named(skipped), skipped.getFirst().reason()),
              details(load, skipped, Map.of())));
    }
    for (Outcome outcome : result.outcomes()) {
      if (outcome.needsAttention()) {
        String report = result.reports().getOrDefault(outcome.delivery().id(), "");
        String what =
            outcome.partial()
                ? "Set aside %d rows of ".formatted(outcome.rows().orElseThrow().rejected())
                : "Refused ";
        send(
            Event.of(
                outcome.partial() ? EventType.PARTIAL : EventType.DEAD_LETTERED,
                feed,
                what
                    + outcome.delivery().name()
                    + ". "
                    + outcome.reason()
                    + (report.isEmpty() ? "" : " Report: " + report),
                details(
                    load,
                    List.of(outcome),
                    Map.of("deliveryId", outcome.delivery().id(), "report", report))));
      }
    }
  }

  private static List<Outcome> having(LoadResult result, Verdict verdict) {
    return result.outcomes().stream().filter(outcome -> outcome.verdict() == verdict).toList();
  }

  private static String named(List<Outcome> outcomes) {
    return outcomes.getFirst().delivery().name()
        + (outcomes.size() == 1 ? "" : " and " + (outcomes.size() - 1) + " more");
  }

  private static Map<String, Object> details(
      LoadSummary load, List<Outcome> outcomes, Map<String, Object> more) {
    RowCounts rows = Totals.of(outcomes).rows();
    Map<String, Object> details = new TreeMap<>(more);
    details.put("loadId", load.loadId());
    details.put("deliveries", outcomes.size());
    details.put(
        "names",
        outcomes.stream().limit(NAMES_LISTED).map(outcome -> outcome.delivery().name()).toList());
    details.put("rowsRead", rows.read());
    details.put("rowsLoaded", rows.loaded());
    details.put("rowsRejected", rows.rejected());
    return details;
  }
}
