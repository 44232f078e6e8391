package io.sluice.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.sluice.format.FormatSettings;
import io.sluice.model.Delivery;
import io.sluice.model.Report;
import io.sluice.model.S3Url;
import io.sluice.model.SluiceException;
import io.sluice.model.SourceFile;
import io.sluice.model.TableName;
import io.sluice.sandbox.Sandboxes;
import io.sluice.settings.Section;
import io.sluice.settings.Value;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.support.PluginHelper;
import org.apache.camel.support.ResourceHelper;
import org.apache.camel.support.ScheduledPollConsumer;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** Sources on real Camel contexts with routes/watch.yaml, and what their tests have in common. */
abstract class Bench {
  static final String FEED = "orders";
  static final TableName TABLE = TableName.parse("orders");

  static final FormatSettings FORMAT =
      Section.read(Value.Mapping.empty("test"), FormatSettings::read);

  @TempDir Path temp;
  final String unique = "t" + UUID.randomUUID();
  private final Deque<AutoCloseable> running = new ArrayDeque<>();

  /** The settings that every source of the test starts from, as key=value. */
  abstract List<String> baseSettings();

  @AfterEach
  void stopAll() throws Exception {
    while (!running.isEmpty()) {
      running.pop().close();
    }
  }

  static SourceSettings settings(Path base, List<String> pairs) {
    Value.Mapping all = Value.Mapping.empty("test");
    for (String pair : pairs) {
      List<String> keys = List.of(pair.substring(0, pair.indexOf('=')).split("\\."));
      Value value = new Value.Scalar("test", pair.substring(pair.indexOf('=') + 1));
      for (int i = keys.size() - 1; i >= 0; i--) {
        value = new Value.Mapping("test", Map.of(keys.get(i), value));
      }
      all = all.overlaid((Value.Mapping) value);
    }
    return Section.read(all, feed -> SourceSettings.read(feed, base));
  }

  SourceSettings settings(String... pairs) {
    return settings(
        temp,
        Stream.of(List.of("ready.settle=0s", "ready.poll=10ms"), baseSettings(), List.of(pairs))
            .flatMap(List::stream)
            .toList());
  }

  Source.Surroundings surroundings(CamelContext camel) {
    return new Source.Surroundings(
        camel,
        () -> Sandboxes.provisioned().s3Client(),
        new S3Url("unused", ""),
        temp.resolve("scratch"));
  }

  /** A source with no watch route, as the command line has it. */
  Source unwatched(String... pairs) {
    return open(new DefaultCamelContext(), pairs);
  }

  Source watched(String... pairs) throws Exception {
    CamelContext camel = camel();
    Source source = open(camel, pairs);
    source.watch();
    running.push(() -> stop(camel));
    camel.start();
    return source;
  }

  /** Camel looks for polls under way only once a second, so end them first. */
  private static void stop(CamelContext camel) {
    ScheduledPollConsumer consumer =
        (ScheduledPollConsumer) camel.getRoutes().getFirst().getConsumer();
    consumer.suspend();
    soon().until(() -> !consumer.isPolling());
    camel.stop();
  }

  CamelContext camel() throws Exception {
    DefaultCamelContext camel = new DefaultCamelContext(false);
    camel.disableJMX();
    camel.setStartupSummaryLevel(org.apache.camel.StartupSummaryLevel.Off);
    camel.build();
    PluginHelper.getRoutesLoader(camel)
        .loadRoutes(ResourceHelper.resolveResource(camel, "file:routes/watch.yaml"));
    return camel;
  }

  Source open(CamelContext camel, String... pairs) {
    Source source = Source.open(FEED, settings(pairs), surroundings(camel));
    running.push(source);
    return source;
  }

  static ConditionFactory soon() {
    return await()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(10))
        .atMost(Duration.ofSeconds(30));
  }

  /** Waits until exactly so many deliveries wait and no file is settling. */
  static List<Delivery> awaitWaiting(Source source, int count) {
    List<Delivery> waiting = new ArrayList<>();
    soon()
        .untilAsserted(() -> {
          assertThat(source.trouble()).isEmpty();
          assertThat(source.quiet()).isTrue();
          Backlog backlog = source.waiting(10_000);
          assertThat(backlog.oldest()).hasSize(count);
          assertThat(backlog.deliveries()).isEqualTo(count);
          waiting.addAll(backlog.oldest());
        });
    return waiting;
  }

  static Delivery awaitOne(Source source) {
    return awaitWaiting(source, 1).getFirst();
  }

  static List<String> names(List<Delivery> deliveries) {
    return deliveries.stream().map(Delivery::name).toList();
  }

  static String text(Delivery delivery) throws IOException {
    StringBuilder text = new StringBuilder();
    for (SourceFile file : delivery.files()) {
      text.append(text(file.open()));
    }
    return text.toString();
  }

  static String text(InputStream in) throws IOException {
    try (in) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  static InputStream stream(String text) {
    return new ByteArrayInputStream(text.getBytes(UTF_8));
  }

  static Path write(Path file, String text, OpenOption... options) throws IOException {
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text, options);
  }

  /** Files for a report, as name, content, name, content. */
  Map<String, Path> report(String... rejected) throws IOException {
    Path folder = Files.createTempDirectory(temp, "report");
    Map<String, Path> files = new HashMap<>();
    files.put(Report.JSON_FILE, write(folder.resolve("json"), "{}"));
    files.put(Report.TEXT_FILE, write(folder.resolve("text"), "why"));
    for (int i = 0; i < rejected.length; i += 2) {
      files.put(rejected[i], write(folder.resolve("rows" + i), rejected[i + 1]));
    }
    return files;
  }

  void refuse(Source source, Delivery delivery) throws IOException {
    source.storeReport(delivery, report());
    source.bury(delivery);
  }

  static void assertFails(
      SluiceException.Kind kind,
      String words,
      org.assertj.core.api.ThrowableAssert.ThrowingCallable call) {
    assertThatThrownBy(call)
        .isInstanceOfSatisfying(
            SluiceException.class, e -> assertThat(e.kind()).as(e.getMessage()).isEqualTo(kind))
        .hasMessageContaining(words);
  }

  static void awaitTrouble(Source source, SluiceException.Kind kind, String words) {
    soon().until(() -> source.trouble().isPresent());
    assertFails(
        kind,
        words,
        () -> {
          throw source.trouble().orElseThrow();
        });
    assertThat(source.quiet()).isFalse();
  }
}
