package io.sluice.faults;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.flow.Service;
import io.sluice.model.Mode;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import software.amazon.awssdk.services.s3.model.S3Object;

/** What must be true of a site when its faults are over. It reads tables and folders, not logs. */
final class Audit {
  private final Site site;

  Audit(Site site) {
    this.site = site;
  }

  /** The fault-free run: the same files in the same order, on another site. */
  static void replay(Site from, Site calm) {
    Unchecked.run(() -> {
      try (Service _ = calm.serve(calm.config("calm"))) {
        for (int feed = calm.senders.size() - 1; feed >= 0; feed--) {
          Sender sender = calm.senders.get(feed);
          for (Sender.Sent file : from.senders.get(feed).sent) {
            Campaign.patiently().until(() -> !sender.waits(file));
            sender.deliver(file);
          }
        }
        new Audit(calm).awaitSettled();
      }
    });
  }

  void awaitSettled() {
    int files = site.senders.stream().mapToInt(sender -> sender.sent.size()).sum();
    Campaign.patiently().pollInterval(Duration.ofMillis(300)).until(() -> site.has("ledger"));
    Campaign.patiently()
        .pollInterval(Duration.ofMillis(300))
        .untilAsserted(() ->
            assertThat(site.sql("SELECT DISTINCT delivery_id FROM " + site.name + ".ledger").size())
                .as("deliveries in the ledger")
                .isGreaterThanOrEqualTo(files));
    eventually(() -> site.senders.forEach(this::eachFileIsInOnePlace));
  }

  void awaitSwept(List<Instance> instances) {
    eventually(() -> {
      assertThat(
              site
                  .sandbox
                  .s3Client()
                  .listObjectsV2Paginator(
                      list -> list.bucket(site.sandbox.bucket()).prefix(site.staging("")))
                  .contents()
                  .stream()
                  .map(S3Object::key))
          .as("staged objects")
          .isEmpty();
      for (Instance instance : instances) {
        // A running instance keeps one empty folder, which it holds by its lock.
        assertThat(filesIn(instance.work))
            .as("scratch files")
            .singleElement()
            .satisfies(file -> assertThat(file).hasFileName(".lock"));
      }
      List<Path> halfWritten =
          site.senders.stream()
              .flatMap(sender -> filesIn(sender.home()).stream())
              .filter(Audit::isHalfWritten)
              .toList();
      // The sweep goes by age here, and a test cannot wait a day.
      halfWritten.forEach(file -> file.toFile().setLastModified(0));
      assertThat(halfWritten).as("half-written reports").isEmpty();
    });
  }

  void check(Site calm) {
    for (int feed = 0; feed < site.senders.size(); feed++) {
      Sender sender = site.senders.get(feed);
      assertThat(rows(sender))
          .as("rows of " + sender.table)
          .isNotEmpty()
          .isEqualTo(new Audit(calm).rows(calm.senders.get(feed)));
      eachFileIsInOnePlace(sender);
      theLedgerAgrees(sender);
    }
  }

  private List<String> rows(Sender sender) {
    return site.sql(
        "SELECT id, file, amount, MD5(note) FROM " + everLoaded(sender) + " ORDER BY 2, 1");
  }

  private String everLoaded(Sender sender) {
    return sender.equals(site.local(Mode.APPEND))
        ? "(SELECT %s FROM %s UNION ALL SELECT %1$s FROM %s) AS both_tables"
            .formatted(Sender.COLUMNS, sender.table, site.rescued())
        : sender.table;
  }

  private void eachFileIsInOnePlace(Sender sender) {
    List<String> expected = new ArrayList<>();
    for (Sender.Sent file : sender.sent) {
      if (file.kind() == Sender.Kind.BAD) {
        expected.add("dead " + file.sha256());
      } else if (sender.place != Sender.Place.S3) {
        expected.add("done " + file.sha256());
      }
      if (file.kind() == Sender.Kind.PARTIAL) {
        expected.add(
            "rejected "
                + DigestUtils.sha256Hex(
                    file.content().lines().limit(2).collect(joining("\n", "", "\n"))));
      }
    }
    List<String> found =
        filesIn(sender.place == Sender.Place.S3 ? sender.home() : sender.inbox).stream()
            .flatMap(file -> describe(sender.home().relativize(file), file).stream())
            .toList();
    assertThat(found).as("files of " + sender.feed).containsExactlyInAnyOrderElementsOf(expected);
  }

  /** Empty for what only goes with a delivery, such as its marker or its report. */
  private static Optional<String> describe(Path inHome, Path file) {
    String shelf = inHome.getName(0).toString().replace("-folder", "");
    if (!Set.of("done", "dead").contains(shelf)) {
      return Optional.of("still waiting: " + file);
    }
    if (!file.toString().endsWith(".csv") || file.toString().contains("/.marker/")) {
      return Optional.empty();
    }
    if (shelf.equals("dead")) {
      Path letter =
          file.getRoot().resolve(file.subpath(0, file.getNameCount() - inHome.getNameCount() + 2));
      if (!Stream.of("report.json", "report.txt", "delivery.json")
          .map(letter::resolve)
          .allMatch(Files::exists)) {
        return Optional.of("without its report or label: " + file);
      }
      shelf = inHome.getName(2).toString().replace("files", "dead");
    }
    return Optional.of(
        shelf + " " + DigestUtils.sha256Hex(Unchecked.get(() -> Files.readAllBytes(file))));
  }

  void theLedgerAgrees(Sender sender) {
    String ledger = " FROM %s.ledger WHERE feed = '%s'".formatted(site.name, sender.feed);
    List<String> found =
        site.sql(
            "SELECT name, outcome, rows_loaded" + ledger + " ORDER BY finished_at, batch_position");
    List<String> expected =
        sender.sent.stream()
            .map(file ->
                file.name()
                    + "|"
                    + file.kind().outcome
                    + "|"
                    + (file.kind() == Sender.Kind.BAD ? 0 : file.rows() - file.kind().badRows))
            .toList();
    if (sender.mode == Mode.APPEND) {
      assertThat(found)
          .as("ledger of " + sender.feed)
          .containsExactlyInAnyOrderElementsOf(expected);
      assertThat(
              site.sql(
                  "SELECT load_id, COUNT(*) FROM " + everLoaded(sender) + " GROUP BY 1 ORDER BY 1"))
          .as("rows of each load")
          .isEqualTo(
              site.sql(
                  "SELECT load_id, SUM(rows_loaded)"
                      + ledger
                      + " AND outcome = 'loaded' GROUP BY 1 ORDER BY 1"));
    } else {
      // Later loads hide a wrong order in the table, but not here.
      assertThat(found).as("ledger of " + sender.feed).containsExactlyElementsOf(expected);
    }
  }

  private static boolean isHalfWritten(Path file) {
    return file.toString().endsWith(".tmp");
  }

  /** A file may move while it is looked at. */
  private static void eventually(Runnable check) {
    Campaign.patiently()
        .pollInterval(Duration.ofMillis(300))
        .ignoreExceptionsMatching(failure -> failure.getCause() instanceof NoSuchFileException)
        .untilAsserted(check::run);
  }

  static List<Path> filesIn(Path folder) {
    return !Files.exists(folder)
        ? List.of()
        : Unchecked.get(() -> {
          try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(Files::isRegularFile).toList();
          }
        });
  }
}
