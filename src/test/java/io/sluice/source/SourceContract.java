package io.sluice.source;

import static io.sluice.model.SluiceException.Kind.BLOCKED;
import static io.sluice.model.SluiceException.Kind.REFUSED;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.sluice.model.Control;
import io.sluice.model.Delivery;
import io.sluice.model.SourceFile;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The promises that every kind of source keeps. */
abstract class SourceContract extends Bench {
  /** Puts a file in the source, as a sender would. */
  abstract void send(String name, String content) throws IOException;

  /** Adds to a file that waits, as a sender that still has it open would. */
  abstract void append(Delivery delivery, String more) throws IOException;

  /** Replaces a file in a dead letter's folder. */
  abstract void edit(DeadLetter letter, String file, String content) throws IOException;

  int longestName() {
    return 255;
  }

  @Test
  void finishedFilesWaitInOrderUntilTheyAreArchived() throws Exception {
    for (String name : List.of("b.csv", "c.csv", "a.csv")) {
      send(name, "of " + name);
    }
    Source source = watched("order=name");
    List<Delivery> all = awaitWaiting(source, 3);
    assertThat(names(all)).containsExactly("a.csv", "b.csv", "c.csv");
    assertThat(all)
        .extracting(Delivery::id)
        .doesNotHaveDuplicates()
        .allMatch(id -> id.matches("[0-9a-z-]{1,64}"));
    assertThat(text(all.get(0)) + text(all.get(0))).isEqualTo("of a.csvof a.csv");
    assertThat(source.arrivals()).isEqualTo(3);
    assertThat(source.changed(all)).isEmpty();
    Backlog backlog = source.waiting(2);
    assertThat(names(backlog.oldest())).containsExactly("a.csv", "b.csv");
    assertThat(List.of(backlog.deliveries(), backlog.bytes())).containsExactly(3L, 24L);
    assertThat(backlog.since()).isPresent();

    source.archive(backlog.oldest());
    source.archive(backlog.oldest());
    send("d.csv", "later");
    assertThat(names(awaitWaiting(source, 2))).containsExactly("c.csv", "d.csv");
    assertThat(source.deadLetters()).isEmpty();
    source.probe();
  }

  @Test
  void anyNameIsOnlyAName() throws Exception {
    List<String> names =
        List.of(
            "${body}.csv",
            "{{x}}.csv",
            "a?b#c&d=%20+.csv",
            "*.csv",
            " two  spaces .csv",
            "größe 表.csv",
            "back\\slash.csv",
            "x".repeat(longestName() - 4) + ".csv",
            "${x}/{{y}} *?/é.csv");
    for (String name : names) {
      send(name, name);
    }
    Source source = watched("recursive=true");
    List<Delivery> all = awaitWaiting(source, names.size());
    assertThat(names(all)).containsExactlyInAnyOrderElementsOf(names);
    assertThat(source.changed(all)).isEmpty();
    for (Delivery delivery : all) {
      assertThat(text(delivery)).isEqualTo(delivery.name());
      refuse(source, delivery);
      source.replay(delivery.id());
    }
    for (Delivery again : awaitWaiting(source, names.size())) {
      assertThat(text(again)).isEqualTo(again.name()).isEqualTo(again.files().get(0).name());
    }
  }

  @Test
  void leavesAloneWhatIsHiddenTemporaryOrNotChosen() throws Exception {
    for (String name :
        List.of(
            "a.csv",
            "B.CSV",
            ".a.csv",
            "~$a.csv",
            "a.csv.part",
            "a.csv.filepart",
            "a.txt",
            "test-a.csv",
            "sub/a.csv",
            "_SUCCESS")) {
      send(name, "x");
    }
    assertThat(names(awaitWaiting(watched("include=*.{csv,part,filepart}", "exclude=test-*"), 2)))
        .containsExactlyInAnyOrder("a.csv", "B.CSV");
  }

  @Test
  void aFileThatHasNotSettledDoesNotWait() throws Exception {
    send("a.csv", "1\n");
    Source source = watched("ready.settle=1h");
    soon().until(() -> source.pending() == 1);
    assertThat(source.quiet()).isFalse();
    assertThat(source.waiting(1).deliveries()).isZero();
  }

