package io.sluice.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.cli.Sluice;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/** Command lines that start Sluice in a small JVM, and the tools that act on one. */
final class Jvm {
  private static final String CLASS_PATH = System.getProperty("java.class.path");

  private Jvm() {}

  static List<String> running(Class<?> main) {
    return command(CLASS_PATH, main);
  }

  /** For runs with hundreds of starts: a first, fault-free one fills an archive of classes. */
  static List<String> withArchivedClasses() {
    try (Site site = new Site("training", 0)) {
      Path folder =
          Unchecked.get(() -> Files.createTempDirectory(site.folder.getParent(), "classes"));
      String jars = jarsOnly(folder.resolve("sluice.jar"));
      Path archive = folder.resolve("classes.jsa");
      try (Instance instance =
          new Instance(
              site, "a", command(jars, Sluice.class, "-XX:ArchiveClassesAtExit=" + archive))) {
        for (Sender sender : site.senders) {
          sender.send(Sender.Kind.CLEAN);
          sender.send(Sender.Kind.BAD);
        }
        new Audit(site).awaitSettled();
        instance.signal("TERM");
        Campaign.patiently().until(() -> !instance.alive());
      }
      return command(jars, Sluice.class, "-XX:SharedArchiveFile=" + archive);
    }
  }

  static String jdkTool(String name) {
    return Path.of(System.getProperty("java.home"), "bin", name).toString();
  }

  /** Runs a command that must succeed, and returns what it printed. */
  static String tool(String... command) {
    return Unchecked.get(() -> {
      Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
      String output = new String(process.getInputStream().readAllBytes(), UTF_8);
      assertThat(process.waitFor()).as("%s: %s", List.of(command), output).isZero();
      return output;
    });
  }

  /** An archive takes no class from a folder. */
  private static String jarsOnly(Path jar) {
    String classes =
        Unchecked.get(() ->
            Path.of(Sluice.class.getProtectionDomain().getCodeSource().getLocation().toURI())
                .toString());
    assertThat(
            ToolProvider.findFirst("jar")
                .orElseThrow()
                .run(System.out, System.err, "cf", jar.toString(), "-C", classes, "."))
        .isZero();
    return Stream.concat(
            Stream.of(jar.toString()),
            Stream.of(CLASS_PATH.split(File.pathSeparator)).filter(entry -> entry.endsWith(".jar")))
        .collect(joining(File.pathSeparator));
  }

  private static List<String> command(String classPath, Class<?> main, String... options) {
    return Stream.of(
            List.of(
                jdkTool("java"),
                "-Xms96m",
                "-Xmx256m",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-XX:-UsePerfData",
                "-Xlog:disable"),
            List.of(options),
            List.of("-cp", classPath, main.getName()))
        .flatMap(List::stream)
        .toList();
  }
}
