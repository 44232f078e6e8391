package io.sluice.flow;

import io.sluice.model.EventType;
import io.sluice.model.Masking;
import io.sluice.model.Printable;
import io.sluice.settings.Form;
import java.time.Instant;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Something that people may want to be told. Alert routes get it as JSON.
 *
 * @param time in ISO 8601
 * @param details depend on the type
 */
public record Event(
    String type,
    String time,
    String feed,
    String table,
    String message,
    Map<String, Object> details) {

  static Event of(EventType type, Feed feed, String message) {
    return of(type, feed, message, Map.of());
  }

  static Event of(EventType type, Feed feed, String message, Map<String, Object> details) {
    return of(type, feed.name(), feed.settings().table().toString(), message, details);
  }

  static Event of(
      EventType type, String feed, String table, String message, Map<String, Object> details) {
    return new Event(
        Form.spelling(type),
        Instant.now().toString(),
        feed,
        table,
        Printable.of(Masking.apply(message)),
        details);
  }

  public boolean needsAttention() {
    return Stream.of(EventType.LOADED, EventType.SKIPPED, EventType.RECOVERED)
        .map(Form::spelling)
        .noneMatch(type::equals);
  }
}
