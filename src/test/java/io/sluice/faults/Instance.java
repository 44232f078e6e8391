package io.sluice.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The real service as a process of its own, which a test may signal, limit and start again. */
final class Instance implements AutoCloseable {
  private static final Pattern EVENT = Pattern.compile(" (\\w+) (blocked|outage|recovered): ");

  final String name;
  final Path work;

  private final Path logFile;
  private final ProcessBuilder launcher;
  private final List<String> log = Collections.synchronizedList(new ArrayList<>());
  private final Set<String> troubled = ConcurrentHashMap.newKeySet();
  private final Thread killAtExit = new Thread(() -> this.process.destroyForcibly());
  private volatile Process process;
  private volatile boolean ready;
  private Thread reader;

  Instance(Site site, String name, List<String> java) {
    this(site, name, java, site.config(name), Map.of());
  }

  Instance(
      Site site, String name, List<String> java, Path config, Map<String, String> environment) {
    this.name = name;
    work = site.work(name);
    logFile = site.folder.resolve(name + ".log");
    List<String> command = new ArrayList<>(java);
    command.addAll(List.of("run", "--config", config.toString()));
    launcher = new ProcessBuilder(command).redirectErrorStream(true);
    launcher.environment().put("AWS_EC2_METADATA_DISABLED", "true");
    launcher.environment().remove("SLUICE_LOG_LEVEL");
    launcher.environment().putAll(environment);
    start();
    Runtime.getRuntime().addShutdownHook(killAtExit);
  }

  synchronized void start() {
    ready = false;
    troubled.clear();
    Process started = Unchecked.get(launcher::start);
    process = started;
    // Through a pipe, so that a limit on the size of files spares the log.
    reader = new Thread(() -> Unchecked.run(() -> follow(started)), "log of " + name);
    reader.setDaemon(true);
    reader.start();
  }

  synchronized void kill() {
    process.toHandle().destroyForcibly();
    awaitExit();
  }

  synchronized void restart() {
    kill();
    start();
  }

  synchronized void awaitExit() {
    assertThat(Unchecked.get(() -> process.waitFor(2, TimeUnit.MINUTES)))
        .as("%s has ended", name)
        .isTrue();
    Unchecked.run(reader::join);
  }

  void signal(String signal) {
    Jvm.tool("sh", "-c", "kill -" + signal + " " + pid());
  }

  /** Sets only the soft limit, which any user may raise again. */
  void limitFilesTo(String bytes) {
    Jvm.tool("prlimit", "--pid", String.valueOf(pid()), "--fsize=" + bytes + ":");
  }

  void closeInput() {
    Unchecked.run(process.getOutputStream()::close);
  }

  long pid() {
    return process.pid();
  }

  synchronized boolean alive() {
    return process.isAlive();
  }

  void assertRuns() {
    assertThat(alive()).as("the process that writes %s runs", logFile).isTrue();
  }

  boolean ready() {
    return ready;
  }

  /** Whether the feed's last word was of an outage or a block. */
  boolean troubled(String feed) {
    return troubled.contains(feed);
  }

  /** Of every start so far. */
  List<String> log() {
    return List.copyOf(log);
  }

  /** Tells whether the text has been logged since this call. */
  BooleanSupplier logs(String text) {
    int from = log.size();
    return () -> {
      assertRuns();
      return IntStream.range(from, log.size()).anyMatch(line -> log.get(line).contains(text));
    };
  }

  @Override
  public void close() {
    kill();
    Runtime.getRuntime().removeShutdownHook(killAtExit);
  }

  private void follow(Process followed) throws IOException {
    try (BufferedReader lines = followed.inputReader(UTF_8);
        Writer kept =
            Files.newBufferedWriter(
                logFile, StandardOpenOption.CREATE, StandardOpenOption.APPEND)) {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        log.add(line);
        kept.write(line + "\n");
        if (!lines.ready()) {
          kept.flush();
        }
        ready |= line.contains("Sluice is ready");
        Matcher event = EVENT.matcher(line);
        if (event.find()) {
          if (event.group(2).equals("recovered")) {
            troubled.remove(event.group(1));
          } else {
            troubled.add(event.group(1));
          }
        }
      }
    }
  }
}
