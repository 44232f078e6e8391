package io.sluice.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.flow.Rig;
import io.sluice.sandbox.Sandbox;
import io.sluice.sandbox.Sandboxes;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** At a size that is quick to send. The benchmark's suite {@code huge} does it with gigabytes. */
class LargerThanHeapTest {
  private static final int HEAP_MB = 64;
  private static final int ROWS = 2 * HEAP_MB * 1024;

  @Test
  void aFileOnSftpThatIsTwiceTheHeapLoads(@TempDir Path folder) throws Exception {
    Sandbox sandbox = Sandboxes.provisioned();
    Path file = Files.createDirectory(sandbox.sftpRoot().resolve("larger")).resolve("a.csv");
    String filling = "x".repeat(1024);
    try (Writer rows = Files.newBufferedWriter(file)) {
      rows.write("n,filling\n");
      for (int n = 0; n < ROWS; n++) {
        rows.write(n + "," + filling + "\n");
      }
    }
    Files.writeString(folder.resolve("known_hosts"), sandbox.sftpKnownHostsLine() + "\n");
    Path config =
        Files.writeString(
            folder.resolve("sluice.yaml"),
            sandbox.configYaml()
                + """
                feeds:
                  larger:
                    from: sftp://%s@127.0.0.1:%d/larger
                    sftp: { password: %s, knownHosts: known_hosts }
                    ready: { settle: 0s, poll: 100ms }
                    table: cli.larger
                    column: { filling: { skip: true } }
                """
                    .formatted(sandbox.sftpUser(), sandbox.sftpPort(), sandbox.sftpPassword()));
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();

    Process run =
        new ProcessBuilder(
                java,
                "-Xmx" + HEAP_MB + "m",
                "-XX:+ExitOnOutOfMemoryError",
                "-XX:+UseSerialGC",
                "-XX:ActiveProcessorCount=2",
                "-cp",
                System.getProperty("java.class.path"),
                Sluice.class.getName(),
                "run",
                "--once",
                "--config",
                config.toString())
            .redirectErrorStream(true)
            .start();

    String output = new String(run.getInputStream().readAllBytes(), UTF_8);
    assertThat(run.waitFor()).as(output).isZero();
    assertThat(Rig.query(sandbox, "SELECT COUNT(DISTINCT n) FROM cli.larger"))
        .containsExactly(String.valueOf(ROWS));
  }
}
