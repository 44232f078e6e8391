package io.sluice.flow;

import io.sluice.model.EventType;
import io.sluice.settings.Units;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Raises an event for each {@code expectEvery} that passes with no file. */
public final class Lateness {
  private final Feeds feeds;
  private final Events events;
  private final Map<Feed, Silence> silences = new ConcurrentHashMap<>();

  private record Silence(long arrivals, Instant since, long periodsTold) {}

  Lateness(Feeds feeds, Events events) {
    this.feeds = feeds;
    this.events = events;
  }

  public void check() {
    feeds
        .all()
        .forEach(feed -> feed.settings().expectEvery().ifPresent(period -> check(feed, period)));
  }

  /** Since when no file has come, if that is longer than the feed expects. */
  public Optional<Instant> lateSince(Feed feed) {
    return Optional.ofNullable(silences.get(feed))
        .filter(silence -> silence.periodsTold() > 0)
        .map(Silence::since);
  }

  private void check(Feed feed, Duration period) {
    Instant now = Instant.now();
    Silence silence = silences.get(feed);
    long arrivals = feed.source().arrivals();
    if (silence == null || silence.arrivals() != arrivals) {
      silences.put(feed, new Silence(arrivals, now, 0));
    } else if (silence.since().plus(period.multipliedBy(silence.periodsTold() + 1)).isBefore(now)) {
      silences.put(feed, new Silence(arrivals, silence.since(), silence.periodsTold() + 1));
      events.send(
          Event.of(
              EventType.LATE,
              feed,
              "No file has come since %s; one is expected every %s."
                  .formatted(
                      silence.since().truncatedTo(ChronoUnit.SECONDS), Units.duration(period))));
    }
  }
}
