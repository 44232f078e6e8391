package io.sluice.monitor;

import static java.util.Objects.requireNonNull;

import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmThreadMetrics;
import io.micrometer.core.instrument.binder.system.ProcessorMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.sluice.flow.FeedState;
import io.sluice.flow.Phase;
import io.sluice.flow.Totals;
import io.sluice.settings.Form;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;

/** The board for Prometheus. One scrape reads each feed once, so its numbers agree. */
final class Metrics {
  private final PrometheusMeterRegistry registry =
      new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
  private final Map<String, FeedStatus> statuses = new ConcurrentHashMap<>();
  private final Board board;

  Metrics(Board board) {
    this.board = board;
    board.names().forEach(feed -> new FeedMeters(feed).register());
    for (Alert alert : board.alerts()) {
      Map.<String, ToDoubleFunction<Alert>>of("sent", Alert::sent, "lost", Alert::lost)
          .forEach((outcome, count) ->
              FunctionCounter.builder("sluice.alerts", alert, count)
                  .description("Events that an alert sent, or gave up")
                  .tags("alert", alert.name(), "outcome", outcome)
                  .register(registry));
    }
    List.of(
            new JvmMemoryMetrics(),
            new JvmThreadMetrics(),
            new ProcessorMetrics(),
            new UptimeMetrics())
        .forEach(binder -> binder.bindTo(registry));
  }

  synchronized Reply scrape() {
    board.statuses().forEach(status -> statuses.put(status.name(), status));
    return Reply.of(200, "text/plain; version=0.0.4", registry.scrape());
  }

  private final class FeedMeters {
    private final String feed;

    FeedMeters(String feed) {
      this.feed = feed;
    }

    void register() {
      for (FeedStatus.State state : FeedStatus.State.values()) {
        gauge(
            "feed.state",
            "1 for the state that the feed is in",
            now -> now.state() == state ? 1 : 0,
            "state",
            Form.spelling(state));
      }
      gauge(
          "feed.late",
          "1 if no file has come for longer than expectEvery",
          now -> now.late().isPresent() ? 1 : 0);
      gauge(
          "waiting.files",
          "Finished files that are not loaded yet",
          now -> (double) now.waiting().deliveries());
      gauge(
          "waiting.bytes", "The size of the waiting files", now -> (double) now.waiting().bytes());
      gauge(
          "oldest.waiting.seconds",
          "How long the oldest file has waited",
          now -> (double) now.oldestWaitingSeconds());
      gauge(
          "dead.letters",
          "Dead letters that have not been replayed",
          now -> now.deadLetters().map(letters -> (double) letters.count()).orElse(Double.NaN));
      gauge(
          "last.load.timestamp.seconds",
          "When a file was last loaded",
          now ->
              now.done()
                  .lastLoaded()
                  .map(time -> (double) time.getEpochSecond())
                  .orElse(Double.NaN));
      counter("loads", "Batches that finished", done -> (double) done.loads());
      Map.<String, ToLongFunction<Totals>>of(
              "loaded",
              totals -> totals.loaded() - totals.partial(),
              "partial",
              Totals::partial,
              "skipped",
              Totals::skipped,
              "dead",
              Totals::dead)
          .forEach((outcome, count) ->
              counter(
                  "files",
                  "Files by their outcome",
                  done -> (double) count.applyAsLong(done.totals()),
                  "outcome",
                  outcome));
      counter(
          "rows.loaded", "Rows that were loaded", done -> (double) done.totals().rows().loaded());
      counter(
          "rows.rejected",
          "Rows that were refused or set aside",
          done -> (double) done.totals().rows().rejected());
      counter(
          "source.bytes",
          "The size of the files that have an outcome",
          done -> (double) done.totals().bytes());
      for (Phase phase : Phase.values()) {
        counter(
            "load.seconds",
            "The time of finished loads, by phase",
            done -> done.times().getOrDefault(phase, Duration.ZERO).toMillis() / 1000.0,
            "phase",
            Form.spelling(phase));
      }
    }

    private void gauge(
        String name, String description, ToDoubleFunction<FeedStatus> value, String... tags) {
      Gauge.builder("sluice." + name, statuses, all -> value.applyAsDouble(all.get(feed)))
          .description(description)
          .tags(Tags.of(tags).and("feed", feed))
          .register(registry);
    }

    private void counter(
        String name, String description, ToDoubleFunction<FeedState.Done> value, String... tags) {
      FunctionCounter.builder(
              "sluice." + name,
              statuses,
              all -> value.applyAsDouble(requireNonNull(all.get(feed)).done()))
          .description(description)
          .tags(Tags.of(tags).and("feed", feed))
          .register(registry);
    }
  }
}