  @Test
  void aMarkerApprovesItsFileAtOnce() throws Exception {
    send("a.csv", "1\n");
    send("b.csv", "2\n");
    Source source = watched("ready.settle=1h", "ready.marker={name}.done");
    awaitWaiting(source, 0);
    assertThat(source.pending()).isEqualTo(2);
    send("b.csv.done", "");
    Delivery marked = awaitOne(source);
    assertThat(marked.files()).extracting(SourceFile::name).containsExactly("b.csv");
    assertThat(source.mayStillGrow(marked)).isFalse();
  }

  @Test
  void aMarkedGroupIsOneDelivery() throws Exception {
    for (String name :
        List.of(
            "y/day1/part-1.csv",
            "y/day1/k=2/part-2.csv",
            "y/day1/.part-1.crc",
            "y/day1/_committed",
            "y/day2/part-1.csv")) {
      send(name, "1\n");
    }
    send("y/day1/totals", "rows=2");
    send("y/day1/_SUCCESS", "");
    Source source =
        watched("ready.groupMarker=_SUCCESS", "control.file=totals", "control.rows=rows=(\\d+)");
    Delivery group = awaitOne(source);
    assertThat(source.changed(List.of(group))).isEmpty();
    refuse(source, group);
    source.replay(group.id());
    for (Delivery delivery : List.of(group, awaitOne(source))) {
      assertThat(delivery.name()).isEqualTo("y/day1");
      assertThat(delivery.files())
          .extracting(SourceFile::name)
          .containsExactly("y/day1/k=2/part-2.csv", "y/day1/part-1.csv");
      assertThat(delivery.control())
          .isEqualTo(new Control.Totals("y/day1/totals", OptionalLong.of(2), Optional.empty()));
    }
  }

  @Test
  void aControlFileGivesTheTotalsAndAMissingPartnerIsReported() throws Exception {
    send("a.csv.gz", "x");
    send("a.ctl", "\uFEFFrows=12\r\nmd5=" + "AB".repeat(16) + "\r\n");
    send("b.csv", "x");
    send("b.ctl", "lines: 3");
    send("c.csv", "x");
    send("d.ctl", "rows=1");
    Source source =
        watched(
            "control.file={stem}.ctl",
            "control.rows=^rows=(\\d+)$",
            "control.checksum=md5=(\\w+)",
            "control.wait=100ms");
    Map<String, Control> controls =
        awaitWaiting(source, 4).stream().collect(toMap(Delivery::name, Delivery::control));
    assertThat(controls.remove("a.csv.gz"))
        .isEqualTo(new Control.Totals("a.ctl", OptionalLong.of(12), Optional.of("ab".repeat(16))));
    assertThat(controls.entrySet())
        .extracting(
            entry -> entry.getKey() + " " + ((Control.Broken) entry.getValue()).fault().cause())
        .containsExactlyInAnyOrder(
            "b.csv control-file-unreadable",
            "c.csv control-file-missing",
            "d.ctl data-file-missing");
  }

  @Test
  void aFileThatChangesBeforeTheCommitSettlesAndWaitsWhole() throws Exception {
    send("a.csv", "1\n");
    Source source = watched();
    Delivery half = awaitOne(source);
    append(half, "2\n");
    assertThat(source.changed(List.of(half))).containsExactly(half);
    assertThat(text(awaitOne(source))).isEqualTo("1\n2\n");
  }

  @Test
  void aFileThatLooksCutOffGetsMoreTime() throws Exception {
    send("a.csv", "1,\"open");
    Source source = watched("ready.unfinished=200ms");
    Delivery cut = awaitOne(source);
    long arrivals = source.arrivals();
    assertThat(source.mayStillGrow(cut)).isTrue();
    soon().until(() -> source.arrivals() > arrivals);
    assertThat(source.mayStillGrow(cut)).isFalse();
    append(cut, " still");
    assertThat(source.mayStillGrow(cut)).isTrue();
  }

