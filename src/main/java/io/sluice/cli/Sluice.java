package io.sluice.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.flow.Failures;
import io.sluice.model.SluiceException;
import io.sluice.settings.Mistakes;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.ServiceLoader;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;

/** The entry point. Only the command that is named is built, which keeps the start short. */
@CommandLine.Command(
    name = "sluice",
    description = "Loads files into Amazon Redshift exactly once, or says exactly why not.",
    footer = "%nExit codes: 0 done, 1 data refused, 2 usage or set-up, 3 unreachable.")
public final class Sluice {
  private static final List<String> COMMANDS =
      List.of(
          "run",
          "load",
          "check",
          "prepare",
          "validate",
          "status",
          "replay",
          "manifests",
          "tune",
          "sql");
  private static final List<String> SANDBOX_COMMANDS = List.of("demo", "sandbox");

  @CommandLine.Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Shows this help.")
  boolean help;

  private Sluice() {}

  public static void main(String[] arguments) {
    // Numbers go into SQL and JSON, whatever the machine's language.
    Locale.setDefault(Locale.ROOT);
    System.exit(execute(writer(System.out), writer(System.err), arguments));
  }

  public static int execute(PrintWriter out, PrintWriter err, String... arguments) {
    CommandLine line = new CommandLine(new Sluice());
    String named = arguments.length > 0 ? arguments[0] : "";
    if (COMMANDS.contains(named)) {
      line.addSubcommand(create(named));
    } else {
      // The sandbox's commands are found, not named: the production image leaves them out.
      ServiceLoader.load(Command.class).forEach(line::addSubcommand);
      COMMANDS.forEach(name -> line.addSubcommand(create(name)));
    }
    if (SANDBOX_COMMANDS.contains(named) && !line.getSubcommands().containsKey(named)) {
      err.printf(
          "%s is not in this package, which has no lib/sandbox. Use the demo image or the whole tar.gz.%n",
          named);
      return Command.SET_UP;
    }
    int exitCode =
        line.setOut(out)
            .setErr(err)
            .setExpandAtFiles(false)
            .setExecutionExceptionHandler((failure, command, parsed) -> explain(failure, err))
            .execute(arguments);
    out.flush();
    err.flush();
    return exitCode;
  }

  private static Command create(String name) {
    return switch (name) {
      case "run" -> new RunCommand();
      case "load" -> new LoadCommand();
      case "check" -> new CheckCommand();
      case "prepare" -> new PrepareCommand();
      case "validate" -> new ValidateCommand();
      case "status" -> new StatusCommand();
      case "replay" -> new ReplayCommand();
      case "manifests" -> new ManifestsCommand();
      case "tune" -> new TuneCommand();
      default -> new SqlCommand();
    };
  }

  private static int explain(Exception failure, PrintWriter err) {
    if (failure instanceof Mistakes mistakes) {
      mistakes.lines().forEach(err::println);
      return Command.SET_UP;
    }
    SluiceException sorted = Failures.sort(failure);
    err.println(sorted.getMessage());
    if (Failures.isUnexpected(sorted)) {
      LoggerFactory.getLogger(Sluice.class).error("Please report this failure", failure);
    }
    return switch (sorted.kind()) {
      case REFUSED -> Command.REFUSED;
      case BLOCKED -> Command.SET_UP;
      case OUTAGE -> Command.UNREACHABLE;
    };
  }

  private static PrintWriter writer(OutputStream stream) {
    return new PrintWriter(stream, true, UTF_8);
  }
}
