package io.sluice.monitor;

import io.sluice.config.AlertSettings;
import io.sluice.model.SluiceException;
import io.sluice.settings.Form;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One alert: which events it takes, and what became of them. */
public final class Alert {
  /** What a seda queue holds, so that every event that is lost is counted here. */
  private static final int MAX_QUEUED = 1000;

  private static final Logger LOG = LoggerFactory.getLogger(Alert.class);

  private final CamelContext camel;
  private final AlertSettings settings;
  private final Destination destination;
  private int queued;
  private long sent;
  private long lost;
  private @Nullable String failure;

  Alert(CamelContext camel, AlertSettings settings) {
    this.camel = camel;
    this.settings = settings;
    this.destination = new Destination(camel, settings);
    destination.check();
  }

  /** One try. The route makes the others. */
  public void send(Exchange event) throws InterruptedException {
    // While Sluice stops, a queue behind an endpoint that hangs must not hold it up.
    Optional<String> failed = failure().filter(earlier -> camel.isStopping());
    if (failed.isEmpty()) {
      failed = destination.send(event.getMessage());
    }
    tried(failed.orElse(null));
    if (failed.isPresent()) {
      throw SluiceException.outage("Alert " + name() + ": " + failed.get());
    }
  }

  public synchronized void giveUp() {
    lost++;
    LOG.warn("Alert {} gave up on an event: {}", name(), failure);
    dequeue();
  }

  synchronized boolean admit(String type) {
    if (settings.events().stream().map(Form::spelling).noneMatch(type::equals)) {
      return false;
    }
    if (queued == MAX_QUEUED) {
      lost++;
      return false;
    }
    queued++;
    return true;
  }

  synchronized void awaitSent(Instant deadline) throws InterruptedException {
    while (queued > 0 && Instant.now().isBefore(deadline)) {
      wait(Math.max(1, Duration.between(Instant.now(), deadline).toMillis()));
    }
  }

  String name() {
    return settings.name();
  }

  /** The name of its route, its queue and its bean. */
  String route() {
    return "alert-" + name();
  }

  int retries() {
    return settings.retries();
  }

  synchronized long sent() {
    return sent;
  }

  synchronized long lost() {
    return lost;
  }

  /** Why the last try failed. */
  synchronized Optional<String> failure() {
    return Optional.ofNullable(failure);
  }

  private synchronized void tried(@Nullable String failed) {
    if (failed == null) {
      sent++;
      dequeue();
    } else if (failure == null) {
      LOG.warn("Alert {} is failing: {}", name(), failed);
    }
    failure = failed;
  }

  private synchronized void dequeue() {
    queued--;
    notifyAll();
  }
}
