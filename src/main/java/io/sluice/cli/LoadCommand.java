package io.sluice.cli;

import io.sluice.config.Config;
import io.sluice.config.FeedSettings;
import io.sluice.config.Setup;
import io.sluice.warehouse.WriteSettings;
import java.io.IOException;
import java.util.Map;
import picocli.CommandLine;

@CommandLine.Command(
    name = "load",
    description = "Loads files through the routes, and leaves them in place.")
final class LoadCommand extends LoadingCommand {
  @CommandLine.Mixin FileOptions options = new FileOptions();

  @CommandLine.Option(names = "--again", description = "Appends files that were loaded before.")
  boolean again;

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (!options.namesTable()) {
      throw usage("Name the target with --table or --feed.");
    }
    Config config = config();
    FeedSettings settings =
        options.settings(config, again ? Map.of("duplicates", "allow") : Map.of());
    Setup setup = config.setup();
    if (settings.write().method() != WriteSettings.Method.DELETE) {
      err().println(settings.write().method().cost());
    }
    return loadAndReport(setup, service -> service.load(settings, options.files));
  }
}
