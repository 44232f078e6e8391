package io.sluice.cli;

import io.sluice.config.Setup;
import io.sluice.flow.Feed;
import io.sluice.flow.FeedState;
import io.sluice.flow.Service;
import io.sluice.settings.Form;
import java.io.IOException;

/** A command that loads through the routes, prints what became of each file, and ends. */
public abstract class LoadingCommand extends Command {
  /** The loads to make, on a service that has started. */
  protected interface Work {
    void run(Service service) throws InterruptedException;
  }

  protected LoadingCommand(String name, String description) {
    super(name, description);
  }

  protected final int loadAndReport(Setup setup, Work work)
      throws IOException, InterruptedException {
    LoadReport report = new LoadReport(json);
    try (Service service = Service.start(setup, Service.Life.ONE_COMMAND)) {
      service.onLoad(report::add);
      try (ProgressLine _ = new ProgressLine(err(), () -> progress(service))) {
        work.run(service);
      }
      report.print(out());
      int exitCode = Outcomes.exitCode(report.totals());
      for (Feed feed : service.feeds().all()) {
        exitCode = Math.max(exitCode, explainLeftovers(feed));
      }
      service.brokenFeeds().values().forEach(mistakes -> mistakes.forEach(err()::println));
      if (report.isEmpty() && exitCode == DONE && !json) {
        out().println("Nothing was ready to load.");
      }
      return service.brokenFeeds().isEmpty() ? exitCode : Math.max(exitCode, SET_UP);
    }
  }

  private int explainLeftovers(Feed feed) {
    FeedState state = feed.state();
    if (!state.cause().isEmpty()) {
      err().println(feed.name() + ": " + state.cause());
    } else if (state.waiting().deliveries() + feed.source().pending() > 0) {
      err()
          .println(
              feed.name()
                  + ": "
                  + (state.waiting().deliveries() + feed.source().pending())
                  + " files still wait for their marker or their end.");
    }
    return switch (state.condition()) {
      case IDLE, WAITING, LOADING -> DONE;
      case HELD -> REFUSED;
      case BLOCKED -> SET_UP;
      case OUTAGE -> UNREACHABLE;
    };
  }

  private static String progress(Service service) {
    return service.feeds().all().stream()
        .flatMap(feed -> feed.state().progress().stream())
        .map(load ->
            Form.spelling(load.phase())
                + ": "
                + ProgressLine.of(load.bytesRead(), load.bytes())
                + " read, "
                + load.partsStaged()
                + " parts staged")
        .findFirst()
        .orElse("");
  }
}
