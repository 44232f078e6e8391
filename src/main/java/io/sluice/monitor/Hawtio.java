package io.sluice.monitor;

import static java.util.Objects.requireNonNullElse;

import java.io.InputStream;
import java.util.Map;
import org.eclipse.jetty.http.MimeTypes;

/** Hawtio's pages, from the class path. They run in the browser, and talk to Jolokia. */
final class Hawtio {
  /** What the pages ask at their start. The port has its own login, and no proxy or plug-ins. */
  private static final Map<String, String> ANSWERS =
      Map.of(
          "/user", "\"public\"",
          "/plugin", "[]",
          "/auth/config", "{}",
          "/auth/config/session-timeout", "{}",
          "/keycloak/enabled", "false",
          "/proxy/enabled", "false");

  private Hawtio() {}

  static Reply file(String path) {
    if (ANSWERS.containsKey(path)) {
      return Reply.of(200, "application/json", ANSWERS.get(path));
    }
    // A path with no extension is a place inside the single page.
    String file = path.contains(".") ? path : "/index.html";
    InputStream content = Hawtio.class.getResourceAsStream("hawtio" + file);
    return content == null
        ? Reply.text(404, "Not Found")
        : new Reply(
            200,
            requireNonNullElse(
                MimeTypes.DEFAULTS.getMimeByExtension(file), "application/octet-stream"),
            content);
  }
}
