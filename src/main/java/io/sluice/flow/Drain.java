package io.sluice.flow;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.camel.ProducerTemplate;

/** Drives feeds through the load route until they have nothing left, for commands that then end. */
final class Drain {
  /** A command has a person or a scheduler behind it, so it gives up on an outage soon. */
  private static final int TRIES = 3;

  private static final Duration PAUSE = Duration.ofMillis(10);

  private final ProducerTemplate routes;
  private final boolean watched;

  /**
   * {@code watched} feeds are first given time for their files to settle, so that they share a
   * batch.
   */
  Drain(ProducerTemplate routes, boolean watched) {
    this.routes = routes;
    this.watched = watched;
  }

  void untilIdle(List<Feed> feeds) throws InterruptedException {
    List<Feed> busy = new ArrayList<>(feeds);
    while (true) {
      busy.removeIf(this::stepEnds);
      if (busy.isEmpty()) {
        return;
      }
      Thread.sleep(PAUSE.toMillis());
    }
  }

  private boolean stepEnds(Feed feed) {
    FeedState state = feed.state();
    if (state.failuresInARow() == 0) {
      if (watched && !feed.source().quiet() && feed.source().trouble().isEmpty()) {
        return false;
      }
      feed.flush();
    }
    routes.sendBody("direct:drain", feed);
    return state.failuresInARow() == 0
        ? !feed.pace().flushing()
        : state.condition() == FeedState.Condition.BLOCKED || state.failuresInARow() >= TRIES;
  }
}
