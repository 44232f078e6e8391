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
import picocli.CommandLine;
import picocli.CommandLine.Option;

@CommandLine.Command(
    name = "replay",
    description = "Sends a dead letter again. The running service, or the next run, loads it.")
final class ReplayCommand extends Command {
  @CommandLine.Parameters(
      arity = "0..1",
      paramLabel = "ID",
      description = "A dead letter, as status shows it.")
  @Nullable String id;

  @Option(names = "--all", description = "Every dead letter, oldest first.")
  boolean all;

  @Option(
      names = {"--feed", "--feeds"},
      split = ",",
      paramLabel = "NAME",
      description = "Looks only in these feeds.")
  List<String> only = List.of();

  @Option(names = "--force", description = "Even if that puts old rows over newer ones.")
  boolean force;

  @Override
  public Integer call() throws IOException {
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
              .forEach(
                  letter ->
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
