package io.sluice.cli;

import static java.util.Objects.requireNonNull;

import io.sluice.config.Config;
import io.sluice.config.ServiceSettings;
import io.sluice.settings.Mistakes;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What every command has: the configuration, the two forms of output, and the exit codes. */
public abstract class Command {
  public static final int DONE = 0;
  public static final int REFUSED = 1;
  public static final int SET_UP = 2;
  public static final int UNREACHABLE = 3;

  private static final String DEFAULT_CONFIG = "config/sluice.yaml";

  final String name;
  final String description;
  protected boolean json;
  private @Nullable Path configFile;
  private @Nullable PrintWriter out;
  private @Nullable PrintWriter err;

  protected Command(String name, String description) {
    this.name = name;
    this.description = description;
  }

  /** Adds the command's own options and operands. */
  protected abstract void declare(Syntax syntax);

  /** Does the work, and returns the exit code. */
  protected abstract int call() throws Exception;

  final int run(String[] arguments, PrintWriter out, PrintWriter err) throws Exception {
    this.out = out;
    this.err = err;
    Syntax syntax = new Syntax(name);
    declare(syntax);
    syntax.option(
        "config",
        "FILE",
        "The configuration; by default " + DEFAULT_CONFIG + ".",
        text -> configFile = Path.of(text));
    syntax.flag("json", "Prints JSON.", () -> json = true);
    if (Stream.of(arguments).anyMatch(Command::asksForHelp)) {
      syntax.printHelp(description, out);
      return DONE;
    }
    syntax.read(arguments);
    return call();
  }

  static boolean asksForHelp(String argument) {
    return argument.equals("--help") || argument.equals("-h");
  }

  protected final PrintWriter out() {
    return requireNonNull(out);
  }

  protected final PrintWriter err() {
    return requireNonNull(err);
  }

  final Config config() {
    return Config.read(findConfig().orElse(Path.of(DEFAULT_CONFIG)));
  }

  /** For the commands that also work with no configuration. */
  final Config configIfAny() {
    return findConfig().map(Config::read).orElseGet(Config::none);
  }

  protected static Mistakes usage(String message) {
    return new Mistakes(List.of(message));
  }

  private Optional<Path> findConfig() {
    return Optional.ofNullable(configFile)
        .or(() ->
            Stream.of(Path.of(DEFAULT_CONFIG), ServiceSettings.home().resolve(DEFAULT_CONFIG))
                .filter(Files::exists)
                .findFirst());
  }
}
