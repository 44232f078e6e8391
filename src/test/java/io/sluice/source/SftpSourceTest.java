package io.sluice.source;

import static io.sluice.model.SluiceException.Kind.BLOCKED;
import static io.sluice.model.SluiceException.Kind.OUTAGE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.sluice.model.Control;
import io.sluice.model.Delivery;
import io.sluice.sandbox.Injected;
import io.sluice.sandbox.Sandbox;
import io.sluice.sandbox.Sandboxes;
import io.sluice.sandbox.SftpFaults;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SftpSourceTest extends ArchivedContract {
  private final Sandbox sandbox = Sandboxes.provisioned();
  private final SftpFaults faults = Sandboxes.faults(sandbox).sftp();
  private final String folder = unique + "/in ${x} {{y}}?a=b#é";

  @Override
  Path root() {
    return sandbox.sftpRoot().resolve(folder);
  }

  @Override
  List<String> baseSettings() {
    return List.of(
        "from=sftp://" + sandbox.sftpUser() + "@127.0.0.1:" + sandbox.sftpPort() + "/" + folder,
        "sftp.password=" + sandbox.sftpPassword(),
        "sftp.knownHosts=known_hosts");
  }

  @BeforeEach
  void trustServer() throws IOException {
    write(temp.resolve("known_hosts"), sandbox.sftpKnownHostsLine());
  }

  @AfterEach
  void clearFaults() {
    faults.clear();
  }

  @Test
  void anUnknownHostKeyIsRefusedWithTheLineThatMendsIt() throws Exception {
    Files.delete(temp.resolve("known_hosts"));
    send("a.csv", "x");
    Source source = watched();
    awaitTrouble(source, BLOCKED, "host key is not known");
    write(
        temp.resolve("known_hosts"),
        source
            .trouble()
            .orElseThrow()
            .getMessage()
            .lines()
            .reduce((first, last) -> last)
            .orElseThrow());
    soon().until(() -> source.arrivals() == 1);
  }

  @Test
  void aSessionThatEndsDuringTheLoadCostsNoByteAndNoSecondDelivery() throws Exception {
    faults.noPosixRename();
    String rows = IntStream.range(0, 500_000).mapToObj(String::valueOf).collect(joining("\n"));
    send("a.csv", rows);
    Injected claimReplyLost = faults.dropAfterRename(unique);
    Source source = watched();
    claimReplyLost.awaitFired();
    Delivery delivery = awaitOne(source);
    try (InputStream in = delivery.files().getFirst().open()) {
      byte[] start = in.readNBytes(100_000);
      assertThat(faults.dropSessions()).isPositive();
      assertThat((new String(start, UTF_8) + text(in)).equals(rows)).isTrue();
    }
    Injected archiveReplyLost = faults.dropAfterRename(unique);
    assertFails(OUTAGE, "connection failed", () -> source.archive(List.of(delivery)));
    assertThat(archiveReplyLost.fired()).isEqualTo(1);
    source.archive(List.of(delivery));
    awaitWaiting(source, 0);
    assertThat(fileOf(delivery)).startsWith(home().resolve("done"));
  }

  @Test
  void aClaimThatLosesItsSessionAfterTheMarkerIsFinished() throws Exception {
    for (String name : List.of("sub/a.csv", "sub/a.ctl", "sub/a.done")) {
      send(name, "1");
    }
    Injected lost = faults.dropAfterRename(folder + "/sub/a.done");
    Source source =
        watched(
            "recursive=true",
            "ready.marker={stem}.done",
            "control.file={stem}.ctl",
            "control.rows=(\\d+)");
    lost.awaitFired();
    assertThat(awaitOne(source).control()).isInstanceOf(Control.Totals.class);
    assertThat(root().resolve("sub")).isEmptyDirectory();
  }

  @Test
  void aFileThatEndsEarlyIsAnOutageAndIsListedAnew() throws Exception {
    send("a.csv", "1\n2\n");
    Source source = watched();
    Delivery delivery = awaitOne(source);
    write(fileOf(delivery), "1\n");
    assertFails(OUTAGE, "2 of 4 bytes", () -> text(delivery));
    assertThat(text(awaitOne(source))).isEqualTo("1\n");
  }

  @Test
  void aSilentServerIsAnOutage() throws Exception {
    try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      assertFails(
          OUTAGE,
          "connection failed",
          unwatched(
                  "from=sftp://u@127.0.0.1:" + silent.getLocalPort() + "/in", "sftp.timeout=100ms")
              ::probe);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "/", "/~/"})
  void theRootOrTheHomeCanBeTheSource(String path) throws Exception {
    String name = unique + ".csv";
    write(sandbox.sftpRoot().resolve(name), "x");
    Source source =
        watched(
            "from=sftp://" + sandbox.sftpUser() + "@127.0.0.1:" + sandbox.sftpPort() + path,
            "include=" + name,
            "after=keep",
            "deadLetters.url=letters");
    Delivery delivery = awaitOne(source);
    assertThat(delivery.name() + text(delivery)).isEqualTo(name + "x");
  }

  @Test
  void aWrongPasswordBlocksTheFeedAndIsNotShown() {
    Source source = unwatched("sftp.password=not-the-password");
    assertFails(BLOCKED, "refused the login", source::probe);
    assertThat(catchThrowable(source::probe)).hasMessageNotContaining("not-the-password");
  }

  @Test
  void noLaterFilePassesOneWhoseClaimFailed() throws Exception {
    Injected lost = faults.dropBeforeRename(folder + "/a.csv").always();
    send("a.csv", "first");
    Source source = watched("ready.settle=600ms");
    soon().until(() -> source.pending() == 1 || lost.fired() > 0);
    // The second file is to settle after the first one's claim has failed, and before that could
    // settle anew.
    Thread.sleep(300);
    send("b.csv", "second");
    lost.awaitFired();
    Thread.sleep(600);
    lost.clear();
    assertThat(names(awaitWaiting(source, 2))).containsExactly("a.csv", "b.csv");
  }

  @Test
  void aReportThatIsStoredAgainIsNeverMissing() throws Exception {
    send("a.csv", "x");
    Source source = watched();
    Delivery delivery = awaitOne(source);
    source.storeReport(delivery, report());
    faults.dropBeforeRename("/report.");
    assertFails(OUTAGE, "connection failed", () -> source.storeReport(delivery, report()));
    assertThat(home().resolve("dead/" + delivery.id() + ".1"))
        .isDirectoryContaining("glob:**/report.json")
        .isDirectoryContaining("glob:**/report.txt");
  }
}
