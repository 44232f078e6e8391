package io.sluice.flow;

import io.sluice.model.EventType;
import io.sluice.source.DeadLetter;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The chores that no load waits for. One that fails is logged when it starts to, and tried again.
 */
public final class Sweep {
  private static final Logger LOG = LoggerFactory.getLogger(Sweep.class);

  private final Feeds feeds;
  private final Scratch scratch;
  private final StagedFolders folders;
  private final Events events;
  private final Set<String> failing = ConcurrentHashMap.newKeySet();

  private interface Chore {
    void run() throws IOException;
  }

  Sweep(Feeds feeds, Scratch scratch, StagedFolders folders, Events events) {
    this.feeds = feeds;
    this.scratch = scratch;
    this.folders = folders;
    this.events = events;
  }

  public void scratch() {
    attempt("the work directory", scratch::sweep);
  }

  public void staging() {
    attempt("the staging prefix", folders::sweep);
  }

  public void sources() {
    for (Feed feed : feeds.all()) {
      attempt(
          "the source of " + feed,
          () ->
              feed.source()
                  .sweep(feed.settings().table(), feed.settings().plan().format())
                  .forEach(letter -> raise(feed, letter)));
    }
  }

  private void raise(Feed feed, DeadLetter letter) {
    events.send(
        Event.of(
            EventType.DEAD_LETTERED,
            feed,
            letter.name() + " changed after it was loaded. Report: " + letter.place(),
            Map.of(
                "deliveryId",
                letter.id(),
                "names",
                List.of(letter.name()),
                "report",
                letter.place())));
  }

  private void attempt(String place, Chore chore) {
    try {
      chore.run();
      failing.remove(place);
    } catch (IOException | RuntimeException e) {
      if (failing.add(place)) {
        LOG.warn("Cannot sweep {}: {}", place, Failures.sort(e).getMessage());
      }
    }
  }
}
