package io.sluice.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.sluice.model.Mode;
import io.sluice.sandbox.FaultInjector;
import io.sluice.sandbox.Injected;
import io.sluice.sandbox.Sandboxes;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.awaitility.core.ConditionFactory;

/** Two instances on one site, and the means to strike them while files keep coming. */
final class Campaign implements AutoCloseable {
  private static final Duration FIRST_PAUSE = Duration.ofMillis(250);

  final Site site;
  final List<Instance> instances;
  final FaultInjector faults;
  final Random random;
  final Map<Disruption, Integer> fired = new EnumMap<>(Disruption.class);

  private boolean snapshotSeen;

  Campaign(Site site, long seed, List<String> java, String... names) {
    this.site = site;
    faults = Sandboxes.faults(site.sandbox);
    random = new Random(seed);
    for (String folder : List.of("done", "dead")) {
      // A link can be swapped for a file in one step, whatever the service is doing.
      Path link = site.local(Mode.APPEND).home().resolve(folder);
      Unchecked.run(
          () -> Files.createSymbolicLink(link, Files.createDirectories(Path.of(link + "-folder"))));
    }
    instances = Stream.of(names).map(name -> new Instance(site, name, java)).toList();
  }

  /** Strikes in the seed's order, then holds the site to a fault-free run. Returns the tally. */
  static String run(String label, long seed, List<String> java, List<Disruption> script) {
    try (Site site = new Site(label, seed);
        Campaign campaign = new Campaign(site, seed, java, "a", "b")) {
      List<Disruption> shuffled = new ArrayList<>(script);
      Collections.shuffle(shuffled, campaign.random);
      site.senders.forEach(sender -> sender.send(Sender.Kind.CLEAN));
      shuffled.forEach(campaign::strike);
      campaign.audit(seed);
      return "Seed %d: %d files, fired %s"
          .formatted(
              seed,
              site.senders.stream().mapToInt(sender -> sender.sent.size()).sum(),
              campaign.fired);
    }
  }

  /** The limit only ends a run that is stuck; nothing waits for it to pass. */
  static ConditionFactory patiently() {
    return await()
        .pollInSameThread()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(25))
        .atMost(Duration.ofMinutes(Long.getLong("faults.patience", 3)));
  }

  /** Returns only once the fault has fired. */
  void strike(Disruption disruption) {
    Unchecked.run(() ->
        Files.writeString(
            site.folder.resolve("faults.log"),
            Instant.now() + " " + disruption + "\n",
            StandardOpenOption.CREATE,
            StandardOpenOption.APPEND));
    any(site.senders).send();
    try {
      disruption.strike(this);
    } catch (RuntimeException | AssertionError e) {
      throw new AssertionError(disruption + " failed; the logs are in " + site.folder, e);
    }
    faults.clear();
    fired.merge(disruption, 1, Integer::sum);
    readSnapshot();
  }

  void audit(long seed) {
    Audit audit = new Audit(site);
    try (Site calm = new Site(site.name + "_calm", seed)) {
      Audit.replay(site, calm);
      audit.awaitSettled();
      audit.awaitSwept(instances);
      instances.forEach(Instance::kill);
      audit.check(calm);
    }
    instances.forEach(
        instance -> assertThat(instance.log()).noneMatch(line -> line.contains("Please report")));
  }

  <T> T any(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  void until(BooleanSupplier done) {
    until(done, () -> any(site.senders).send());
  }

  /** Sends files meanwhile, ever more slowly, so that a busy machine is not buried in them. */
  void until(BooleanSupplier done, Runnable send) {
    long start = System.nanoTime();
    AtomicLong sends = new AtomicLong();
    patiently()
        .until(() -> {
          if (done.getAsBoolean()) {
            return true;
          }
          if (System.nanoTime() - start >= FIRST_PAUSE.toNanos() * sends.get() * sends.get()) {
            sends.incrementAndGet();
            send.run();
            instances.forEach(Instance::assertRuns);
          }
          return false;
        });
  }

  void untilFired(Injected fault, int times, Sender sender) {
    fault.times(times);
    until(() -> fault.fired() == times, sender::send);
  }

  void untilFired(Injected fault) {
    untilFired(fault, 1, site.local(any(List.of(Mode.values()))));
  }

  /**
   * Keeps a fault up until it is logged. A feed tells only of its first trouble, so it may take
   * turns.
   */
  void untilLogged(String evidence, Runnable set, Runnable lift, Sender.Kind kind) {
    Sender sender = site.local(Mode.APPEND);
    BooleanSupplier troubled =
        () -> instances.stream().anyMatch(instance -> instance.troubled(sender.feed));
    BooleanSupplier logged;
    do {
      until(() -> !troubled.getAsBoolean());
      logged = logs(evidence);
      set.run();
      until(troubled, () -> sender.send(kind));
      lift.run();
    } while (!logged.getAsBoolean());
  }

  BooleanSupplier logs(String text) {
    List<BooleanSupplier> each = instances.stream().map(instance -> instance.logs(text)).toList();
    return () -> each.stream().anyMatch(BooleanSupplier::getAsBoolean);
  }

  /** Acts while the feed's next COPY is held back, and returns the instance that sent it. */
  Instance beforeCopy(Sender sender, Consumer<Instance> action) {
    CompletableFuture<Instance> struck = new CompletableFuture<>();
    faults
        .warehouse()
        .rewrite(
            "^COPY.*/" + sender.feed + "/",
            copy -> {
              act(struck, senderOf(copy), action);
              return copy;
            });
    until(struck::isDone, sender::send);
    return struck.join();
  }

  /** Acts when the COMMIT of a load has reached the server, which then carries it out. */
  Instance atCommit(Consumer<Instance> action) {
    CompletableFuture<Instance> struck = new CompletableFuture<>();
    AtomicBoolean first = new AtomicBoolean(true);
    // The sandbox serves each session on one thread.
    Map<Thread, Instance> copying = new ConcurrentHashMap<>();
    faults
        .warehouse()
        .rewrite(
            "^(COPY|COMMIT|ROLLBACK)",
            sql -> {
              Instance loading = copying.remove(Thread.currentThread());
              if (sql.startsWith("COPY")) {
                copying.put(Thread.currentThread(), senderOf(sql));
              } else if (sql.startsWith("COMMIT") && loading != null && first.getAndSet(false)) {
                act(struck, loading, action);
              }
              return sql;
            })
        .always();
    until(struck::isDone);
    return struck.join();
  }

  void sleepUpTo(int millis) {
    Unchecked.run(() -> Thread.sleep(random.nextInt(millis)));
  }

  @Override
  public void close() {
    instances.forEach(Instance::close);
  }

  private static void act(
      CompletableFuture<Instance> struck, Instance instance, Consumer<Instance> action) {
    try {
      action.accept(instance);
      struck.complete(instance);
    } catch (RuntimeException | AssertionError e) {
      struck.completeExceptionally(e);
    }
  }

  private Instance senderOf(String copy) {
    return instances.stream()
        .filter(instance -> copy.contains(site.staging(instance.name) + "/"))
        .findFirst()
        .orElseThrow();
  }

  /** A reader in the thick of it sees one whole snapshot. */
  private void readSnapshot() {
    Sender snapshots = site.local(Mode.OVERWRITE);
    snapshotSeen = snapshotSeen || site.has(snapshots.feed);
    if (snapshotSeen) {
      assertThat(site.sql("SELECT COUNT(*), COUNT(DISTINCT file) FROM " + snapshots.table))
          .containsExactly(Sender.ROWS + "|1");
    }
  }
}