  @Test
  void aDeadLetterIsFixedInPlaceAndReplayedOnceFromAnotherProcess() throws Exception {
    send("a.csv", "bad");
    Source service = watched();
    Delivery first = awaitOne(service);
    String place = service.storeReport(first, report());
    assertThat(service.deadLetters()).as("before the ledger has it").isEmpty();
    service.bury(first);
    service.bury(first);
    assertThat(service.waiting(1).deliveries()).isZero();
    assertThat(service.deadLetters()).hasSize(1);
    DeadLetter letter = unwatched().deadLetters().get(0);
    assertThat(
            List.<Object>of(
                letter.id(), letter.attempt(), letter.name(), letter.place(), letter.partial()))
        .containsExactly(first.id(), 1, "a.csv", place, false);
    assertThat(letter.files()).containsExactly("files/a.csv", "report.json", "report.txt");
    assertThat(text(letter.open("report.txt"))).isEqualTo("why");
    assertFails(BLOCKED, "has no file", () -> letter.open("../" + first.id() + ".1/report.txt"));

    edit(letter, "files/a.csv", "better");
    List<CompletableFuture<Throwable>> presses =
        Stream.of(unwatched(), unwatched())
            .map(cli ->
                CompletableFuture.supplyAsync(
                    () -> catchThrowable(() -> cli.replay(first.id())),
                    task -> new Thread(task).start()))
            .toList();
    assertThat(presses.stream().map(CompletableFuture::join).toList()).containsNull();
    Delivery second = awaitOne(service);
    assertThat(List.<Object>of(second.id(), second.attempt(), text(second)))
        .containsExactly(first.id(), 2, "better");
    assertThat(service.deadLetters()).isEmpty();
    assertFails(BLOCKED, "no dead letter", () -> service.replay(first.id()));

    refuse(service, second);
    assertThat(service.deadLetters()).extracting(DeadLetter::attempt).containsExactly(2);
    service.replay(first.id());
    Delivery third = awaitOne(service);
    assertThat(text(third)).isEqualTo("better");
    service.archive(List.of(third));
    assertThat(service.waiting(1).deliveries() + service.deadLetters().size()).isZero();
  }

  @Test
  void aBackupCopyInADeadLetterIsNotLoadedBesideTheFix() throws Exception {
    send("a.csv", "bad");
    Source source = watched();
    Delivery delivery = awaitOne(source);
    refuse(source, delivery);
    edit(source.deadLetters().get(0), "files/a.csv.bak", "bad");
    assertFails(BLOCKED, "backup copy", () -> source.replay(delivery.id()));
    assertThat(source.deadLetters()).hasSize(1);
  }

  @Test
  void aPartialLoadReplaysOnlyItsRejectedRows() throws Exception {
    send("a.csv", "n\n1\nx\n");
    send("b.csv", "n\ny\n");
    Source source = watched("order=name");
    List<Delivery> both = awaitWaiting(source, 2);
    source.storeReport(both.get(0), report("stale.csv", "n\n1\n"));
    source.storeReport(both.get(0), report("a.csv", "n\nx\n"));
    source.storeReport(both.get(1), report("b.csv", "n\ny\n"));
    source.discardReports(both.subList(1, 2));
    assertThat(source.deadLetters()).isEmpty();
    source.archive(both);
    assertThat(source.deadLetters()).singleElement().matches(DeadLetter::partial);
    source.replay(both.get(0).id());
    Delivery rows = awaitOne(source);
    assertThat(List.<Object>of(rows.attempt(), rows.name(), text(rows)))
        .containsExactly(2, "a.csv", "n\nx\n");
  }

  @Test
  void storedFilesWaitAtOnceAndReplaceNothing() throws Exception {
    send("other.csv", "x");
    Source source = unwatched("ready.settle=1h", "control.file={name}.ctl", "control.rows=(\\d+)");
    source.store("in/a.csv", stream("first"));
    source.store("in/a.csv", stream("second"));
    for (String name :
        List.of("../a.csv", "/a.csv", "a/../../b", "..\\a", "", "a\0b", ".control/a")) {
      assertFails(REFUSED, "name", () -> source.store(name, stream("x")));
    }
    List<Delivery> stored = unwatched().waiting(10).oldest();
    assertThat(names(stored)).containsExactly("in/a.csv", "in/a.csv");
    assertThat(text(stored.get(0)) + text(stored.get(1))).isEqualTo("firstsecond");
    assertThat(source.waiting(10).oldest())
        .allMatch(delivery ->
            delivery.control() instanceof Control.None && !source.mayStillGrow(delivery));
    source.archive(stored);
    assertThat(unwatched().waiting(10).deliveries()).isZero();
  }
}
