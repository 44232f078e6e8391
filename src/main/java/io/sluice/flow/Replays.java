package io.sluice.flow;

import io.sluice.config.FeedSettings;
import io.sluice.model.Mode;
import io.sluice.model.Printable;
import io.sluice.schema.RowRules;
import io.sluice.source.DeadLetter;
import io.sluice.warehouse.Ledger;
import io.sluice.warehouse.LedgerRow;
import io.sluice.warehouse.WriteSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Sends dead letters again, unless that would put old data over newer. */
public final class Replays {
  private final Ledger ledger;

  /** What was sent, and a sentence for each that was not. */
  public record Result(List<DeadLetter> replayed, List<String> refusals) {}

  Replays(Ledger ledger) {
    this.ledger = ledger;
  }

  /** Sends the chosen dead letters of a feed, oldest first. */
  public Result replay(Feed feed, Predicate<DeadLetter> chosen, boolean force) {
    Result result = new Result(new ArrayList<>(), new ArrayList<>());
    List<DeadLetter> letters =
        feed.source().deadLetters().stream().filter(chosen).toList().reversed();
    boolean guarded = !force && lastWins(feed.settings()) && !letters.isEmpty() && ledger.exists();
    for (DeadLetter letter : letters) {
      Optional<LedgerRow> newer = guarded ? ledger.loadedSince(letter.id()) : Optional.empty();
      if (newer.isPresent()) {
        result
            .refusals()
            .add(
                Printable.of(
                    "%s was not replayed: %s was loaded into %s after it, and its older rows would replace those. To do it anyway, force the replay (--force)."
                        .formatted(letter.name(), newer.get().name(), feed.settings().table())));
      } else {
        feed.source().replay(letter.id());
        result.replayed().add(letter);
      }
    }
    feed.flush();
    return result;
  }

  private static boolean lastWins(FeedSettings feed) {
    RowRules rules = feed.plan().rules();
    return feed.replaces()
        || (rules.mode() == Mode.UPSERT
            && rules.latestBy().isEmpty()
            && feed.write().onMatch() == WriteSettings.OnMatch.UPDATE);
  }
}
