package io.sluice.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.flow.Failures;
import io.sluice.model.Printable;
import io.sluice.model.SluiceException;
import io.sluice.settings.Mistakes;
import io.sluice.settings.Spelling;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;

/** The entry point: finds the command that is named, and turns a failure into its exit code. */
public final class Sluice {
  private static final List<String> SANDBOX_COMMANDS = List.of("demo", "sandbox");

  private Sluice() {}

  public static void main(String[] arguments) {
    // Numbers go into SQL and JSON, whatever the machine's language.
    Locale.setDefault(Locale.ROOT);
    System.exit(execute(writer(System.out), writer(System.err), arguments));
  }

  public static int execute(PrintWriter out, PrintWriter err, String... arguments) {
    String name = arguments.length > 0 ? arguments[0] : "";
    try {
      Optional<Command> command =
          (SANDBOX_COMMANDS.contains(name) ? sandboxCommands() : commands())
              .filter(known -> known.name.equals(name))
              .findFirst();
      return command.isPresent()
          ? command.get().run(Arrays.copyOfRange(arguments, 1, arguments.length), out, err)
          : offerCommands(name, out, err);
    } catch (Exception e) {
      return explain(e, err);
    } finally {
      out.flush();
      err.flush();
    }
  }

  private static Stream<Command> commands() {
    return Stream.of(
        new RunCommand(),
        new LoadCommand(),
        new CheckCommand(),
        new PrepareCommand(),
        new ValidateCommand(),
        new StatusCommand(),
        new ReplayCommand(),
        new ManifestsCommand(),
        new TuneCommand(),
        new SqlCommand());
  }

  /** These are found, not named: the production image leaves them out. */
  private static Stream<Command> sandboxCommands() {
    return ServiceLoader.load(Command.class).stream().map(ServiceLoader.Provider::get);
  }

  private static int offerCommands(String name, PrintWriter out, PrintWriter err) {
    if (SANDBOX_COMMANDS.contains(name)) {
      throw Command.usage(
          name
              + " is not in this package, which has no lib/sandbox. Use the demo image or the whole tar.gz.");
    }
    List<Command> all = Stream.concat(sandboxCommands(), commands()).toList();
    if (!name.isEmpty() && !Command.asksForHelp(name)) {
      throw Command.usage(
          "There is no command "
              + Printable.of(name)
              + Spelling.nearest(name, all.stream().map(command -> command.name).toList())
                  .map(near -> "; did you mean " + near + "?")
                  .orElse(". See sluice --help."));
    }
    PrintWriter help = name.isEmpty() ? err : out;
    help.println(
        "Usage: sluice COMMAND [--help]\nLoads files into Amazon Redshift exactly once, or says exactly why not.\n");
    TextTable table = new TextTable("command", "does");
    all.forEach(command -> table.add(command.name, command.description));
    table.print(help);
    help.println("\nExit codes: 0 done, 1 data refused, 2 usage or set-up, 3 unreachable.");
    return name.isEmpty() ? Command.SET_UP : Command.DONE;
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
