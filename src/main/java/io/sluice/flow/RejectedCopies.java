package io.sluice.flow;

import static java.util.stream.Collectors.toSet;

import io.sluice.model.Delivery;
import io.sluice.model.Fault;
import io.sluice.model.Faults;
import io.sluice.model.RowCounts;
import io.sluice.model.SluiceException;
import io.sluice.model.Verdict;
import io.sluice.parts.Part;
import io.sluice.warehouse.SystemViews;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;

/** Traces the rows that Redshift rejected back to the files and lines that they came from. */
final class RejectedCopies {
  /** The SYS views are not documented to show an error at once. */
  private static final int LOOKS = 10;

  private static final Duration BETWEEN_LOOKS = Duration.ofSeconds(1);

  private final SystemViews views;

  RejectedCopies(SystemViews views) {
    this.views = views;
  }

  void trace(Load load, SluiceException rejection) throws InterruptedException {
    List<SystemViews.LoadError> errors = errors(load);
    if (errors.isEmpty()) {
      throw SluiceException.blocked(
          "COPY failed, and Redshift shows no error rows for it: " + rejection.getMessage());
    }
    List<Outcome> loading = load.batch.outcomes(Verdict.LOADED);
    if (loading.size() == 1) {
      Outcome only = loading.getFirst();
      List<Fault> faults =
          errors.stream().map(error -> fault(only.delivery(), error, spans(load, error))).toList();
      load.feed
          .doubts()
          .refuse(
              Outcome.refused(
                  only.delivery(),
                  only.rows().orElse(RowCounts.NONE).read(),
                  new Faults(faults, Map.of("rejected-by-redshift", (long) faults.size()))));
      return;
    }
    Set<String> traced =
        errors.stream()
            .flatMap(error -> spans(load, error).stream())
            .map(Part.Span::deliveryId)
            .collect(toSet());
    loading.stream()
        .map(Outcome::delivery)
        .filter(delivery -> traced.isEmpty() || traced.contains(delivery.id()))
        .forEach(load.feed.doubts()::suspect);
  }

  private List<SystemViews.LoadError> errors(Load load) throws InterruptedException {
    List<SystemViews.LoadError> errors = views.errors(load.objects());
    for (int look = 1; errors.isEmpty() && look < LOOKS; look++) {
      Thread.sleep(BETWEEN_LOOKS.toMillis());
      errors = views.errors(load.objects());
    }
    return errors;
  }

  /** Redshift does not say whether it counts records or lines, so this covers both. */
  private static List<Part.Span> spans(Load load, SystemViews.LoadError error) {
    List<Part.Span> spans =
        load.parts.stream()
            .filter(part -> part.object().url().toString().equals(error.url()))
            .flatMap(part -> part.spans().stream())
            .toList();
    List<Part.Span> possible = new ArrayList<>();
    long records = 0;
    long lines = 0;
    for (Part.Span span : spans) {
      lines += Math.max(span.rows(), span.lastLine() - span.firstLine() + 1);
      if (records < error.line() && error.line() <= lines) {
        possible.add(span);
      }
      records += span.rows();
    }
    return possible.isEmpty() ? spans : possible;
  }

  private static Fault fault(
      Delivery delivery, SystemViews.LoadError error, List<Part.Span> spans) {
    String file = spans.isEmpty() ? delivery.name() : spans.getFirst().file();
    LongSummaryStatistics lines =
        spans.stream()
            .filter(span -> span.file().equals(file))
            .flatMapToLong(span -> LongStream.of(span.firstLine(), span.lastLine()))
            .summaryStatistics();
    boolean traced = lines.getMax() > 0;
    return new Fault(
        file,
        traced ? lines.getMin() : Math.max(0, error.line()),
        error.column().isEmpty() ? null : error.column(),
        error.value().isEmpty() ? null : error.value(),
        "rejected-by-redshift",
        "Redshift rejected a row%s with error %d: %s"
            .formatted(
                traced ? " in lines " + lines.getMin() + " to " + lines.getMax() : "",
                error.code(),
                error.reason()),
        "Mend the value, or change the column so that it fits");
  }
}
