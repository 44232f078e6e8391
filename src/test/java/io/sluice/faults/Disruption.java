package io.sluice.faults;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.model.Mode;
import io.sluice.sandbox.Injected;
import io.sluice.sandbox.SftpFaults;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.springframework.util.FileSystemUtils;

/** The faults, all from outside the product. Each returns only with proof that it has fired. */
enum Disruption {
  /** Whatever the instance is doing, even starting. */
  KILL {
    @Override
    void strike(Campaign on) {
      on.sleepUpTo(500);
      on.any(on.instances).restart();
    }
  },
  KILL_WHILE_LOADING {
    @Override
    void strike(Campaign on) {
      busy(on).restart();
    }
  },
  KILL_AND_WIPE {
    @Override
    void strike(Campaign on) {
      Instance victim = busy(on);
      victim.kill();
      assertThat(Unchecked.get(() -> FileSystemUtils.deleteRecursively(victim.work))).isTrue();
      victim.start();
    }
  },
  KILL_AT_COMMIT {
    @Override
    void strike(Campaign on) {
      on.atCommit(Instance::restart);
    }
  },
  TERM_DURING_COPY {
    @Override
    void strike(Campaign on) {
      Map<Instance, Injected> pauses =
          on.instances.stream()
              .collect(
                  toMap(
                      instance -> instance,
                      instance ->
                          on.faults
                              .warehouse()
                              .pauseDuringCopy(on.site.staging(instance.name) + "/")));
      Supplier<Optional<Instance>> copying =
          () ->
              on.instances.stream()
                  .filter(instance -> pauses.get(instance).fired() > 0)
                  .findFirst();
      on.until(() -> copying.get().isPresent());
      Instance victim = copying.get().orElseThrow();
      victim.signal("TERM");
      on.sleepUpTo(400);
      on.faults.clear();
      victim.awaitExit();
      victim.start();
    }
  },
  /** The other instance must end the paused one's session to get on. */
  PAUSE_WITH_THE_GATE {
    @Override
    void strike(Campaign on) {
      Sender sender = on.any(on.site.senders);
      BooleanSupplier ended = on.logs("Ended session");
      while (!ended.getAsBoolean()) {
        Instance paused = on.beforeCopy(sender, instance -> instance.signal("STOP"));
        on.until(on.logs(sender.feed + " loaded: "), sender::send);
        paused.signal("CONT");
      }
    }
  },
  /** It wakes with a stale listing, a stale batch or half a claim. */
  PAUSE_ANYWHERE {
    @Override
    void strike(Campaign on) {
      on.site.senders.forEach(Sender::send);
      on.sleepUpTo(600);
      Instance paused = on.any(on.instances);
      paused.signal("STOP");
      on.until(on.logs(" loaded: "));
      on.sleepUpTo(500);
      paused.signal("CONT");
    }
  },
  COMMIT_REPLY_LOST {
    @Override
    void strike(Campaign on) {
      on.untilFired(on.faults.warehouse().dropCommitReply("^COPY"));
    }
  },
  CUT_DURING_COPY {
    @Override
    void strike(Campaign on) {
      on.untilFired(on.faults.warehouse().cutDuring("^COPY"));
    }
  },
  CONFLICT_1023 {
    @Override
    void strike(Campaign on) {
      on.untilFired(
          on.faults
              .warehouse()
              .conflict(on.any(List.of("^COPY", "^INSERT INTO \\S*ledger", "^COMMIT"))));
    }
  },
  TOO_FEW_ROWS {
    @Override
    void strike(Campaign on) {
      on.untilFired(on.faults.warehouse().skipManifestEntry("part-"));
    }
  },
  /** Its rows are first put aside, so that the audit can count them with the new table's. */
  TABLE_DROPPED {
    @Override
    void strike(Campaign on) {
      changeTable(
          on,
          "BEGIN; LOCK $T; INSERT INTO %s SELECT %s FROM $T; DROP TABLE $T; COMMIT"
              .formatted(on.site.rescued(), Sender.COLUMNS));
    }
  },
  TABLE_ALTERED {
    @Override
    void strike(Campaign on) {
      changeTable(on, "ALTER TABLE $T ADD COLUMN extra_" + on.fired.getOrDefault(this, 0) + " INT");
    }
  },
  S3_500 {
    @Override
    void strike(Campaign on) {
      failS3(on, request -> on.faults.s3().answer(500, request));
    }
  },
  S3_503 {
    @Override
    void strike(Campaign on) {
      failS3(on, request -> on.faults.s3().answer(503, request));
    }
  },
  S3_RESET {
    @Override
    void strike(Campaign on) {
      failS3(on, on.faults.s3()::reset);
    }
  },
  CREDENTIALS_EXPIRED {
    @Override
    void strike(Campaign on) {
      on.untilLogged(
          "ExpiredToken",
          () -> on.faults.s3().answer(400, "ExpiredToken", "staging").always(),
          on.faults::clear,
          Sender.Kind.CLEAN);
    }
  },
  PART_MISSING {
    @Override
    void strike(Campaign on) {
      on.untilFired(on.faults.s3().loseObject("part-"));
    }
  },
  DELETES_REFUSED {
    @Override
    void strike(Campaign on) {
      on.untilFired(on.faults.s3().refuseDeletes());
    }
  },
  SFTP_DROP_IN_DOWNLOAD {
    @Override
    void strike(Campaign on) {
      on.untilFired(
          on.faults.sftp().dropDuringDownload(".csv"),
          1 + on.random.nextInt(2),
          on.site.at(Sender.Place.SFTP));
    }
  },
  SFTP_DROP_IN_CLAIM {
    @Override
    void strike(Campaign on) {
      dropAtRename(on, ".csv /");
    }
  },
  SFTP_DROP_IN_ARCHIVE {
    @Override
    void strike(Campaign on) {
      dropAtRename(on, "/done/");
    }
  },
  /** A write past a file's first few bytes fails, as it would for want of space. */
  SCRATCH_FULL {
    @Override
    void strike(Campaign on) {
      String room = String.valueOf(on.random.nextInt(100));
      on.untilLogged(
          "File too large",
          () -> on.instances.forEach(instance -> instance.limitFilesTo(room)),
          () -> on.instances.forEach(instance -> instance.limitFilesTo("unlimited")),
          Sender.Kind.CLEAN);
    }
  },
  ARCHIVE_UNWRITABLE {
    @Override
    void strike(Campaign on) {
      obstruct(on, "done", Sender.Kind.CLEAN);
    }
  },
  DEAD_LETTERS_UNWRITABLE {
    @Override
    void strike(Campaign on) {
      obstruct(on, "dead", on.any(List.of(Sender.Kind.BAD, Sender.Kind.PARTIAL)));
    }
  };

