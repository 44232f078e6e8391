package io.sluice.packaging;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs bin/sluice in a package's layout, on a Java that only prints what it is given. */
class LauncherTest {
  private static final String JAVA =
      """
      #!/bin/sh
      build='OpenJDK 64-Bit Server VM (VERSION) for linux-amd64 JRE (VERSION), built on Jan 1 2026'
      for word; do
        case $word in
          -Xinternalversion) echo "$build"; exit ;;
          -XX:AOTCacheOutput=*) echo VERSION >"${word#*=}"; echo VERSION >>"$JAVA_HOME/trained"; exit ;;
          -XX:AOTCache=*) echo "archive of $(cat "${word#*=}")" ;;
          *) echo "$word" ;;
        esac
      done
      """;

  @TempDir Path folder;
  private Path home;
  private Path jar;
  private final Map<String, String> environment = new HashMap<>();

  @BeforeEach
  void unpack() throws IOException {
    home = folder.toRealPath().resolve("my sluice");
    Files.copy(
        Path.of("bin/sluice"),
        Files.createDirectories(home.resolve("bin")).resolve("sluice"),
        StandardCopyOption.COPY_ATTRIBUTES);
    jar = Files.createFile(Files.createDirectories(home.resolve("lib")).resolve("sluice.jar"));
    Files.createSymbolicLink(folder.resolve("link"), Path.of("my sluice/bin/sluice"));
    environment.put("PATH", System.getenv("PATH"));
    environment.put("HOME", folder.toString());
    environment.put("JAVA_HOME", folder.resolve("java").toString());
    installJava("25.0.1");
  }

  @Test
  void findsItsHomeThroughALinkAndPassesArgumentsAsTheyAre() throws Exception {
    assertThat(launch(0, "load", "a b.csv", "*", ""))
        .contains("-Dsluice.home=" + home)
        .endsWith("io.sluice.cli.Sluice", "load", "a b.csv", "*", "");
  }

  @Test
  void theArchiveIsMadeOnceForEachJavaAndNoOldOneStays() throws Exception {
    launch(0, "check");
    assertThat(launch(0, "check")).contains("archive of 25.0.1");
    installJava("25.0.2");
    assertThat(launch(0, "check")).contains("archive of 25.0.2");

    assertThat(trainings()).containsExactly("25.0.1", "25.0.2");
    try (Stream<Path> kept = Files.walk(folder.resolve(".cache"))) {
      assertThat(kept.filter(Files::isRegularFile)).hasSize(1);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {-60, 60})
  void anotherJarGetsAnotherArchiveEvenIfItIsOlder(int seconds) throws Exception {
    launch(0, "check");
    Files.setLastModifiedTime(jar, FileTime.from(Instant.now().plusSeconds(seconds)));
    launch(0, "check");
    launch(0, "check");
    assertThat(trainings()).hasSize(2);
  }

  @Test
  void runsWithNowhereToKeepAnArchive() throws Exception {
    environment.remove("HOME");
    assertThat(launch(0, "prepare"))
        .endsWith("prepare")
        .noneMatch(line -> line.matches("archive of.*|mkdir.*"));
  }

  @Test
  void theServiceGetsNeitherOlderLibraryCodeNorItsArchive() throws Exception {
    assertThat(launch(0, "prepare")).contains("-Djdk.util.jar.version=21", "archive of 25.0.1");
    assertThat(launch(0, "run")).noneMatch(line -> line.matches("archive of.*|-Djdk.util.jar.*"));
  }

  @Test
  void javaIsToldNotToWarnOfNativeCode() throws Exception {
    assertThat(launch(0))
        .contains("--sun-misc-unsafe-memory-access=allow", "--enable-native-access=ALL-UNNAMED");
  }

  @Test
  void aCollectorOfTheUsersReplacesTheDefault() throws Exception {
    assertThat(launch(0, "check")).contains("-XX:+UseSerialGC");
    environment.put("JAVA_OPTS", "-Xmx1g -XX:+UseG1GC");
    assertThat(launch(0, "check"))
        .contains("-Xmx1g", "-XX:+UseG1GC")
        .doesNotContain("-XX:+UseSerialGC");
  }

  @ParameterizedTest
  @ValueSource(strings = {"1.8.0_402-b06", "17.0.15+6", "24.0.2+12"})
  void anOldJavaIsRefusedInOneLine(String version) throws Exception {
    installJava(version);
    assertThat(launch(2)).singleElement().asString().contains("needs Java 25 or later", version);
  }

  @Test
  void aMissingJavaIsRefusedInOneLine() throws Exception {
    Files.delete(folder.resolve("java/bin/java"));
    assertThat(launch(2)).singleElement().asString().contains("does not run", "JAVA_HOME");
  }

  private void installJava(String version) throws IOException {
    Path java = Files.createDirectories(folder.resolve("java/bin")).resolve("java");
    Files.writeString(java, JAVA.replace("VERSION", version));
    Files.setPosixFilePermissions(java, PosixFilePermissions.fromString("rwx------"));
  }

  private List<String> trainings() throws IOException {
    return Files.readAllLines(folder.resolve("java/trained"));
  }

  private List<String> launch(int exitCode, String... arguments) throws Exception {
    ProcessBuilder builder =
        new ProcessBuilder(folder.resolve("link").toString()).redirectErrorStream(true);
    builder.command().addAll(List.of(arguments));
    builder.environment().clear();
    builder.environment().putAll(environment);
    Process process = builder.start();
    List<String> lines = process.inputReader(UTF_8).lines().toList();
    assertThat(process.waitFor()).as("exit code after %s", lines).isEqualTo(exitCode);
    return lines;
  }
}
