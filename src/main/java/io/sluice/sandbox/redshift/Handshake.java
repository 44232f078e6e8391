package io.sluice.sandbox.redshift;

import java.io.IOException;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The start of a connection. PostgreSQL itself checks the password. */
final class Handshake {
  private static final int CANCEL = 80877102;
  private static final Set<Integer> ENCRYPTION_REQUESTS = Set.of(80877103, 80877104);
  private static final int PROTOCOL_3 = 3 << 16;
  private static final int MD5_PASSWORD = 5;

  /** The Redshift driver sends others too, which PostgreSQL would refuse. */
  private static final Set<String> PASSED_ON =
      Set.of(
          "user",
          "database",
          "client_encoding",
          "datestyle",
          "timezone",
          "extra_float_digits",
          "application_name",
          "search_path");

  /** Who has logged in, with what program, and the process that serves them. */
  record Login(String user, String application, int pid) {}

  private Handshake() {}

  /** Empty if the login fails, or if the client came only to cancel a statement. */
  static Optional<Login> relay(Wire client, Wire server) throws IOException {
    Message startup = client.readStartup();
    int request = startup.int32();
    while (ENCRYPTION_REQUESTS.contains(request)) {
      client.declineEncryption();
      startup = client.readStartup();
      request = startup.int32();
    }
    if (request == CANCEL) {
      server.sendNow(startup);
      // The client takes the end of the connection as its answer, so wait for the server's.
      server.read();
      return Optional.empty();
    }
    Map<String, String> parameters = parameters(startup);
    Message.Builder translated = Message.of(Message.STARTUP).int32(PROTOCOL_3);
    parameters.forEach((name, value) -> translated.text(name).text(value));
    server.sendNow(translated.text("").build());
    return authenticate(client, server)
        .map(pid ->
            new Login(
                parameters.getOrDefault("user", ""),
                parameters.getOrDefault("application_name", ""),
                pid));
  }

  private static Map<String, String> parameters(Message startup) {
    Map<String, String> parameters =
        new HashMap<>(
            Map.of(
                "client_encoding",
                "UTF8",
                "standard_conforming_strings",
                "off",
                "escape_string_warning",
                "off"));
    for (String name = startup.text(); !name.isEmpty(); name = startup.text()) {
      String value = startup.text();
      if (PASSED_ON.contains(name.toLowerCase(Locale.ROOT))) {
        parameters.put(name.toLowerCase(Locale.ROOT), value);
      }
    }
    return parameters;
  }

  private static Optional<Integer> authenticate(Wire client, Wire server) {
    int pid = 0;
    while (true) {
      Message message = server.read();
      client.sendNow(message);
      if (message.type() == 'R' && message.int32() == MD5_PASSWORD) {
        server.sendNow(client.read());
      } else if (message.type() == 'K') {
        pid = message.int32();
      } else if (message.type() == 'Z' || message.type() == 'E') {
        return message.type() == 'Z' ? Optional.of(pid) : Optional.empty();
      }
    }
  }
}
