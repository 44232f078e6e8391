package io.sluice.flow;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.sluice.config.Config;
import io.sluice.sandbox.Injected;
import io.sluice.sandbox.Sandbox;
import io.sluice.sandbox.Sandboxes;
import io.sluice.source.DeadLetter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import software.amazon.awssdk.core.sync.RequestBody;

/** The whole way, from a sender's file to the table, on a service that runs by itself. */
class WatchedSourcesTest {
  private static final AtomicInteger FEEDS = new AtomicInteger();
  private static final List<LoadResult> RESULTS = new CopyOnWriteArrayList<>();

  @TempDir static Path folder;
  private static Sandbox sandbox;
  private static Service service;

  private final String name = "watched" + FEEDS.incrementAndGet();

  enum Kind {
    DIRECTORY,
    SFTP,
    S3
  }

  @BeforeAll
  static void start() throws IOException {
    sandbox = Sandboxes.provisioned();
    Files.writeString(folder.resolve("known_hosts"), sandbox.sftpKnownHostsLine() + "\n");
    service =
        Service.start(
            Config.read(Files.writeString(folder.resolve("sluice.yaml"), sandbox.configYaml()))
                .setup(),
            Service.Life.LONG);
    service.onLoad(RESULTS::add);
  }

  @AfterAll
  static void stop() throws IOException {
    service.close();
  }

  @AfterEach
  void clearFaults() {
    Sandboxes.faults(sandbox).clear();
  }

  @ParameterizedTest
  @EnumSource
  void aCompressedFileLoadsOnceThroughAnOutageAndABadOneIsRefused(Kind kind) throws Exception {
    ByteArrayOutputStream gzip = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(gzip)) {
      out.write("n\n1\n2\n".getBytes(UTF_8));
    }
    send(kind, "a.csv.gz", gzip.toByteArray());
    send(kind, "b.csv", "n\nx\n".getBytes(UTF_8));
    Injected outage = Sandboxes.faults(sandbox).s3().answer(500, "part-").times(4);

    Feed feed = run(kind, "settle: 0s", "");

