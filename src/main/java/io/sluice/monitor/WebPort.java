package io.sluice.monitor;

import static java.util.Objects.requireNonNullElse;

import io.sluice.config.WebSettings;
import io.sluice.model.SluiceException;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.UnresolvedAddressException;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.component.LifeCycle;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.jspecify.annotations.Nullable;

/** The listening socket, which is taken at once, and the server that later answers on it. */
final class WebPort implements Closeable {
  private static final int MAX_THREADS = 24;

  private final String host;
  private final ServerSocketChannel channel;
  private @Nullable Server server;

  private WebPort(String host, ServerSocketChannel channel) {
    this.host = host;
    this.channel = channel;
  }

  static WebPort bind(WebSettings web) throws IOException {
    ServerSocketChannel channel = ServerSocketChannel.open();
    try {
      return new WebPort(web.host(), channel.bind(new InetSocketAddress(web.host(), web.port())));
    } catch (IOException | UnresolvedAddressException e) {
      channel.close();
      throw SluiceException.blocked(
          "Cannot listen on %s port %d: %s. Set web.port to another port, or to 0 for any free one; web.host must be an address of this machine."
              .formatted(
                  web.host(),
                  web.port(),
                  requireNonNullElse(e.getMessage(), "the host is unknown")));
    }
  }

  void serve(Handler site) throws IOException {
    QueuedThreadPool threads = new QueuedThreadPool(MAX_THREADS, 3);
    threads.setName("web");
    threads.setReservedThreads(0);
    threads.setStopTimeout(500);
    server = new Server(threads);
    HttpConfiguration http = new HttpConfiguration();
    http.setSendServerVersion(false);
    ServerConnector connector = new ServerConnector(server, 1, 1, new HttpConnectionFactory(http));
    connector.open(channel);
    server.addConnector(connector);
    server.setHandler(site);
    LifeCycle.start(server);
  }

  URI address() {
    try {
      String reachable = channel.socket().getInetAddress().isAnyLocalAddress() ? "localhost" : host;
      return new URI("http", null, reachable, channel.socket().getLocalPort(), "/", null, null);
    } catch (URISyntaxException e) {
      throw SluiceException.blocked("web.host cannot be part of a URL. Set it to an IP address.");
    }
  }

  @Override
  public void close() throws IOException {
    try (channel) {
      if (server != null) {
        LifeCycle.stop(server);
      }
    }
  }
}
