package io.sluice.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.cli.Cli;
import io.sluice.flow.Rig;
import io.sluice.sandbox.Sandbox;
import io.sluice.sandbox.Sandboxes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.wait.strategy.Wait;
import org.testcontainers.images.builder.Transferable;

/** OpenSSH in a chroot, as partners run it, in place of the sandbox's server. */
@WithDocker
class SftpContainerTest {
  private static final String PASSWORD = "a-password-for-the-test";

  @Test
  void aFileOnTheServerIsLoadedAndArchivedThere(@TempDir Path folder) throws Exception {
    try (GenericContainer<?> server = new GenericContainer<>("atmoz/sftp:alpine")) {
      server
          .withCommand("partner:" + PASSWORD + ":1001::out")
          .withExposedPorts(22)
          .waitingFor(Wait.forLogMessage(".*Server listening.*", 1))
          .start();
      server.copyFileToContainer(Transferable.of("n\n1\n2\n"), "/home/partner/out/a.csv");
      String hostKey =
          server.execInContainer("cat", "/etc/ssh/ssh_host_ed25519_key.pub").getStdout();
      int port = server.getMappedPort(22);

      loadsTwoRows(
          folder,
          "sftp://partner@%s:%d/out".formatted(server.getHost(), port),
          PASSWORD,
          "[%s]:%d %s".formatted(server.getHost(), port, hostKey));

      assertThat(server.execInContainer("find", "/home/partner/out", "-type", "f").getStdout())
          .contains("/done/")
          .doesNotContain("/out/a.csv");
    }
  }

  static void loadsTwoRows(Path folder, String url, String password, String knownHost)
      throws IOException {
    Sandbox sandbox = Sandboxes.provisioned();
    Files.writeString(folder.resolve("known_hosts"), knownHost);
    Path config =
        Files.writeString(
            folder.resolve("sluice.yaml"),
            sandbox.configYaml()
                + """
                feeds:
                  partner:
                    from: %s
                    table: public.from_openssh
                    ready: { settle: 0s, poll: 100ms }
                    sftp: { password: "%s", knownHosts: known_hosts }
                """
                    .formatted(url, password));

    assertThat(Cli.run("run", "--once", "--config", config).ending(0)).contains("a.csv loaded");
    assertThat(Rig.query(sandbox, "SELECT n FROM public.from_openssh ORDER BY n"))
        .containsExactly("1", "2");
  }
}
