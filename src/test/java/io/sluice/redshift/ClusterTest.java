package io.sluice.redshift;

import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.flow.LoadSummary;
import io.sluice.flow.Rig;
import io.sluice.flow.TestFeed;
import org.junit.jupiter.api.Test;

/** What a load learns from the system views, whatever the number of slices. */
class ClusterTest {
  @Test
  void theViewsShowThatCopyReadEveryPart() {
    TestFeed feed = Rig.feed("").deliver("a.csv", "n\n1\n");

    LoadSummary load = feed.drain().getFirst().summary();

    assertThat(load.parts()).isPositive();
    assertThat(load.partsRead()).hasValue(load.parts());
  }
}
