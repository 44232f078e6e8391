package io.sluice.monitor;

import io.sluice.model.Fault;
import io.sluice.settings.Form;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/**
 * Something that needs a person: what, why, and what to do.
 *
 * @param press the feed's operation that helps, or empty
 */
record Concern(String subject, String kind, String why, String advice, String press) {
  static Stream<Concern> of(FeedStatus feed) {
    return Stream.of(ofState(feed), ofLateness(feed), ofDeadLetters(feed))
        .flatMap(Optional::stream);
  }

  static Optional<Concern> of(Alert alert) {
    return alert
        .failure()
        .map(failure ->
            new Concern(
                "alerts." + alert.name(),
                "failing",
                "The last try failed: %s. %s lost."
                    .formatted(failure, Words.count(alert.lost(), "event")),
                "Check the alert's endpoint. Loads go on.",
                ""));
  }

  private static Optional<Concern> ofState(FeedStatus feed) {
    BiFunction<String, String, Optional<Concern>> concern =
        (advice, press) ->
            Optional.of(
                new Concern(
                    feed.name(),
                    Form.spelling(feed.state()),
                    feed.cause().isEmpty()
                        ? "Someone paused it, or stopped one of its routes."
                        : feed.cause(),
                    advice,
                    press));
    return switch (feed.state()) {
      case IDLE, WAITING, LOADING -> Optional.empty();
      case PAUSED -> concern.apply("Its files wait until you press", "resume");
      case HELD -> concern.apply("Fix the dead letter, then press", "replayAll");
      case OUTAGE ->
          concern.apply("Nothing is lost, and Sluice keeps trying. To try now, press", "flush");
      case BLOCKED ->
          concern.apply("Mend the cause; its files wait. To try at once, press", "flush");
      case BROKEN -> concern.apply("Correct the file and restart Sluice.", "");
    };
  }

  private static Optional<Concern> ofLateness(FeedStatus feed) {
    return feed.late()
        .map(since ->
            new Concern(
                feed.name(),
                "late",
                "No file has come for "
                    + Words.since(since)
                    + ", which is longer than expectEvery.",
                "Ask the sender.",
                ""));
  }

  private static Optional<Concern> ofDeadLetters(FeedStatus feed) {
    return feed.deadLetters()
        .filter(letters -> letters.count() > 0)
        .map(letters -> {
          Listing.Letter newest = letters.newest().getFirst();
          String fault =
              newest
                  .report()
                  .flatMap(report -> report.faults().first().stream().findFirst())
                  .map(Fault::text)
                  .orElse(newest.letter().name());
          return new Concern(
              feed.name(),
              "refused",
              (letters.count() == 1
                      ? ""
                      : Words.count(letters.count(), "dead letter") + ". The newest: ")
                  + fault,
              "Fix the file or the table, or change a setting and restart. Then press",
              "replayAll");
        });
  }
}
