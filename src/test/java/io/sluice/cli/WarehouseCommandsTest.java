package io.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.flow.Rig;
import io.sluice.sandbox.Sandbox;
import io.sluice.sandbox.Sandboxes;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.core.sync.RequestBody;

class WarehouseCommandsTest {
  private final Sandbox sandbox = Sandboxes.provisioned();

  @TempDir Path folder;

  private Path file(String name, String content) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), content);
  }

  private Cli sluice(Object... arguments) {
    return Cli.run(
        Stream.concat(Stream.of(arguments), Stream.of("--config", folder.resolve("sluice.yaml")))
            .toArray());
  }

  private void configure(String more) throws IOException {
    file("sluice.yaml", sandbox.configYaml() + more);
  }

  @Test
  void loadLeavesItsFilesAndLoadsThemAgainOnlyWhenAsked() throws IOException {
    configure("");
    Path file = file("a.csv", "n\n1\n2\n");

    assertThat(sluice("load", file, "--table", "cli.once").ending(0))
        .contains("a.csv loaded 2 2 0");
    assertThat(sluice("load", file, "--table", "cli.once").ending(0))
        .contains("a.csv skipped", "--again");
    sluice("load", file, "--table", "cli.once", "--again").ending(0);
    file("a.csv", "n\n1\n2\n3\n");
    assertThat(sluice("load", file, "--table", "cli.once").ending(1))
        .contains("has changed since", "Report: s3://");

    assertThat(sluice("sql", "SELECT SUM(n) AS total FROM cli.once", "--json").ending(0))
        .isEqualTo("{\"columns\":[\"total\"],\"rows\":[[\"6\"]]}\n");
    assertThat(sluice("check", file("b.csv", "n\nx\n"), "--table", "cli.once").ending(1))
        .contains("Checked against the table", "line 2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"truncate", "drop", "cascade"})
  void theHarsherOverwritesSayWhatTheyGiveUp(String method) throws IOException {
    configure("");
    String table = "public.cli_" + method;
    Rig.query(sandbox, "CREATE TABLE " + table + " (n INT); INSERT INTO " + table + " VALUES (9)");

    Cli load =
        sluice(
            "load",
            file("a.csv", "n\n1\n"),
            file("b.csv", "n\n2\n"),
            "--table",
            table,
            "--mode",
            "overwrite",
            "--set",
            "overwrite.method=" + method);

    assertThat(load.ending(0)).contains("readers");
    assertThat(Rig.query(sandbox, "SELECT n FROM " + table + " ORDER BY n"))
        .containsExactly("1", "2");
  }

  @Test
  void aDeadLetterIsSeenInStatusAndReplayedIntoTheNextRun() throws IOException {
    configure(
        "feeds: { cli-feed: { from: in, table: cli_feed, ready: { settle: 0s, poll: 20ms } } }");
    Rig.query(sandbox, "CREATE TABLE public.cli_feed (v VARCHAR(2))");
    file("in/good.csv", "v\nok\n");
    file("in/long.csv", "v\ntoo long\n");

    assertThat(sluice("run", "--once").ending(1)).contains("good.csv loaded", "long.csv dead");
    assertThat(sluice("status").ending(0)).contains("cli-feed long.csv refused");
    Rig.query(sandbox, "ALTER TABLE public.cli_feed ALTER COLUMN v TYPE VARCHAR(20)");
    assertThat(sluice("replay", "--all").ending(0)).contains("attempt 2");
    sluice("run", "--once").ending(0);

    assertThat(Rig.query(sandbox, "SELECT v FROM public.cli_feed ORDER BY v"))
        .containsExactly("ok", "too long");
  }

  @Test
  void validateTriesEachPermissionAndNamesWhatIsMissing() throws IOException {
    configure(
        "feeds: { here: { from: in, table: cli_valid }, astray: { from: 's3://no-such-bucket/in/', table: cli_valid } }");
    Files.createDirectory(folder.resolve("in"));

    assertThat(sluice("validate", "--connect").ending(2))
        .contains(
            "ok COPY from there",
            "ok here: write public.cli_valid",
            "FAILED astray: use s3://no-such-bucket/in/")
        .containsOnlyOnce("FAILED");
  }

  @Test
  void aWarehouseThatIsDownEndsWithThreeAndAWrongPasswordWithTwo() throws IOException {
    file("sluice.yaml", sandbox.configYaml().replace(sandbox.password(), "marked-wrong-password"));
    assertThat(sluice("sql", "SELECT 1").ending(2))
        .contains("refused the login")
        .doesNotContain("marked-wrong-password");

    int closedPort;
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      closedPort = socket.getLocalPort();
    }
    file(
        "sluice.yaml",
        sandbox.configYaml().replaceFirst("(jdbc:redshift://[^:]+):\\d+", "$1:" + closedPort));
    assertThat(sluice("sql", "SELECT 1").ending(3)).doesNotContain("\tat ");
  }

  @Test
  void tuneTimesEachChoiceAndLeavesTheTableAlone() throws IOException {
    configure("");
    Rig.query(sandbox, "CREATE TABLE public.cli_tune (n INT) SORTKEY (n)");
    IntStream.range(0, 4)
        .forEach(n ->
            sandbox
                .s3Client()
                .putObject(
                    put -> put.bucket(sandbox.bucket()).key("to-tune/" + n + ".csv"),
                    RequestBody.fromString(n + "\n")));

    String shown =
        sluice(
                "tune",
                "s3://" + sandbox.bucket() + "/to-tune/",
                "--table",
                "cli_tune",
                "--format",
                "FORMAT AS CSV")
            .ending(0);

    assertThat(shown).contains(" 1 4 ", " 2 4 ", " 4 4 ", "The fastest was");
    assertThat(Rig.query(sandbox, "SELECT * FROM public.cli_tune")).isEmpty();
  }
}
