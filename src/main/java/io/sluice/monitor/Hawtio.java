package io.sluice.monitor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.Map;
import org.eclipse.jetty.http.MimeTypes;
import org.jspecify.annotations.Nullable;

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

  private static final String ADDITIONS =
      "<script type=module src=sluice.js></script><link rel=stylesheet href=sluice.css>";

  private Hawtio() {}

  static Reply file(String path) {
    if (ANSWERS.containsKey(path)) {
      return Reply.of(200, "application/json", ANSWERS.get(path));
    }
    // A path with no extension is a place inside the single page.
    if (!path.contains(".")) {
      return new Reply(
          200,
          "text/html",
          new SequenceInputStream(
              requireNonNull(open("/index.html")),
              new ByteArrayInputStream(ADDITIONS.getBytes(UTF_8))));
    }
    InputStream content = open(path);
    return content == null
        ? Reply.text(404, "Not Found")
        : new Reply(
            200,
            requireNonNullElse(
                MimeTypes.DEFAULTS.getMimeByExtension(path), "application/octet-stream"),
            content);
  }

  private static @Nullable InputStream open(String path) {
    return Hawtio.class.getResourceAsStream("hawtio" + path);
  }
}
