package io.sluice.cli;

import io.sluice.config.Config;
import io.sluice.config.FeedSettings;
import io.sluice.config.Setup;
import io.sluice.warehouse.WriteSettings;
import java.io.IOException;
import java.util.Map;

final class LoadCommand extends LoadingCommand {
  private final FileOptions options = new FileOptions();
  private boolean again;

  LoadCommand() {
    super("load", "Loads files through the routes, and leaves them in place.");
  }

  @Override
  protected void declare(Syntax syntax) {
    options.declare(syntax);
    syntax.flag("again", "Appends files that were loaded before.", () -> again = true);
  }

  @Override
  protected int call() throws IOException, InterruptedException {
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
