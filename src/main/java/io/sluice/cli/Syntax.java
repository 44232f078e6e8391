package io.sluice.cli;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.sluice.model.Printable;
import io.sluice.settings.Mistakes;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.DefaultParser;
import org.apache.commons.cli.Option;
import org.apache.commons.cli.Options;
import org.apache.commons.cli.ParseException;

/**
 * A command's options and operands, each with what takes its text. They are declared in code, since
 * reading annotations at each start cost a quarter of a second.
 */
public final class Syntax {
  private final String command;
  private final Options options = new Options();
  private final Map<Option, Consumer<String>> takers = new LinkedHashMap<>();
  private Operands operands = new Operands("", 0, 0, text -> {});

  private record Operands(String label, int least, int most, Consumer<String> taker) {}

  Syntax(String command) {
    this.command = command;
  }

  public void flag(String name, String description, Runnable set) {
    add(Option.builder().longOpt(name).desc(description), text -> set.run());
  }

  /** {@code taker} refuses a text with an {@link IllegalArgumentException}. */
  public void option(String name, String label, String description, Consumer<String> taker) {
    add(Option.builder().longOpt(name).hasArg().argName(label).desc(description), taker);
  }

  void required(String name, String label, String description, Consumer<String> taker) {
    add(Option.builder().longOpt(name).hasArg().argName(label).desc(description).required(), taker);
  }

  public void operands(String label, int least, int most, Consumer<String> taker) {
    operands = new Operands(label, least, most, taker);
  }

  void read(String[] arguments) {
    CommandLine line;
    try {
      line =
          DefaultParser.builder()
              .setAllowPartialMatching(false)
              .setStripLeadingAndTrailingQuotes(false)
              .get()
              .parse(options, arguments);
    } catch (ParseException e) {
      throw mistake(String.valueOf(e.getMessage()));
    }
    for (Option given : line.getOptions()) {
      try {
        requireNonNull(takers.get(given)).accept(given.getValue(""));
      } catch (IllegalArgumentException e) {
        throw mistake("--" + given.getLongOpt() + " takes " + given.getArgName());
      }
    }
    List<String> rest = line.getArgList();
    if (rest.size() < operands.least() || rest.size() > operands.most()) {
      throw mistake(
          rest.size() < operands.least()
              ? "Missing " + operands.label()
              : "Unexpected " + Printable.of(rest.get(operands.most())));
    }
    rest.forEach(operands.taker());
  }

  void printHelp(String description, PrintWriter out) {
    String required =
        takers.keySet().stream()
            .filter(Option::isRequired)
            .map(option -> " " + spelling(option))
            .collect(joining());
    String label =
        operands.least() == 0 && operands.most() > 0
            ? "[" + operands.label() + "]"
            : operands.label();
    out.println(
        ("Usage: sluice " + command + " " + label).strip()
            + required
            + " [OPTION...]\n"
            + description
            + "\n");
    TextTable table = new TextTable("option", "meaning");
    takers.keySet().forEach(option -> table.add(spelling(option), option.getDescription()));
    table.print(out);
  }

  private void add(Option.Builder builder, Consumer<String> taker) {
    Option option = builder.get();
    options.addOption(option);
    takers.put(option, taker);
  }

  private static String spelling(Option option) {
    return "--" + option.getLongOpt() + (option.hasArg() ? " " + option.getArgName() : "");
  }

  private Mistakes mistake(String what) {
    return Command.usage(what + ". See sluice " + command + " --help.");
  }
}
