package io.sluice.flow;

import io.sluice.config.FeedSettings;
import io.sluice.source.Source;

/** A feed as it runs: its settings, its source, and what this instance remembers about it. */
public final class Feed {
  private final FeedSettings settings;
  private final Source source;
  private final FeedState state = new FeedState();
  private final Doubts doubts = new Doubts();
  private final Pace pace = new Pace();

  Feed(FeedSettings settings, Source source) {
    this.settings = settings;
    this.source = source;
  }

  public String name() {
    return settings.name();
  }

  public FeedSettings settings() {
    return settings;
  }

  public Source source() {
    return source;
  }

  public FeedState state() {
    return state;
  }

  /** Loads what is waiting now, without waiting for the batch to fill or a back-off to end. */
  public void flush() {
    pace.flush();
  }

  Doubts doubts() {
    return doubts;
  }

  Pace pace() {
    return pace;
  }

  @Override
  public String toString() {
    return name();
  }
}
