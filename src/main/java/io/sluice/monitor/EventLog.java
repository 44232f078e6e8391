package io.sluice.monitor;

import io.sluice.flow.Event;
import io.sluice.model.Printable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;
import org.slf4j.event.Level;

/** Logs an event under its feed, even one that no load raised. routes/events.yaml calls it. */
public final class EventLog {
  private static final Logger LOG = LoggerFactory.getLogger("io.sluice.events");
  private static final String FEED = "feed";

  public void log(Event event) {
    String outer = MDC.get(FEED);
    MDC.put(FEED, event.feed());
    try {
      LOG.atLevel(event.needsAttention() ? Level.WARN : Level.INFO)
          .log("{} {}: {}", Printable.of(event.feed()), event.type(), event.message());
    } finally {
      if (outer == null) {
        MDC.remove(FEED);
      } else {
        MDC.put(FEED, outer);
      }
    }
  }
}
