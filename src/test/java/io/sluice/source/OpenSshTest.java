package io.sluice.source;

import static io.sluice.model.SluiceException.Kind.BLOCKED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.sluice.model.Delivery;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** SFTP against OpenSSH's own server, started on loopback for the user who runs the test. */
class OpenSshTest extends Bench {
  private static final Path SSHD = Path.of("/usr/sbin/sshd");
  private static final String USER = System.getProperty("user.name");
  private static final String PASSPHRASE = "open sesame";

  private Process server;
  private int port;

  @Override
  List<String> baseSettings() {
    return List.of(
        "from=sftp://" + USER + "@127.0.0.1:" + port + temp + "/in",
        "sftp.key=user",
        "sftp.passphrase=" + PASSPHRASE,
        "sftp.knownHosts=known_hosts");
  }

  @BeforeEach
  void startServer() throws Exception {
    assumeTrue(Files.isExecutable(SSHD), "OpenSSH's sshd is not installed");
    assumeTrue(
        !USER.equals("root") || Files.isDirectory(Path.of("/run/sshd")),
        "as root, sshd needs the folder /run/sshd");
    generateKey("host", "");
    generateKey("user", PASSPHRASE);
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    Path config =
        write(
            temp.resolve("sshd_config"),
            """
            ListenAddress 127.0.0.1:%d
            HostKey %s/host
            AuthorizedKeysFile %<s/user.pub
            PidFile none
            StrictModes no
            PasswordAuthentication no
            KbdInteractiveAuthentication no
            DisableForwarding yes
            Subsystem sftp internal-sftp
            ForceCommand internal-sftp
            """
                .formatted(port, temp));
    Path log = temp.resolve("sshd.log");
    server =
        new ProcessBuilder(SSHD.toString(), "-D", "-e", "-f", config.toString())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    soon().untilAsserted(() -> assertThat(log).content().contains("Server listening"));
    trust("host.pub");
  }

  private void trust(String publicKey) throws IOException {
    write(
        temp.resolve("known_hosts"),
        "[127.0.0.1]:" + port + " " + Files.readString(temp.resolve(publicKey)));
  }

  private void generateKey(String name, String passphrase) throws Exception {
    Process keygen =
        new ProcessBuilder(
                "ssh-keygen",
                "-q",
                "-t",
                "ed25519",
                "-a",
                "1",
                "-N",
                passphrase,
                "-f",
                temp.resolve(name).toString())
            .start();
    assertThat(keygen.waitFor()).isZero();
  }

  @AfterEach
  void stopServer() throws Exception {
    stopAll();
    if (server != null) {
      server.destroy();
      server.waitFor();
    }
  }

  @Test
  void aFileGoesTheWholeWayWithAKeyAndItsPassphrase() throws Exception {
    write(temp.resolve("in/sub *?/a é.csv"), "n\n1\n");
    write(temp.resolve("in/sub *?/a é.csv.done"), "");
    Source source = watched("recursive=true", "ready.marker=.done");
    source.probe();
    Delivery first = awaitOne(source);
    refuse(source, first);
    source.replay(first.id());
    Delivery second = awaitOne(source);
    assertThat(second.name() + " " + text(second)).isEqualTo("sub *?/a é.csv n\n1\n");
    assertThat(source.changed(List.of(second))).isEmpty();
    source.archive(List.of(second));
    source.store("b.csv", stream("stored"));
    assertThat(source.sweep(TABLE, FORMAT)).isEmpty();
    assertThat(text(awaitOne(source))).isEqualTo("stored");

    assertFails(BLOCKED, "sftp.passphrase", unwatched("sftp.passphrase=wrong")::probe);
    trust("user.pub");
    assertFails(BLOCKED, "host key has changed", unwatched()::probe);
  }
}
