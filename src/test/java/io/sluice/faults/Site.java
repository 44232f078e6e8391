package io.sluice.faults;

import static java.util.stream.Collectors.joining;

import io.sluice.config.Config;
import io.sluice.flow.Rig;
import io.sluice.flow.Service;
import io.sluice.model.Mode;
import io.sluice.sandbox.Sandbox;
import io.sluice.sandbox.Sandboxes;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.springframework.util.FileSystemUtils;

/**
 * Five feeds with folders, a schema and a prefix of their own on the shared sandbox. The directory
 * has one in each mode; the seed picks the modes of those on SFTP and in S3.
 */
final class Site implements AutoCloseable {
  final Sandbox sandbox = Sandboxes.provisioned();
  final String name;
  final Path folder;
  final String webPassword = UUID.randomUUID().toString();
  final List<Sender> senders = new ArrayList<>();

  Site(String label, long seed) {
    name = label + "_" + seed;
    folder = Path.of("target", "faults", name).toAbsolutePath();
    Mode[] modes = Mode.values();
    Unchecked.run(() -> {
      FileSystemUtils.deleteRecursively(folder);
      Files.writeString(
          Files.createDirectories(folder).resolve("known_hosts"), sandbox.sftpKnownHostsLine());
    });
    for (Mode mode : modes) {
      senders.add(new Sender(this, Sender.Place.DIRECTORY, mode, seed));
    }
    senders.add(
        new Sender(this, Sender.Place.SFTP, modes[Math.floorMod(seed, modes.length)], seed));
    senders.add(
        new Sender(this, Sender.Place.S3, modes[Math.floorMod(seed + 1, modes.length)], seed));
    sql(
        "CREATE SCHEMA "
            + name
            + "; CREATE TABLE "
            + rescued()
            + " (id INT, file INT, amount DECIMAL(9,2), note VARCHAR(4096), load_id VARCHAR(64))");
  }

  Sender local(Mode mode) {
    return senders.stream().filter(sender -> sender.mode == mode).findFirst().orElseThrow();
  }

  Sender at(Sender.Place place) {
    return senders.stream().filter(sender -> sender.place == place).findFirst().orElseThrow();
  }

  /** Holds the rows that the directory's append table had whenever it was dropped. */
  String rescued() {
    return name + ".rescued";
  }

  /** Each instance stages below its own name, so a COPY shows whose it is. */
  String staging(String instance) {
    return name + "/staging/" + instance;
  }

  Path work(String instance) {
    return folder.resolve("work-" + instance);
  }

  Path config(String instance) {
    return config(instance, UnaryOperator.identity());
  }

  Path config(String instance, UnaryOperator<String> edit) {
    String yaml =
        sandbox
                .configYaml()
                .replace(
                    "warehouse:\n", "warehouse:\n  gateTimeout: 2s\n  ledgerSchema: " + name + "\n")
                .replace("/staging/", "/" + staging(instance) + "/\n  maxAge: 1s")
            + """
            service: { workDirectory: %s, sweepEvery: %s }
            web: { port: 0, password: %s }
            defaults:
              batch: { maxWait: 100ms }
              add: { loadId: load_id }
              column: { id: { type: INT }, file: { type: INT }, amount: { type: 'DECIMAL(9,2)' }, note: { type: VARCHAR(4096) } }
            feeds:
            """
                .formatted(
                    work(instance), System.getProperty("faults.sweepEvery", "2s"), webPassword)
            + senders.stream().map(Sender::settings).collect(joining());
    return Unchecked.get(
        () -> Files.writeString(folder.resolve(instance + ".yaml"), edit.apply(yaml)));
  }

  /** An instance in this JVM, for where none needs a signal. */
  Service serve(Path file, String... feeds) {
    Config config = Config.read(file);
    Service service = Unchecked.get(() -> Service.start(config.setup(), Service.Life.LONG));
    service.run(config.feeds(List.of(feeds)));
    return service;
  }

  List<String> sql(String sql) {
    return Rig.query(sandbox, sql);
  }

  boolean has(String table) {
    return !sql("SELECT 1 FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace WHERE nspname = '%s' AND relname = '%s'"
            .formatted(name, table))
        .isEmpty();
  }

  /** The folder stays, with the logs, for whoever looks into a failure. */
  @Override
  public void close() {
    Sandboxes.faults(sandbox).clear();
  }
}
