package io.sluice.monitor;

import io.sluice.config.AlertSettings;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.apache.camel.CamelContext;
import org.apache.camel.Header;
import org.apache.camel.builder.TemplatedRouteBuilder;

/** The alerts of the configuration. Each has its own queue and route, from routes/alerts.yaml. */
public final class Alerts {
  /** How the names of the threads start that handle an alert's URI. */
  public static final String THREADS = "alert-sender";

  private static final Duration LAST_CHANCE = Duration.ofSeconds(10);

  private final List<Alert> alerts;

  private Alerts(List<Alert> alerts) {
    this.alerts = alerts;
  }

  /** Call it before the feeds start, so that their first events are sent too. */
  public static Alerts start(CamelContext camel, List<AlertSettings> settings) {
    Alerts alerts = new Alerts(settings.stream().map(each -> new Alert(camel, each)).toList());
    for (Alert alert : alerts.alerts) {
      camel.getRegistry().bind(alert.route(), alert);
      TemplatedRouteBuilder.builder(camel, "alert")
          .routeId(alert.route())
          .parameter("name", alert.name())
          .parameter("retries", alert.retries())
          .add();
    }
    if (!settings.isEmpty()) {
      camel.getRegistry().bind("alerts", alerts);
      TemplatedRouteBuilder.builder(camel, "configured-alerts").routeId("configured-alerts").add();
    }
    return alerts;
  }

  /** The queues of the alerts that want this type of event. */
  public List<String> queuesFor(@Header("SluiceEvent") String type) {
    return alerts.stream()
        .filter(alert -> alert.admit(type))
        .map(alert -> "seda:" + alert.route())
        .toList();
  }

  /** For a command that is about to end: gives what is queued a little time, retries included. */
  public void awaitSent() throws InterruptedException {
    Instant deadline = Instant.now().plus(LAST_CHANCE);
    for (Alert alert : alerts) {
      alert.awaitSent(deadline);
    }
  }

  List<Alert> all() {
    return alerts;
  }
}