    assertThat(outcomes(2)).containsExactlyInAnyOrder("a.csv.gz loaded", "b.csv dead");
    assertThat(outage.fired()).isEqualTo(4);
    assertThat(rows()).containsExactly("1", "2");
    assertThat(feed.source().deadLetters()).extracting(DeadLetter::name).containsExactly("b.csv");
  }

  @ParameterizedTest
  @EnumSource
  void aMarkedGroupCommitsWholeOrNotAtAll(Kind kind) throws Exception {
    for (String file : List.of("good/1.csv", "good/2.csv", "bad/1.csv")) {
      send(kind, file, "n\n1\n".getBytes(UTF_8));
    }
    send(kind, "bad/2.csv", "n\nx\n".getBytes(UTF_8));
    send(kind, "good/_SUCCESS", new byte[0]);
    send(kind, "bad/_SUCCESS", new byte[0]);

    run(kind, "settle: 0s, groupMarker: _SUCCESS", "");

    assertThat(outcomes(2)).containsExactlyInAnyOrder("good loaded", "bad dead");
    assertThat(rows()).containsExactly("1", "1");
  }

  @Test
  void aFileMustAgreeWithItsControlFile() throws Exception {
    Map.of("a.csv", "n\n1\n", "a.ctl", "rows=1", "b.csv", "n\n2\n3\n", "b.ctl", "rows=1")
        .forEach((file, text) -> send(Kind.DIRECTORY, file, text.getBytes(UTF_8)));

    run(Kind.DIRECTORY, "settle: 0s", "control: { file: '{stem}.ctl', rows: 'rows=(\\d+)' }");

    assertThat(outcomes(2)).containsExactlyInAnyOrder("a.csv loaded", "b.csv dead");
    assertThat(rows()).containsExactly("1");
  }

  @Test
  void aFileThatEndsInAnOpenQuoteWaitsForTheRestWhileOthersLoad() throws Exception {
    try (OutputStream slow = Files.newOutputStream(root(Kind.DIRECTORY).resolve("slow.csv"))) {
      slow.write("n\n1\n\"2".getBytes(UTF_8));
      send(Kind.DIRECTORY, "z.csv", "n\n4\n".getBytes(UTF_8));
      run(Kind.DIRECTORY, "settle: 50ms", "order: name");
      assertThat(outcomes(1)).containsExactly("z.csv loaded");
      slow.write("\"\n3\n".getBytes(UTF_8));
    }

    assertThat(outcomes(2)).containsExactly("z.csv loaded", "slow.csv loaded");
    assertThat(rows()).containsExactly("1", "2", "3", "4");
  }

  @Test
  void aFileThatGrowsDuringItsLoadIsLoadedWholeAndOnce() throws Exception {
    Injected pause = Sandboxes.faults(sandbox).warehouse().pause("^COPY");
    try (OutputStream slow = Files.newOutputStream(root(Kind.DIRECTORY).resolve("slow.csv"))) {
      slow.write("n\n1\n".getBytes(UTF_8));
      run(Kind.DIRECTORY, "settle: 50ms", "");
      pause.awaitFired();
      slow.write("2\n".getBytes(UTF_8));
    }
    pause.clear();

    assertThat(outcomes(1)).containsExactly("slow.csv loaded");
    assertThat(rows()).containsExactly("1", "2");
  }

  @Test
  void anSftpSessionThatEndsDuringTheLoadIsOpenedAgain() throws Exception {
    send(Kind.SFTP, "a.csv", "n\n1\n".getBytes(UTF_8));
    Injected pause = Sandboxes.faults(sandbox).warehouse().pause("^INSERT INTO .*ledger");
    Feed feed = run(Kind.SFTP, "settle: 0s", "");

    pause.awaitFired();
    assertThat(Sandboxes.faults(sandbox).sftp().dropSessions()).isPositive();
    pause.clear();

    assertThat(outcomes(1)).containsExactly("a.csv loaded");
    assertThat(rows()).containsExactly("1");
    assertThat(feed.source().waiting(1).oldest()).isEmpty();
  }

  private Feed run(Kind kind, String ready, String more) throws IOException {
    Rig.query(sandbox, "CREATE TABLE public." + name + " (n INT)");
    String from =
        switch (kind) {
          case DIRECTORY -> name;
          case SFTP ->
              "'sftp://%s@127.0.0.1:%d/%s', sftp: { password: %s, knownHosts: known_hosts }"
                  .formatted(sandbox.sftpUser(), sandbox.sftpPort(), name, sandbox.sftpPassword());
          case S3 -> "'s3://%s/%s/'".formatted(sandbox.bucket(), name);
        };
    String yaml =
        "feeds: { %s: { from: %s, table: %s, batch: { maxWait: 0s }, ready: { poll: 50ms, %s }, %s } }"
            .formatted(name, from, name, ready, more);
    service.run(
        Config.read(Files.writeString(folder.resolve(name + ".yaml"), yaml)).feeds(List.of()));
    return service.feeds().named(name);
  }

  private void send(Kind kind, String file, byte[] content) {
    if (kind == Kind.S3) {
      sandbox
          .s3Client()
          .putObject(
              put -> put.bucket(sandbox.bucket()).key(name + "/" + file),
              RequestBody.fromBytes(content));
      return;
    }
    try {
      Path path = root(kind).resolve(file);
      Files.createDirectories(path.getParent());
      Files.write(path, content);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Path root(Kind kind) throws IOException {
    return Files.createDirectories((kind == Kind.SFTP ? sandbox.sftpRoot() : folder).resolve(name));
  }

  private List<String> outcomes(int expected) {
    return await()
        .atMost(Duration.ofSeconds(30))
        .pollInterval(Duration.ofMillis(20))
        .until(
            () ->
                RESULTS.stream()
                    .filter(load -> load.summary().feed().equals(name))
                    .flatMap(load -> load.outcomes().stream())
                    .map(outcome -> outcome.delivery().name() + " " + outcome.label())
                    .toList(),
            outcomes -> outcomes.size() >= expected);
  }

  private List<String> rows() {
    return Rig.query(sandbox, "SELECT n FROM public." + name + " ORDER BY n");
  }
}
