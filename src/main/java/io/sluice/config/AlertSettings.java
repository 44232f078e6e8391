package io.sluice.config;

import io.sluice.model.EventType;
import io.sluice.settings.Form;
import io.sluice.settings.Secret;
import io.sluice.settings.Section;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Where to send which events. */
public record AlertSettings(
    String name, Secret to, List<EventType> events, int retries, Duration timeout) {
  /** A name becomes part of a route id, a queue and a bean name. */
  private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][\\w-]{0,47}");

  static List<AlertSettings> readAll(Section root) {
    List<AlertSettings> alerts = new ArrayList<>();
    root.named("alerts")
        .forEach((name, alert) -> {
          if (!NAME.matcher(name).matches()) {
            root.section("alerts")
                .refuse(name, "is wrong: a name has up to 48 letters, digits, _ and -");
          }
          read(name, alert).ifPresent(alerts::add);
        });
    return List.copyOf(alerts);
  }

  private static Optional<AlertSettings> read(String name, Section alert) {
    Optional<Secret> to =
        alert.required(
            "to",
            Secret.FORM,
            "The Camel endpoint URI that gets each event as JSON, such as a webhook's URL; it is never shown.");
    List<EventType> events =
        alert.get(
            "events",
            Form.oneOf(EventType.class).list(),
            List.of(
                EventType.PARTIAL,
                EventType.DEAD_LETTERED,
                EventType.BLOCKED,
                EventType.OUTAGE,
                EventType.RECOVERED,
                EventType.LATE),
            "The types of event to send; `loaded` and `skipped` can be chosen too.");
    int retries =
        alert.get(
            "retries",
            Form.whole(0, 1000),
            8,
            "How often a failed send is tried again, after a wait that doubles from one second to one minute.");
    Duration timeout =
        alert.get("timeout", Form.DURATION, Duration.ofSeconds(10), "The time limit of one try.");
    if (timeout.isZero()) {
      alert.refuse("timeout", "must be more than 0s");
    }
    return to.map(uri -> new AlertSettings(name, uri, events, retries, timeout));
  }
}
