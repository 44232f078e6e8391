package io.sluice.cli;

import io.sluice.config.Config;
import io.sluice.config.Setup;
import io.sluice.flow.Service;
import io.sluice.monitor.Alerts;
import io.sluice.monitor.Monitor;
import java.io.IOException;
import java.util.List;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;

@CommandLine.Command(
    name = "run",
    description = "Runs the service: watches every feed and loads what comes.")
final class RunCommand extends LoadingCommand {
  @CommandLine.Option(
      names = "--feeds",
      split = ",",
      paramLabel = "NAME",
      description = "Only these feeds.")
  List<String> only = List.of();

  @CommandLine.Option(names = "--once", description = "Loads what is waiting, then exits.")
  boolean once;

  @Override
  public Integer call() throws IOException, InterruptedException {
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
