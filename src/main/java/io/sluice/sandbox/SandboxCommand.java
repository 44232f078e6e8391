package io.sluice.sandbox;

import static java.util.stream.Collectors.joining;

import io.sluice.cli.Command;
import io.sluice.cli.Json;
import io.sluice.cli.Stop;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** Runs the stand-ins on their own, for a service or a {@code load} in another terminal. */
@CommandLine.Command(
    name = "sandbox",
    description = "Runs local stand-ins for Redshift, S3 and SFTP until stopped.")
public final class SandboxCommand extends Command {
  static final int DEFAULT_SLICES = 8;

  @CommandLine.Parameters(
      paramLabel = "DIR",
      description = "Where their data is kept, and sluice.yaml is written.")
  Path folder = Path.of("");

  @Option(
      names = "--slices",
      paramLabel = "N",
      description = "The slices that the warehouse reports; by default ${DEFAULT-VALUE}.")
  int slices = DEFAULT_SLICES;

  @Option(
      names = "--serverless",
      description = "Imitates Serverless: SYS views, and no STL or STV.")
  boolean serverless;

  @Override
  public Integer call() throws IOException, InterruptedException {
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
              .filter(
                  section ->
                      section.matches("(?s)\\w+:.*")
                          && !section.matches("(?s)(warehouse|staging|aws):.*"))
              .collect(joining());
    }
    Path fresh = Files.writeString(Files.createTempFile(folder, "sluice", ".tmp"), yaml + added);
    return Files.move(fresh, config, StandardCopyOption.REPLACE_EXISTING);
  }
}
