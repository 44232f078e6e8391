package io.sluice.monitor;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Map;
import org.jolokia.server.core.http.AgentServlet;
import org.jolokia.server.core.service.impl.QuietLogHandler;
import org.jspecify.annotations.Nullable;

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

  @Override
  protected void doPost(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    super.doPost(new FromHawtio(request), response);
  }

  /** Hawtio 4.2 calls its requests text/json, which Jolokia refuses. */
  private static final class FromHawtio extends HttpServletRequestWrapper {
    FromHawtio(HttpServletRequest request) {
      super(request);
    }

    @Override
    public @Nullable String getContentType() {
      String type = super.getContentType();
      return type == null ? null : type.replace("text/json", "application/json");
    }
  }
}
