package io.sluice.flow;

import io.sluice.config.FeedSettings;
import io.sluice.warehouse.Ledger;
import io.sluice.warehouse.LedgerRow;
import io.sluice.model.Mode;
import java.util.Optional;
import io.sluice.model.Printable;
import io.sluice.schema.RowRules;
import io.sluice.model.SluiceException;
import io.sluice.warehouse.WriteSettings;

/** Sends dead letters again, unless that would put old data over newer. */
public final class Replays {
  private final Ledger ledger;

  Replays(Ledger ledger) {
    this.ledger = ledger;
  }

  public void replay(Feed feed, DeadLetter letter, boolean force) {
    if (!force && lastWins(feed.settings()) && ledger.exists()) {
      Optional<LedgerRow> newer = ledger.loadedSince(letter.id());
      if (newer.isPresent()) {
        throw new SluiceException(
            SluiceException.Kind.REFUSED,
            Printable.of("%s was not replayed: %s was loaded into %s after it, and its older rows would replace those. To do it anyway, use --force.".formatted(letter.name(), newer.get().name(), feed.settings().table())),
            null);
      }
    }
    feed.source().replay(letter.id());
    feed.flush();
  }

  private static boolean lastWins(FeedSettings feed) {
    RowRules rules = feed.plan().rules();
    return feed.replaces() || (rules.mode() == Mode.UPSERT && rules.latestBy().isEmpty() && feed.write().onMatch() == WriteSettings.OnMatch.UPDATE);
  }
}
