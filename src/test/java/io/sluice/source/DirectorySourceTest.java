package io.sluice.source;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.model.Delivery;
import io.sluice.model.SluiceException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class DirectorySourceTest extends ArchivedContract {
  @Override
  Path root() {
    return temp.resolve(".in ${x} {{y}}?a=b#é");
  }

  @Override
  List<String> baseSettings() {
    return List.of("from=" + root());
  }

  @Test
  void aFeedCanBeWatchedAfterTheContextHasStarted() throws Exception {
    send("a.csv", "x");
    try (org.apache.camel.CamelContext camel = camel()) {
      camel.start();
      Source source = open(camel);
      source.watch();
      assertThat(awaitOne(source).name()).isEqualTo("a.csv");
      assertThat(camel.getRoute("watch-orders").getEndpoint().getEndpointUri())
          .doesNotContain(temp.getFileName().toString());
    }
  }

  @Test
  void rowsAddedBetweenACrashAndTheArchiveAreFoundByTheLedgersSize() throws Exception {
    send("a.csv", "n\n1\n");
    Delivery loaded = awaitOne(watched());
    stopAll();
    append(loaded, "2\n");
    Source restarted = watched();
    soon().until(() -> restarted.waiting(1).deliveries() == 1);
    restarted.archive(restarted.waiting(1).oldest(), delivery -> loaded.bytes());
    assertThat(text(restarted.sweep(TABLE, FORMAT).getFirst().open("files/a.csv")))
        .isEqualTo("n\n2\n");
  }

  @Test
  void rejectedRowsAreNotForgottenWhileTheDeadLettersAreOutOfReach() throws Exception {
    send("a.csv", "x");
    Source source = watched();
    Delivery delivery = awaitOne(source);
    source.storeReport(delivery, report("a.csv", "bad"));
    Path dead = home().resolve("dead");
    Path aside = Files.move(dead, temp.resolve("aside"));
    Files.createFile(dead);
    assertFails(
        SluiceException.Kind.BLOCKED, "not a folder", () -> source.archive(List.of(delivery)));
    Files.delete(dead);
    Files.move(aside, dead);
    source.archive(List.of(delivery));
    assertThat(source.deadLetters()).hasSize(1);
  }

  @Test
  void noFilePassesOneThatAnotherInstanceHasHalfClaimed() throws Exception {
    for (String name : List.of("a.csv", "a.csv.done", "b.csv", "b.csv.done")) {
      send(name, "x");
    }
    LocalStorage storage = new LocalStorage(root());
    SourceSettings settings = settings("ready.marker=.done");
    Readiness readiness = new Readiness(settings);
    Map<String, Entry> listing =
        storage.files("").stream().collect(toMap(Entry::path, file -> file));
    readiness.judge(listing);
    Home home = new Home(storage, ".sluice/" + FEED);
    Inbox inbox =
        new ClaimingInbox(
            storage,
            home,
            settings,
            readiness,
            new DeadLetters(home),
            new Archive(storage, home, settings),
            new AtomicLong());
    String taken = home.path("claiming/20240301-080000-000001-0000000a.1.m.1.v1/.marker");
    // It is asked just before each claim, which is when the other instance takes the marker.
    inbox.admit(
        readiness.judge(listing),
        () -> {
          if (storage.stat("a.csv.done").isPresent()) {
            storage.makeFolders(taken);
            storage.move("a.csv.done", taken + "/a.csv");
          }
          return false;
        });
    assertThat(names(inbox.waiting(10).oldest())).containsExactly("a.csv", "b.csv");
  }
}
