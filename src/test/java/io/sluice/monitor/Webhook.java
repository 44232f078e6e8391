package io.sluice.monitor;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.IntSupplier;

/** A server on loopback that notes each request, and answers a GET with a small file. */
final class Webhook implements AutoCloseable {
  /** Stands for a status: no answer ever comes. */
  static final int SILENCE = 0;

  record Call(String method, String target, String type, String event, String body) {}

  final List<Call> calls = new CopyOnWriteArrayList<>();
  private final HttpServer server;

  Webhook(IntSupplier status) throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          calls.add(
              new Call(
                  exchange.getRequestMethod(),
                  exchange.getRequestURI().toString(),
                  exchange.getRequestHeaders().getFirst("Content-Type"),
                  exchange.getRequestHeaders().getFirst("SluiceEvent"),
                  new String(exchange.getRequestBody().readAllBytes(), UTF_8)));
          int answer = status.getAsInt();
          if (answer != SILENCE) {
            exchange.getResponseHeaders().add("Location", "/moved");
            exchange.sendResponseHeaders(answer, 0);
            exchange.getResponseBody().write("currency,rate\nEUR,1.08\n".getBytes(UTF_8));
            exchange.close();
          }
        });
    server.start();
  }

  String url(String target) {
    return "http://127.0.0.1:" + server.getAddress().getPort() + target;
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
