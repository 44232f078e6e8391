package io.sluice.flow;

import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.model.Verdict;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OverwriteTest {
  private static TestFeed overwrite(String more) {
    return Rig.feed("mode: overwrite, snapshot: file, " + more);
  }

  @Test
  void eachFileIsASnapshotAndViewsSurvive() {
    TestFeed feed =
        overwrite("").withTable("n BIGINT IDENTITY(1,1), a INT NOT NULL, b INT DEFAULT 7");
    feed.sql("CREATE VIEW $T_view AS SELECT a, b FROM $T");

    List<LoadResult> loads = feed.deliver("1.csv", "a\n1\n2\n").deliver("2.csv", "a\n3\n").drain();

    assertThat(loads).hasSize(2);
    assertThat(feed.sql("SELECT * FROM $T_view")).containsExactly("3|7");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a\n", "a\n9\n", "a,b\n9,9\n"})
  void aSnapshotThatShrinksTheTableByMoreThanHalfIsRefused(String small) {
    TestFeed feed = overwrite("");
    feed.load("1.csv", "a\n1\n2\n3\n");

    Outcome outcome = feed.load("2.csv", small);

    assertThat(outcome.verdict()).isEqualTo(Verdict.DEAD);
    assertThat(outcome.reason()).contains("would replace 3", "overwrite.allowShrink");
    assertThat(feed.rows()).containsExactly("1", "2", "3");
  }

  @Test
  void anEmptySnapshotEmptiesTheTableWhenAllowed() {
    TestFeed feed = overwrite("overwrite: { allowShrink: true }");
    feed.load("1.csv", "a\n1\n");

    feed.load("2.csv", "a\n");

    assertThat(feed.rows()).isEmpty();
  }

  @Test
  void aRefusedSnapshotLeavesTheTableAlone() {
    TestFeed feed = overwrite("overwrite: { allowShrink: true }").withTable("a INT");
    feed.load("1.csv", "a\n1\n");

    feed.load("2.csv", "a\nx\n");

    assertThat(feed.rows()).containsExactly("1");
  }

  @Test
  void replaceWhereReplacesOnlyThePartitionsDelivered() {
    TestFeed feed = overwrite("replaceWhere: [day]");
    feed.load("1.csv", "day,n\n2024-01-01,1\n2024-01-01,2\n2024-01-02,3\n");

    feed.load("2.csv", "day,n\n2024-01-01,5\n");
    Outcome noPartition = feed.load("3.csv", "day,n\n2024-01-02,6\n,7\n");

    assertThat(noPartition.verdict()).isEqualTo(Verdict.DEAD);

    assertThat(feed.rows()).containsExactly("2024-01-01|5", "2024-01-02|3");
  }
}
