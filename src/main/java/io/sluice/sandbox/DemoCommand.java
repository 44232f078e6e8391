package io.sluice.sandbox;

import static java.util.stream.Collectors.joining;

import io.sluice.cli.Command;
import io.sluice.cli.LoadReport;
import io.sluice.cli.Logging;
import io.sluice.cli.Stop;
import io.sluice.cli.Syntax;
import io.sluice.config.Config;
import io.sluice.flow.LoadResult;
import io.sluice.flow.Scratch;
import io.sluice.flow.Service;
import io.sluice.model.SluiceException;
import io.sluice.monitor.Monitor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** A sandbox, the service and a few sample files, in a temporary folder. */
public final class DemoCommand extends Command {
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  private boolean once;
  private String host = "127.0.0.1";
  private int port;

  public DemoCommand() {
    super(
        "demo",
        "Starts a sandbox and the service, and loads sample files. It needs no AWS account.");
  }

  @Override
  protected void declare(Syntax syntax) {
    syntax.flag("once", "Exits after the samples.", () -> once = true);
    syntax.option(
        "host",
        "ADDRESS",
        "Where the status page listens; by default 127.0.0.1.",
        text -> host = text);
    syntax.option(
        "port",
        "N",
        "The status page's port; by default a free one.",
        text -> port = Integer.parseInt(text));
  }

  @Override
  protected int call() throws IOException, InterruptedException {
    err()
        .println(
            "Starting the sandbox: PostgreSQL, S3 and SFTP on this machine. It is not Redshift.");
    try (Stop stop = new Stop();
        Scratch.Folder folder =
            new Scratch(Path.of(System.getProperty("java.io.tmpdir"))).newFolder();
        Sandbox sandbox =
            Sandbox.start(folder.path(), Sandbox.Kind.PROVISIONED, SandboxCommand.DEFAULT_SLICES)) {
      Path file = SandboxCommand.writeConfig(folder.path(), sandbox.configYaml() + demoSettings());
      Path inbox = folder.path().resolve("inbox");
      Files.createDirectories(inbox.resolve("yours"));
      int samples = Samples.writeTo(inbox);
      Config config = Config.read(file);
      try (Monitor monitor = Monitor.open(config.setup());
          Service service = Service.start(config.setup(), Service.Life.LONG)) {
        BlockingQueue<LoadResult> results = new LinkedBlockingQueue<>();
        service.onLoad(results::add);
        monitor.run(service, config.feeds(List.of()));
        print(await(samples, results, service));
        if (!once) {
          Logging.forService(json);
          err()
              .printf(
                  "%nStatus page: %s%nHawtio:      %s%nUser:        %s%nPassword:    %s%n",
                  monitor.address(),
                  monitor.address().resolve("hawtio/"),
                  monitor.login().user(),
                  monitor.login().password());
          err()
              .printf(
                  "%nDrop your own file in %s%nLook at it:  bin/sluice sql --config %s \"SELECT * FROM demo.yours LIMIT 10\"%nor:          psql %s%nCtrl-C stops the demo and removes its data.%n",
                  inbox.resolve("yours"), file, sandbox.psqlUrl());
          stop.await();
        }
      }
    }
    return DONE;
  }

  private static List<LoadResult> await(
      int samples, BlockingQueue<LoadResult> results, Service service) throws InterruptedException {
    List<LoadResult> loads = new ArrayList<>();
    while (loads.stream().mapToInt(load -> load.outcomes().size()).sum() < samples) {
      LoadResult load = results.poll(PATIENCE.toSeconds(), TimeUnit.SECONDS);
      if (load == null) {
        throw SluiceException.blocked(
            "The samples did not load. "
                + service.feeds().all().stream()
                    .map(feed -> feed.state().cause())
                    .collect(joining(" "))
                    .strip());
      }
      loads.add(load);
    }
    return loads;
  }

  private void print(List<LoadResult> loads) {
    LoadReport report = new LoadReport(json);
    loads.forEach(report::add);
    report.print(out());
  }

  private String demoSettings() {
    return """
    service: { workDirectory: work }
    web: { host: "%s", port: %d }
    defaults:
      ready: { settle: 1s }
      batch: { maxWait: 1s }
    feeds:
      orders:
        from: inbox/orders
        table: demo.orders
        column: { quantity: { type: BIGINT }, ordered_on: { type: DATE } }
      customers:
        from: inbox/customers
        table: demo.customers
        mode: upsert
        keys: [customer_id]
      yours:
        from: inbox/yours
        table: demo.yours
    """
        .formatted(host, port);
  }
}
