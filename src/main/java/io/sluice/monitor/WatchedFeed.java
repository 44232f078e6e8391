package io.sluice.monitor;

import io.sluice.flow.Feed;
import io.sluice.flow.FeedState;
import io.sluice.flow.Replays;
import io.sluice.flow.Service;
import io.sluice.model.Printable;
import io.sluice.source.DeadLetter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.function.Predicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A working feed: its status, and what an operator can do to it. */
final class WatchedFeed {
  private static final Logger LOG = LoggerFactory.getLogger(WatchedFeed.class);

  private final Service service;
  private final Feed feed;
  private final Listing listing;
  private final Pause pause;

  WatchedFeed(Service service, Feed feed, ExecutorService background) {
    this.service = service;
    this.feed = feed;
    this.listing = new Listing(feed, background);
    this.pause = new Pause(service.camel(), feed.name(), background);
  }

  void startListing() {
    listing.start();
  }

  FeedStatus status() {
    Optional<Listing.Found> found = listing.latest();
    FeedState state = feed.state();
    return new FeedStatus(
        feed.name(),
        feed.settings().table().toString(),
        pause.isOn() ? FeedStatus.State.PAUSED : FeedStatus.State.valueOf(state.condition().name()),
        state.cause(),
        found.map(Listing.Found::waiting).orElseGet(state::waiting),
        service.lateness().lateSince(feed),
        state.progress(),
        state.done(),
        state.recentLoads(),
        found.map(Listing.Found::deadLetters));
  }

  String pause() {
    pause.begin();
    LOG.info("{} was paused", feed);
    return "Paused until resume or a restart. A running load finishes; new files wait.";
  }

  String resume() {
    pause.end();
    LOG.info("{} was resumed", feed);
    return "Resumed.";
  }

  String flush() {
    feed.flush();
    return pause.isOn()
        ? "The feed is paused. Press resume to load its files."
        : "Loading what waits.";
  }

  String replay(Predicate<DeadLetter> chosen, boolean force) {
    Replays.Result result = service.replays().replay(feed, chosen, force);
    List<String> lines = new ArrayList<>();
    for (DeadLetter letter : result.replayed()) {
      LOG.info("{} replays {}", feed, letter.id());
      lines.add(Printable.of(letter.name()) + " waits for its next attempt.");
    }
    lines.addAll(result.refusals());
    return lines.isEmpty()
        ? "There is no such dead letter. It may have been replayed already."
        : String.join("\n", lines);
  }
}
