package io.sluice.monitor;

import static java.util.Objects.requireNonNull;

import io.sluice.flow.Service;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ExecutorService;
import java.util.stream.Stream;

/** All that the page, the MBeans and the metrics show. None of it asks the warehouse. */
final class Board {
  private final Map<String, WatchedFeed> feeds = new TreeMap<>();
  private final Map<String, FeedStatus> broken = new TreeMap<>();
  private final Alerts alerts;
  private final Instant started = Instant.now();

  Board(Service service, Alerts alerts, ExecutorService background) {
    this.alerts = alerts;
    service
        .feeds()
        .all()
        .forEach(feed -> feeds.put(feed.name(), new WatchedFeed(service, feed, background)));
    service
        .brokenFeeds()
        .forEach((name, mistakes) -> broken.put(name, FeedStatus.broken(name, mistakes)));
  }

  List<String> names() {
    return Stream.concat(feeds.keySet().stream(), broken.keySet().stream()).sorted().toList();
  }

  /** Empty for a feed that is broken. */
  Optional<WatchedFeed> working(String name) {
    return Optional.ofNullable(feeds.get(name));
  }

  FeedStatus status(String name) {
    return working(name).map(WatchedFeed::status).orElseGet(() -> requireNonNull(broken.get(name)));
  }

  List<FeedStatus> statuses() {
    // All at once, so that slow sources are waited for side by side.
    feeds.values().forEach(WatchedFeed::startListing);
    return names().stream().map(this::status).toList();
  }

  List<Alert> alerts() {
    return alerts.all();
  }

  Instant started() {
    return started;
  }
}
