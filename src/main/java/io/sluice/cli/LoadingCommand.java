package io.sluice.cli;

import io.sluice.config.Setup;
import io.sluice.flow.Feed;
import io.sluice.flow.FeedState;
import io.sluice.flow.LoadResult;
import io.sluice.flow.Service;
import io.sluice.settings.Form;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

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
    List<LoadResult> loads = new CopyOnWriteArrayList<>();
    try (Service service = Service.start(setup, Service.Life.ONE_COMMAND)) {
      service.onLoad(loads::add);
      try (ProgressLine unused = new ProgressLine(err(), () -> progress(service))) {
        work.run(service);
      }
      if (json) {
        out().println(Json.line(Outcomes.json(loads)));
      } else if (!loads.isEmpty()) {
        Outcomes.print(loads, out());
      }
      int exitCode =
          Outcomes.exitCode(loads.stream().flatMap(load -> load.outcomes().stream()).toList());
      for (Feed feed : service.feeds().all()) {
        exitCode = Math.max(exitCode, explainLeftovers(feed));
      }
      service.brokenFeeds().values().forEach(mistakes -> mistakes.forEach(err()::println));
      if (loads.isEmpty() && exitCode == DONE && !json) {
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
        .map(
            load ->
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
