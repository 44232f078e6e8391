package io.sluice.cli;

import io.sluice.config.Config;
import io.sluice.config.Setup;
import io.sluice.flow.Service;
import io.sluice.monitor.Alerts;
import io.sluice.monitor.Monitor;
import java.io.IOException;
import java.util.List;
import org.slf4j.LoggerFactory;

final class RunCommand extends LoadingCommand {
  private List<String> only = List.of();
  private boolean once;

  RunCommand() {
    super("run", "Runs the service: watches every feed and loads what comes.");
  }

  @Override
  protected void declare(Syntax syntax) {
    syntax.option(
        "feeds", "NAME", "Only these feeds.", text -> only = List.of(text.split(",", -1)));
    syntax.flag("once", "Loads what is waiting, then exits.", () -> once = true);
  }

  @Override
  protected int call() throws IOException, InterruptedException {
    Config config = config();
    Setup setup = config.setup();
    Config.Feeds feeds = config.feeds(only);
    if (feeds.working().isEmpty() && feeds.broken().isEmpty()) {
      throw usage("The configuration has no feeds. Add one under feeds:, with from and table.");
    }
    if (once) {
      return loadAndReport(
          setup,
          service -> {
            Alerts alerts = Alerts.start(service.camel(), setup.alerts());
            service.runOnce(feeds);
            alerts.awaitSent();
          });
    }
    Logging.forService(json);
    try (Stop stop = new Stop();
        Monitor monitor = Monitor.open(setup);
        Service service = Service.start(setup, Service.Life.LONG)) {
      monitor.run(service, feeds);
      LoggerFactory.getLogger(RunCommand.class)
          .info("Sluice is ready, with the feeds {}", service.feeds().all());
      stop.await();
    }
    return DONE;
  }
}
