package io.sluice.faults;

import java.util.Collections;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * The profile {@code faults}. Each round has a seed and an audit of its own, so it can be run
 * alone.
 */
class LongRun {
  private static final int EACH_KILL = 5;
  private static final int EACH_OTHER = 4;

  @TestFactory
  Stream<DynamicTest> noRowIsLostOrDoubled() {
    List<String> java = Jvm.withArchivedClasses();
    List<Disruption> script =
        Stream.of(Disruption.values())
            .flatMap(fault ->
                Collections.nCopies(
                    Disruption.KILLS.contains(fault) ? EACH_KILL : EACH_OTHER, fault)
                    .stream())
            .toList();
    return LongStream.iterate(Long.getLong("faults.seed", 1), seed -> seed + 1)
        .limit(Long.getLong("faults.rounds", 10))
        .mapToObj(seed ->
            DynamicTest.dynamicTest(
                "seed " + seed,
                () -> System.out.println(Campaign.run("long", seed, java, script))));
  }
}