  static final Set<Disruption> KILLS =
      Set.of(KILL, KILL_WHILE_LOADING, KILL_AND_WIPE, KILL_AT_COMMIT);
  static final Set<Disruption> SIGNALS = Set.copyOf(EnumSet.range(KILL, PAUSE_ANYWHERE));

  abstract void strike(Campaign on);

  /** An instance at some moment of its work on several feeds. */
  private static Instance busy(Campaign on) {
    Instance instance = on.beforeCopy(on.any(on.site.senders), copying -> {});
    on.site.senders.forEach(Sender::send);
    on.sleepUpTo(600);
    return instance;
  }

  /** Between Sluice's last look at the table and its COPY. */
  private static void changeTable(Campaign on, String sql) {
    Sender sender = on.site.local(Mode.APPEND);
    on.until(() -> on.site.has(sender.feed), sender::send);
    on.beforeCopy(sender, copying -> on.site.sql(sql.replace("$T", sender.table)));
  }

  /** The SDK hides a few failures in a row, and passes more on. */
  private static void failS3(Campaign on, Function<String, Injected> fault) {
    int times = 1 + on.random.nextInt(5);
    if (on.random.nextInt(3) == 0) {
      on.untilFired(
          fault.apply("GET /%s/%s/in/".formatted(on.site.sandbox.bucket(), on.site.name)),
          times,
          on.site.at(Sender.Place.S3));
    } else {
      on.untilFired(
          fault.apply(on.any(List.of("part-", "manifest"))), times, on.site.local(Mode.UPSERT));
    }
  }

  private static void dropAtRename(Campaign on, String path) {
    SftpFaults sftp = on.faults.sftp();
    on.untilFired(
        on.random.nextBoolean() ? sftp.dropBeforeRename(path) : sftp.dropAfterRename(path),
        1,
        on.site.at(Sender.Place.SFTP));
  }

  /** Puts a file in the folder's place, which stops root too. */
  private static void obstruct(Campaign on, String folder, Sender.Kind kind) {
    Path place = on.site.local(Mode.APPEND).home().resolve(folder);
    Path swap = on.site.folder.resolve("swap");
    Consumer<Callable<Path>> put =
        made -> Unchecked.run(() -> Files.move(made.call(), place, StandardCopyOption.ATOMIC_MOVE));
    on.untilLogged(
        place.toString(),
        () -> put.accept(() -> Files.createFile(swap)),
        () -> put.accept(() -> Files.createSymbolicLink(swap, Path.of(place + "-folder"))),
        kind);
  }
}
