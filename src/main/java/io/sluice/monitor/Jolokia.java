package io.sluice.monitor;

import java.util.Map;
import org.jolokia.server.core.http.AgentServlet;
import org.jolokia.server.core.service.impl.QuietLogHandler;

/** JMX over HTTP, within {@link JolokiaRules}. */
public final class Jolokia extends AgentServlet {
  private static final long serialVersionUID = 1L;

  static final Map<String, String> SETTINGS =
      Map.of(
          "agentId", "sluice",
          "disableDetectors", "true",
          "allowErrorDetails", "true",
          "includeStackTrace", "false",
          "serializeException", "false",
          "logHandlerClass", QuietLogHandler.class.getName());

  public Jolokia() {
    super(new JolokiaRules());
  }
}
