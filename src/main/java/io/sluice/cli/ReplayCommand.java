package io.sluice.cli;

import io.sluice.config.Config;
import io.sluice.config.FeedSettings;
import io.sluice.flow.Replays;
import io.sluice.flow.Service;
import io.sluice.model.Printable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

final class ReplayCommand extends Command {
  private @Nullable String id;
  private boolean all;
  private List<String> only = List.of();
  private boolean force;

  ReplayCommand() {
    super("replay", "Sends a dead letter again. The running service, or the next run, loads it.");
  }

  @Override
  protected void declare(Syntax syntax) {
    syntax.operands("ID", 0, 1, text -> id = text);
    syntax.flag("all", "Every dead letter, oldest first.", () -> all = true);
    syntax.option(
        "feed", "NAME", "Looks only in these feeds.", text -> only = List.of(text.split(",", -1)));
    syntax.flag("force", "Even if that puts old rows over newer ones.", () -> force = true);
  }

  @Override
  protected int call() throws IOException {
    if (all == (id != null)) {
      throw usage("Name one dead letter, or use --all.");
    }
    Config config = config();
    List<String> replayed = new ArrayList<>();
    List<String> refused = new ArrayList<>();
    try (Service service = Service.start(config.setup(), Service.Life.ONE_COMMAND)) {
      for (FeedSettings settings : config.feeds(only).working()) {
        Replays.Result result =
            service
                .replays()
                .replay(service.open(settings), letter -> all || letter.id().equals(id), force);
        result.replayed().forEach(letter -> replayed.add(letter.id()));
        refused.addAll(result.refusals());
        if (!json) {
          result
              .replayed()
              .forEach(letter ->
                  out()
                      .println(
                          Printable.of(letter.name())
                              + " waits in the feed "
                              + settings.name()
                              + " as attempt "
                              + (letter.attempt() + 1)
                              + "."));
        }
      }
    }
    if (replayed.isEmpty() && refused.isEmpty() && !all) {
      throw usage(
          "No feed has a dead letter "
              + id
              + ". It may have been replayed already; sluice status lists those that there are. After sluice load, fix the file and load it again.");
    }
    if (json) {
      out().println(Json.line(Json.object("replayed", replayed, "refused", refused)));
    } else {
      refused.forEach(err()::println);
      if (replayed.isEmpty() && refused.isEmpty()) {
        out().println("There are no dead letters.");
      }
    }
    return refused.isEmpty() ? DONE : REFUSED;
  }
}
