package io.sluice.flow;

import io.sluice.model.Printable;
import io.sluice.model.SluiceException;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import org.apache.camel.Body;
import org.apache.camel.Exchange;
import org.apache.camel.Header;
import org.jspecify.annotations.Nullable;

/** The feeds of this instance, by name. */
public final class Feeds {
  private final Map<String, Feed> feeds = new ConcurrentSkipListMap<>();

  Feeds() {}

  void add(Feed feed) {
    feeds.put(feed.name(), feed);
  }

  public List<Feed> all() {
    return List.copyOf(feeds.values());
  }

  public Feed named(String name) {
    Feed feed = feeds.get(name);
    if (feed == null) {
      throw SluiceException.blocked(
          "This instance has no feed " + Printable.of(name) + "; it has " + feeds.keySet());
    }
    return feed;
  }

  /** Stores a file from a user's own route in a feed's source, and only then returns. */
  public void deliver(
      @Header("SluiceFeed") @Nullable String feed,
      @Header(Exchange.FILE_NAME) @Nullable String name,
      @Body InputStream content)
      throws IOException {
    try (content) {
      if (feed == null || name == null) {
        throw SluiceException.blocked(
            "direct:deliver needs the headers SluiceFeed and CamelFileName");
      }
      named(feed).source().store(name, content);
    }
  }
}
