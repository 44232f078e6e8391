package io.sluice.flow;

import io.sluice.config.FeedSettings;
import io.sluice.model.Delivery;
import io.sluice.model.Printable;
import io.sluice.model.Verdict;
import java.util.List;
import org.slf4j.LoggerFactory;

/** Enters into a batch what reading its first deliveries showed. The rest wait for the next. */
final class Findings {
  private Findings() {}

  /**
   * @param cutOff those that end as if their writers had not finished
   * @throws BatchAgain if what is staged holds a delivery that must wait
   */
  static void accept(Load load, List<Outcome> outcomes, List<Delivery> cutOff) {
    waitForWriters(load, cutOff);
    boolean holds = load.settings().onDeadLetter() == FeedSettings.OnDeadLetter.HOLD;
    for (Outcome outcome : outcomes.subList(0, outcomes.size() - 1)) {
      if (holds && outcome.verdict() == Verdict.DEAD) {
        load.feed.doubts().suspect(outcome.delivery());
        throw new BatchAgain("later files must wait for " + outcome.delivery().name());
      }
    }
    outcomes.forEach(load.batch::decide);
    load.batch.keepDecided();
  }

  private static void waitForWriters(Load load, List<Delivery> cutOff) {
    List<Delivery> unfinished = cutOff.stream().filter(load.feed.source()::mayStillGrow).toList();
    for (Delivery delivery : unfinished) {
      LoggerFactory.getLogger(Findings.class)
          .info(
              "{} ends as if it were cut off, so it waits for the rest",
              Printable.of(delivery.name()));
      load.feed.doubts().looksUnfinished(delivery);
    }
    if (!unfinished.isEmpty()) {
      throw new BatchAgain("a file looks unfinished");
    }
  }
}
