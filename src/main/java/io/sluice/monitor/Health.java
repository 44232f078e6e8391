package io.sluice.monitor;

import java.lang.management.ManagementFactory;
import org.apache.camel.CamelContext;
import org.apache.camel.health.HealthCheck;
import org.apache.camel.impl.health.ContextHealthCheck;

/**
 * The probes. Neither depends on the warehouse or a source: a restart mends no outage, and an
 * instance that is taken out of service hides its status page just when it is needed.
 */
final class Health {
  private final ContextHealthCheck context = new ContextHealthCheck();

  Health(CamelContext camel) {
    context.setCamelContext(camel);
  }

  Reply live() {
    return reply(ManagementFactory.getThreadMXBean().findDeadlockedThreads() == null);
  }

  Reply ready() {
    return reply(context.call().getState() == HealthCheck.State.UP);
  }

  private static Reply reply(boolean up) {
    return Reply.of(
        up ? 200 : 503, "application/json", "{\"status\":\"" + (up ? "UP" : "DOWN") + "\"}");
  }
}
