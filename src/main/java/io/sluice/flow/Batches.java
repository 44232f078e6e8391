package io.sluice.flow;

import static java.util.stream.Collectors.toSet;

import io.sluice.config.BatchSettings;
import io.sluice.config.FeedSettings;
import io.sluice.model.Delivery;
import io.sluice.model.EventType;
import io.sluice.model.Verdict;
import io.sluice.schema.Table;
import io.sluice.source.Backlog;
import io.sluice.warehouse.Upsert;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Decides when a feed's waiting deliveries become a batch, and which of them it takes. */
public final class Batches {
  /** Where each delivery loads alone, listing thousands for each would cost more than it saves. */
  private static final int LOOK_AHEAD = 100;

  private final Events events;

  Batches(Events events) {
    this.events = events;
  }

  public boolean timeToLook(Feed feed) {
    return feed.pace().timeToLook(feed.source().arrivals(), Instant.now());
  }

  /** The next load, or null if it is not time for one. */
  public @Nullable Load next(Feed feed) throws Exception {
    FeedSettings settings = feed.settings();
    boolean alone = takesOneDelivery(settings, Optional.empty());
    Backlog backlog = feed.source().waiting(alone ? LOOK_AHEAD : BatchSettings.MAX_DELIVERIES);
    feed.state().saw(new FeedState.Waiting(backlog.deliveries(), backlog.bytes(), backlog.since()));
    List<Delivery> ready = isHeld(feed, backlog) ? List.of() : finished(feed, backlog.oldest());
    List<Delivery> taken = fitting(ready, settings.batch());

    Instant now = Instant.now();
    Instant due =
        ready.isEmpty()
            ? Instant.MAX
            : backlog.since().orElse(now).plus(settings.batch().maxWait());
    boolean full =
        taken.size() == settings.batch().maxFiles()
            || taken.size() < ready.size()
            || backlog.bytes() >= settings.batch().maxBytes();
    if (!taken.isEmpty()
        && (full
            || settings.replaces()
            || settings.source().grouped()
            || feed.pace().flushing()
            || !now.isBefore(due))) {
      return new Load(feed, new Batch(backlog.oldest(), taken));
    }
    Optional<Exception> trouble = feed.source().trouble();
    if (trouble.isPresent()) {
      throw trouble.get();
    }
    events.recovered(feed);
    feed.pace().rest(now, due);
    return null;
  }

  /** Ends the batch where the table or an earlier failure asks for it. */
  public void cut(Load load) {
    List<Delivery> deliveries = load.batch.deliveries();
    Doubts doubts = load.feed.doubts();
    deliveries.forEach(delivery -> doubts.refusal(delivery).ifPresent(load.batch::decide));
    boolean holds = load.settings().onDeadLetter() == FeedSettings.OnDeadLetter.HOLD;
    Set<String> dead =
        load.batch.outcomes(Verdict.DEAD).stream()
            .map(outcome -> outcome.delivery().id())
            .collect(toSet());
    long untroubled =
        deliveries.stream()
            .takeWhile(
                delivery -> !doubts.isSuspect(delivery) && !(holds && dead.contains(delivery.id())))
            .count();
    load.batch.keepFirst(
        takesOneDelivery(load.settings(), load.table) ? 1 : Math.max(1, (int) untroubled));
  }

  private static boolean takesOneDelivery(FeedSettings settings, Optional<Table> table) {
    return settings.replaces() || Upsert.forgetsDeletes(settings.plan().rules(), table);
  }

  /** Where order matters, a file that may still grow keeps the later ones waiting too. */
  private static List<Delivery> finished(Feed feed, List<Delivery> waiting) {
    Predicate<Delivery> finished =
        delivery -> !(feed.doubts().isUnfinished(delivery) && feed.source().mayStillGrow(delivery));
    return (feed.settings().ordered()
            ? waiting.stream().takeWhile(finished)
            : waiting.stream().filter(finished))
        .toList();
  }

  private static List<Delivery> fitting(List<Delivery> ready, BatchSettings limits) {
    int count = 0;
    long bytes = 0;
    while (count < Math.min(ready.size(), limits.maxFiles())) {
      bytes += ready.get(count).bytes();
      if (count > 0 && bytes > limits.maxBytes()) {
        break;
      }
      count++;
    }
    return ready.subList(0, count);
  }

  private boolean isHeld(Feed feed, Backlog backlog) {
    if (feed.settings().onDeadLetter() != FeedSettings.OnDeadLetter.HOLD) {
      return false;
    }
    // One that still waits has its report but not yet its ledger row or its move.
    Set<String> waiting = backlog.oldest().stream().map(Delivery::id).collect(toSet());
    Optional<String> cause =
        feed.source().deadLetters().stream()
            .filter(letter -> !letter.partial() && !waiting.contains(letter.id()))
            .findFirst()
            .map(letter ->
                "Later files wait for the dead letter %s. Fix it in %s and run: sluice replay %s. To give it up, delete that folder."
                    .formatted(letter.name(), letter.place(), letter.id()));
    if (feed.state().hold(cause.orElse(null))) {
      events.send(Event.of(EventType.BLOCKED, feed, cause.orElseThrow()));
    }
    return cause.isPresent();
  }
}
