package io.sluice.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.cli.Sluice;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The profile {@code soak}: one instance under a light load, with a fault now and then. */
class Soak {
  private static final Duration BETWEEN_FILES = Duration.ofSeconds(2);
  private static final int FILES_A_SAMPLE = 10;

  private record Sample(long heapKilobytes, long threads, long handles, long connections) {}

  @Test
  void heapThreadsHandlesAndConnectionsStayFlat() throws Exception {
    long seed = Long.getLong("faults.seed", 1);
    List<Disruption> survivable =
        Stream.of(Disruption.values())
            .filter(fault -> !Disruption.SIGNALS.contains(fault))
            .toList();
    List<Sample> samples = new ArrayList<>();
    try (Site site = new Site("soak", seed);
        Campaign campaign = new Campaign(site, seed, Jvm.running(Sluice.class), "a")) {
      Instance instance = campaign.instances.getFirst();
      campaign.until(instance::ready);
      Instant end = Instant.now().plus(Duration.ofMinutes(Long.getLong("faults.minutes", 30)));
      while (Instant.now().isBefore(end)) {
        campaign.strike(survivable.get(samples.size() % survivable.size()));
        for (int file = 0; file < FILES_A_SAMPLE; file++) {
          campaign.any(site.senders).send();
          Thread.sleep(BETWEEN_FILES.toMillis());
        }
        samples.add(sample(instance.pid()));
        System.out.println(Instant.now() + " " + samples.getLast());
      }
      campaign.audit(seed);
      System.out.printf(
          "%d files, %d faults%n",
          site.senders.stream().mapToInt(sender -> sender.sent.size()).sum(), samples.size());
    }
    assertFlat("heap in KB", samples, Sample::heapKilobytes, 1024);
    assertFlat("threads", samples, Sample::threads, 3);
    assertFlat("file handles", samples, Sample::handles, 3);
    assertFlat("connections", samples, Sample::connections, 3);
  }

  /**
   * The first third fills pools and loads classes; the last may exceed the second only by noise.
   */
  private static void assertFlat(
      String what, List<Sample> samples, ToLongFunction<Sample> measure, long noise) {
    int third = samples.size() / 3;
    long[] medians =
        IntStream.range(0, 3)
            .mapToLong(part ->
                samples.stream()
                    .skip((long) part * third)
                    .limit(third)
                    .mapToLong(measure)
                    .sorted()
                    .toArray()[third / 2])
            .toArray();
    System.out.println("Median " + what + " in each third: " + Arrays.toString(medians));
    assertThat(medians[2]).as(what).isLessThanOrEqualTo(medians[1] + noise);
  }

  private static Sample sample(long pid) {
    // The histogram follows a full collection, and its last number is the live bytes.
    String histogram =
        Jvm.tool(Jvm.jdkTool("jcmd"), String.valueOf(pid), "GC.class_histogram").strip();
    File[] handles = new File("/proc/" + pid + "/fd").listFiles();
    return new Sample(
        Long.parseLong(histogram.substring(histogram.lastIndexOf(' ') + 1)) / 1024,
        new File("/proc/" + pid + "/task").list().length,
        handles.length,
        Stream.of(handles).filter(Soak::isSocket).count());
  }

  private static boolean isSocket(File handle) {
    try {
      return Files.readSymbolicLink(handle.toPath()).toString().startsWith("socket:");
    } catch (IOException closedMeanwhile) {
      return false;
    }
  }
}
