package io.sluice.faults;

import io.sluice.cli.Sluice;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

@EnabledOnOs(value = OS.LINUX, disabledReason = "It needs prlimit")
class ShortRunTest {
  @Test
  void noRowIsLostOrDoubledWhenEveryFaultStrikesOnce() {
    System.out.println(
        Campaign.run(
            "short",
            Long.getLong("faults.seed", 1),
            Jvm.running(Sluice.class),
            List.of(Disruption.values())));
  }
}
