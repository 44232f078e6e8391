package io.sluice.monitor;

import io.sluice.config.Config;
import io.sluice.config.Setup;
import io.sluice.flow.Service;
import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.util.concurrent.ExecutorService;
import org.slf4j.LoggerFactory;

/**
 * Everything that watches a running service. Open it before the service and close it after: a port
 * in use then stops the start before any load, and the probes answer while the service stops.
 */
public final class Monitor implements Closeable {
  private final Setup setup;
  private final Login login;
  private final WebPort port;
  private final ExecutorService background = Threads.named("monitor");
  private final FeedBeans beans = new FeedBeans();

  private Monitor(Setup setup) throws IOException {
    this.setup = setup;
    this.login = Login.of(setup.web(), setup.service().workDirectory());
    this.port = WebPort.bind(setup.web());
  }

  public static Monitor open(Setup setup) throws IOException {
    return new Monitor(setup);
  }

  /** Starts the feeds, and only then the web server, which they do not wait for. */
  public void run(Service service, Config.Feeds feeds) throws IOException {
    Alerts alerts = Alerts.start(service.camel(), setup.alerts());
    service.run(feeds);
    Board board = new Board(service, alerts, background);
    beans.register(board);
    port.serve(Site.of(board, new Health(service.camel()), login));
    LoggerFactory.getLogger(Monitor.class)
        .info(
            "The status page is at {} for the user {}, with the password in {}",
            address(),
            login.user(),
            login.place());
  }

  public URI address() {
    return port.address();
  }

  public Login login() {
    return login;
  }

  @Override
  public void close() throws IOException {
    try (port) {
      background.shutdownNow();
      beans.unregister();
    }
  }
}
