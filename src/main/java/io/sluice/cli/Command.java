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
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** What every command has: the configuration, the two forms of output, and the exit codes. */
public abstract class Command implements Callable<Integer> {
  public static final int DONE = 0;
  public static final int REFUSED = 1;
  public static final int SET_UP = 2;
  public static final int UNREACHABLE = 3;

  private static final String DEFAULT_CONFIG = "config/sluice.yaml";

  @Option(
      names = "--config",
      paramLabel = "FILE",
      description = "The configuration; by default " + DEFAULT_CONFIG + ".")
  @Nullable Path configFile;

  @Option(names = "--json", description = "Prints JSON.")
  protected boolean json;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Shows this help.")
  boolean help;

  @CommandLine.Spec CommandLine.Model.@Nullable CommandSpec spec;

  protected final PrintWriter out() {
    return requireNonNull(spec).commandLine().getOut();
  }

  protected final PrintWriter err() {
    return requireNonNull(spec).commandLine().getErr();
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
        .or(
            () ->
                Stream.of(Path.of(DEFAULT_CONFIG), ServiceSettings.home().resolve(DEFAULT_CONFIG))
                    .filter(Files::exists)
                    .findFirst());
  }
}
