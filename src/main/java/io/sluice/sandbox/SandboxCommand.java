package io.sluice.sandbox;

import static java.util.stream.Collectors.joining;

import io.sluice.cli.Command;
import io.sluice.cli.Json;
import io.sluice.cli.Stop;
import io.sluice.cli.Syntax;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.stream.Stream;

/** Runs the stand-ins on their own, for a service or a {@code load} in another terminal. */
public final class SandboxCommand extends Command {
  static final int DEFAULT_SLICES = 8;

  private Path folder = Path.of("");
  private int slices = DEFAULT_SLICES;
  private boolean serverless;

  public SandboxCommand() {
    super("sandbox", "Runs local stand-ins for Redshift, S3 and SFTP until stopped.");
  }

  @Override
  protected void declare(Syntax syntax) {
    syntax.operands("DIR", 1, 1, text -> folder = Path.of(text));
    syntax.option(
        "slices",
        "N",
        "The slices that the warehouse reports; by default 8.",
        text -> slices = Integer.parseInt(text));
    syntax.flag(
        "serverless",
        "Imitates Serverless: SYS views, and no STL or STV.",
        () -> serverless = true);
  }

  @Override
  protected int call() throws IOException, InterruptedException {
    if (slices < 1) {
      throw usage("--slices must be at least 1.");
    }
    try (Stop stop = new Stop();
        Sandbox sandbox =
            Sandbox.start(
                folder, serverless ? Sandbox.Kind.SERVERLESS : Sandbox.Kind.PROVISIONED, slices)) {
      Path config = writeConfig(folder, sandbox.configYaml());
      String sftp = "sftp://" + sandbox.sftpUser() + "@127.0.0.1:" + sandbox.sftpPort() + "/";
      if (json) {
        out()
            .println(
                Json.line(
                    Json.object(
                        "state",
                        "ready",
                        "config",
                        config.toString(),
                        "psql",
                        sandbox.psqlUrl(),
                        "sftp",
                        sftp,
                        "sftpPassword",
                        sandbox.sftpPassword(),
                        "sftpHostKey",
                        sandbox.sftpKnownHostsLine(),
                        "sftpRoot",
                        sandbox.sftpRoot().toString())));
      } else {
        out()
            .println(
                "SFTP: "
                    + sftp
                    + " serves "
                    + sandbox.sftpRoot()
                    + " (--json shows its password and host key)");
        out().println("Use it with --config " + config + ", and stop it with Ctrl-C.");
        out().println("The sandbox is ready: " + sandbox.psqlUrl());
      }
      stop.await();
    }
    return DONE;
  }

  /** Owner-only, as it holds the sandbox's passwords. Feeds that a user has added stay. */
  static Path writeConfig(Path folder, String yaml) throws IOException {
    Path config = folder.toAbsolutePath().resolve("sluice.yaml");
    String added = "";
    if (Files.exists(config)) {
      added =
          Stream.of(Files.readString(config).split("(?m)^(?=\\w+:)"))
              .filter(section ->
                  section.matches("(?s)\\w+:.*")
                      && !section.matches("(?s)(warehouse|staging|aws):.*"))
              .collect(joining());
    }
    Path fresh = Files.writeString(Files.createTempFile(folder, "sluice", ".tmp"), yaml + added);
    return Files.move(fresh, config, StandardCopyOption.REPLACE_EXISTING);
  }
}
