package io.sluice.source;

import static io.sluice.model.SluiceException.Kind.BLOCKED;
import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.model.Control;
import io.sluice.model.Delivery;
import io.sluice.model.Report;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The further promises of sources in which files are renamed. */
abstract class ArchivedContract extends SourceContract {
  /** The feed's root as this machine sees it. */
  abstract Path root();

  Path home() {
    return root().resolve(".sluice/" + FEED);
  }

  @BeforeEach
  void makeRoot() throws IOException {
    Files.createDirectories(root());
  }

  @Override
  void send(String name, String content) throws IOException {
    Files.createDirectories(root().resolve(name).getParent());
    Files.move(
        write(root().resolve(".upload"), content),
        root().resolve(name),
        StandardCopyOption.ATOMIC_MOVE);
  }

  @Override
  void append(Delivery delivery, String more) throws IOException {
    write(fileOf(delivery), more, StandardOpenOption.APPEND);
  }

  @Override
  void edit(DeadLetter letter, String file, String content) throws IOException {
    write(home().resolve("dead/" + letter.id() + "." + letter.attempt()).resolve(file), content);
  }

  Path fileOf(Delivery delivery) throws IOException {
    try (Stream<Path> all = Files.walk(home())) {
      return all.filter(path ->
              path.endsWith(delivery.name())
                  && path.getParent().getFileName().toString().startsWith(delivery.id() + "."))
          .findAny()
          .orElseThrow();
    }
  }

  @Test
  void filesGoByModifiedTimeAndOldOnesAreLeftAlone() throws Exception {
    Map<String, String> days = Map.of("a.csv", "03", "b.csv", "02", "c.csv", "02", "old.csv", "01");
    for (Map.Entry<String, String> day : days.entrySet()) {
      Files.setLastModifiedTime(
          write(root().resolve(day.getKey()), "x"),
          FileTime.from(Instant.parse("2024-03-" + day.getValue() + "T00:00:00Z")));
    }
    assertThat(names(awaitWaiting(watched("startFrom=2024-03-02"), 3)))
        .containsExactly("b.csv", "c.csv", "a.csv");
    assertThat(root().resolve("old.csv")).exists();
  }

  @Test
  void halfAFileWithYesterdaysTimeLoadsWholeAndOnce() throws Exception {
    FileTime yesterday = FileTime.from(Instant.now().minus(Duration.ofDays(1)));
    Path file = Files.setLastModifiedTime(write(root().resolve("a.csv"), "1\n"), yesterday);
    Source source = watched("ready.settle=700ms");
    soon().until(() -> source.pending() == 1);
    Files.setLastModifiedTime(write(file, "2\n", StandardOpenOption.APPEND), yesterday);
    assertThat(text(awaitOne(source))).isEqualTo("1\n2\n");
    assertThat(source.arrivals()).isEqualTo(1);
  }

  @Test
  void aClaimedMarkerNeverApprovesTheNextUpload() throws Exception {
    send("a.csv", "first");
    send("a.done", "");
    Source source = watched("ready.marker={stem}.done");
    awaitOne(source);
    send("a.csv", "half of the sec");
    soon().until(() -> source.pending() == 1);
    assertThat(text(awaitOne(source))).isEqualTo("first");
  }

  @Test
  void anEqualFileUnderTheSameNameIsAnotherDelivery() throws Exception {
    Source source = watched();
    for (int sent = 1; sent <= 3; sent++) {
      Files.move(
          Files.setLastModifiedTime(
              write(root().resolve(".upload"), "x"), FileTime.fromMillis(1000)),
          root().resolve("a.csv"));
      awaitWaiting(source, sent);
    }
  }

  @Test
  void twoInstancesClaimEachFileOnce() throws Exception {
    Source one = watched("ready.marker=.done");
    Source other = watched("ready.marker=.done");
    for (int i = 0; i < 20; i++) {
      send(i + ".csv", "x");
      send(i + ".csv.done", "");
    }
    soon().until(() -> one.waiting(100).oldest().size() == 20);
    List<Delivery> all = awaitWaiting(one, 20);
    assertThat(names(all)).doesNotHaveDuplicates();
    other.archive(all);
    one.archive(all);
    awaitWaiting(one, 0);
  }

  @Test
  void claimsThatACrashCutShortAreFinishedOrSwept() throws Exception {
    write(home().resolve("claiming/20240301-080000-000002-0000000b.1.m.1.v1/.marker/a.csv"), "");
    send("a.csv", "x");
    send("a.csv.ctl", "7");
    Files.createDirectory(
        home().resolve("claiming/20240301-080000-000002-0000000b.1.m.1.v1/.control"));
    Path neverFilled =
        Files.createDirectories(home().resolve("claimed/20240301-080000-000001-0000000a.1.s.1.v1"));
    Path halfStored =
        write(home().resolve("incoming/20240301-080000-000003-0000000c/.x.tmp"), "half");
    Source source = watched("ready.marker=.done", "control.file=.ctl", "control.rows=(\\d+)");
    Delivery finished = awaitOne(source);
    assertThat(text(finished)).isEqualTo("x");
    assertThat(finished.control())
        .isEqualTo(new Control.Totals("a.csv.ctl", OptionalLong.of(7), Optional.empty()));
    source.sweep(TABLE, FORMAT);
    assertThat(List.of(neverFilled, halfStored)).noneMatch(Files::exists);
    assertThat(source.waiting(1).oldest()).hasSize(1);
  }

