package io.sluice.monitor;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.http.HttpServletResponse;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;

/** An answer of the web port. */
record Reply(int status, String type, InputStream body) {
  static Reply of(int status, String type, String text) {
    return new Reply(
        status, type + "; charset=utf-8", new ByteArrayInputStream(text.getBytes(UTF_8)));
  }

  static Reply text(int status, String line) {
    return of(status, "text/plain", line + "\n");
  }

  void writeTo(HttpServletResponse response) throws IOException {
    try (body) {
      response.setStatus(status);
      response.setContentType(type);
      body.transferTo(response.getOutputStream());
    }
  }
}
