package io.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.stream.Stream;

/** Runs a command in this JVM, as the launcher would. */
public record Cli(int exitCode, String out, String err) {
  public static Cli run(Object... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int exitCode =
        Sluice.execute(
            new PrintWriter(out),
            new PrintWriter(err),
            Stream.of(arguments).map(String::valueOf).toArray(String[]::new));
    return new Cli(exitCode, out.toString(), err.toString());
  }

  /** All that it printed, with runs of spaces as one. Fails unless it ended with this code. */
  public String ending(int expected) {
    assertThat(exitCode).as("exit code after:%n%s%s", out, err).isEqualTo(expected);
    return (out + err).replaceAll(" +", " ");
  }
}