  @Test
  void aReplayThatACrashCutShortLeavesNoDeadLetterBehind() throws Exception {
    send("a.csv", "x");
    Source source = watched();
    Delivery delivery = awaitOne(source);
    refuse(source, delivery);
    assertThat(source.deadLetters()).hasSize(1);
    Files.move(
        home().resolve("dead/" + delivery.id() + ".1/files"),
        home().resolve("claimed/" + delivery.id() + ".2.s.1.v1"));
    assertThat(unwatched().deadLetters()).isEmpty();
    source.sweep(TABLE, FORMAT);
    assertThat(source.deadLetters()).isEmpty();
    assertThat(awaitOne(source).attempt()).isEqualTo(2);
  }

  @Test
  void aNewClaimGoesBehindOneFromAClockThatIsAhead() throws Exception {
    write(home().resolve("claimed/29990301-080000-999999-ffffffff.1.s.1.v1/z.csv"), "x");
    send("a.csv", "x");
    assertThat(names(awaitWaiting(watched(), 2))).containsExactly("z.csv", "a.csv");
  }

  @Test
  void rowsAddedAfterTheLoadAreRaisedOnceUnderTheHeader() throws Exception {
    send("a.csv", "n\n1\n");
    Source source = watched();
    Delivery loaded = awaitOne(source);
    append(loaded, "2\n");
    source.archive(List.of(loaded));
    append(loaded, "3\n");
    List<DeadLetter> raised = source.sweep(TABLE, FORMAT);
    assertThat(raised).hasSize(1);
    assertThat(unwatched().sweep(TABLE, FORMAT)).isEmpty();
    assertThat(Report.read(raised.getFirst().open(Report.JSON_FILE)).faults().countsByCause())
        .containsOnlyKeys("grew-after-load");
    source.replay(raised.getFirst().id());
    assertThat(text(awaitOne(source))).isEqualTo("n\n2\n3\n");
    append(loaded, "4\n");
    assertThat(text(source.sweep(TABLE, FORMAT).getFirst().open("files/a.csv")))
        .isEqualTo("n\n4\n");
  }

  @Test
  void retentionEmptiesOnlyOldShelves() throws Exception {
    Path old =
        write(
            home().resolve("done/2024-03-01T08/20240301-080000-000001-0000000a.1.s.1.v1/old.csv"),
            "x");
    send("a.csv", "x");
    Source source = watched("archive.retention=1d");
    Delivery delivery = awaitOne(source);
    source.archive(List.of(delivery));
    unwatched().sweep(TABLE, FORMAT);
    assertThat(old).as("without a retention").exists();
    assertThat(source.sweep(TABLE, FORMAT)).isEmpty();
    assertThat(old.getParent().getParent()).doesNotExist();
    assertThat(fileOf(delivery)).hasContent("x");
  }

  @Test
  void nothingIsReadableMoreWidelyThanItsSource() throws Exception {
    Files.createSymbolicLink(
        root().resolve("link.csv"), write(temp.resolve("private/secret.csv"), "x"));
    Files.createSymbolicLink(root().resolve("folder"), temp.resolve("private"));
    send("a.csv", "x");
    assertThat(awaitOne(watched("recursive=true")).name()).isEqualTo("a.csv");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(home())))
        .isEqualTo("rwx------");
  }

  @Test
  void aMissingFolderBlocksTheFeedUntilItIsThere() throws Exception {
    Files.delete(root());
    Source source = watched();
    awaitTrouble(source, BLOCKED, "does not exist");
    assertFails(BLOCKED, "does not exist", source::probe);
    assertThat(root()).doesNotExist();
    send("a.csv", "x");
    soon().until(() -> source.arrivals() == 1 && source.trouble().isEmpty());
  }

  @Test
  void aHalfWrittenReportIsSweptOnceItIsOld() throws Exception {
    String report = "dead/20240301-080000-000001-0000000a.1/report.json";
    Path fresh = write(home().resolve(Names.whileWritten(report)), "{");
    Path old =
        Files.setLastModifiedTime(
            write(home().resolve(Names.whileWritten(report)), "{"), FileTime.fromMillis(0));
    Path whole =
        Files.setLastModifiedTime(write(home().resolve(report), "{}"), FileTime.fromMillis(0));
    unwatched().sweep(TABLE, FORMAT);
    assertThat(Stream.of(fresh, old, whole).filter(Files::exists)).containsExactly(fresh, whole);
  }
}
