package io.sluice.monitor;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.concurrent.ExecutorService;
import org.apache.camel.CamelContext;
import org.apache.camel.Consumer;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.ServiceStatus;
import org.apache.camel.support.service.ServiceHelper;

/**
 * Suspends and resumes a feed's drain route through the ControlBus. Its watch route goes on, so
 * that files are counted as they come. The routes hold the state, whoever stopped them.
 */
final class Pause {
  private static final long CHECK_MILLIS = 100;

  private final CamelContext camel;
  private final String drain;
  private final List<String> routes;
  private final ExecutorService background;
  private boolean wanted;

  Pause(CamelContext camel, String feed, ExecutorService background) {
    this.camel = camel;
    this.drain = "drain-" + feed;
    this.routes = List.of("watch-" + feed, drain);
    this.background = background;
  }

  boolean isOn() {
    return !routes.stream().allMatch(route -> status(route).isStarted())
        || ServiceHelper.isSuspended(consumer());
  }

  /**
   * Suspending a route cuts its load short at the shutdown timeout. So the consumer stops asking at
   * once, and the route follows when it is idle.
   */
  synchronized void begin() {
    if (!wanted && status(drain).isStarted()) {
      wanted = true;
      ServiceHelper.suspendService(consumer());
      background.execute(this::suspendWhenIdle);
    }
  }

  synchronized void end() {
    wanted = false;
    for (String route : routes) {
      if (!status(route).isStarted()) {
        control(route, status(route).isSuspended() ? "resume" : "start");
      }
    }
    ServiceHelper.resumeService(consumer());
  }

  private void suspendWhenIdle() {
    try {
      do {
        Thread.sleep(CHECK_MILLIS);
      } while (!settled());
    } catch (InterruptedException stopping) {
      Thread.currentThread().interrupt();
    }
  }

  private synchronized boolean settled() {
    if (wanted && camel.getInflightRepository().size(drain) == 0) {
      wanted = false;
      if (camel.isStarted()) {
        control(drain, "suspend");
      }
    }
    return !wanted;
  }

  private void control(String route, String action) {
    try (ProducerTemplate bus = camel.createProducerTemplate()) {
      bus.sendBody("controlbus:route?loggingLevel=OFF&routeId=" + route + "&action=" + action, "");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private ServiceStatus status(String route) {
    return requireNonNullElse(
        camel.getRouteController().getRouteStatus(route), ServiceStatus.Stopped);
  }

  private Consumer consumer() {
    return requireNonNull(camel.getRoute(drain)).getConsumer();
  }
}
