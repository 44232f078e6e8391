package io.sluice.config;

import io.sluice.settings.Form;
import io.sluice.settings.Secret;
import io.sluice.settings.Section;
import java.util.Optional;

/** The port of the status page, Hawtio, health and metrics, and its login. */
public record WebSettings(String host, int port, String user, Optional<Secret> password) {
  static WebSettings read(Section web) {
    String user = web.get("user", Form.TEXT, "sluice", "The user name that the web port asks for.");
    if (user.isEmpty() || user.contains(":")) {
      web.refuse("user", "is wrong: expected a name with no colon");
    }
    return new WebSettings(
        web.get(
            "host",
            Form.TEXT,
            "127.0.0.1",
            "The address that the status page, Hawtio, health and metrics listen on; `0.0.0.0` is every address."),
        web.get(
            "port",
            Form.whole(0, 65_535),
            8080,
            "The web port; 0 takes a free one, which the log names."),
        user,
        web.optional(
            "password",
            Secret.FORM,
            "The password that the web port asks for; by default one is generated into the file `web-password` in the work directory."));
  }
}
