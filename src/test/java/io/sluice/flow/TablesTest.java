package io.sluice.flow;

import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.model.Verdict;
import io.sluice.schema.Table;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TablesTest {
  @Test
  void aColumnThatTheFileLacksGetsItsDefault() {
    TestFeed feed =
        Rig.feed("").withTable("n BIGINT IDENTITY(1,1), a INT NOT NULL, b INT, c INT DEFAULT 7");

    feed.deliver("1.csv", "a,b\n1,2").deliver("2.csv", "a,b,c\n3,4,\n").load();

    assertThat(feed.sql("SELECT a, b, c FROM $T ORDER BY a")).containsExactly("1|2|7", "3|4|NULL");
  }

  @Test
  void aTableThatSluiceCreatedGrowsColumnsAndWidth() {
    TestFeed feed = Rig.feed("create: { distStyle: key, distKey: id, sortKey: [id] }");
    feed.load("1.csv", "id,note\n1,short\n");

    feed.load("2.csv", "id,note,extra\n2," + "x".repeat(5000) + ",2024-01-31\n");

    assertThat(feed.sql("SELECT id, LENGTH(note), extra FROM $T ORDER BY id"))
        .containsExactly("1|5|NULL", "2|5000|2024-01-31");
  }

  @Test
  void anothersTableIsNotAlteredButTheStatementIsGiven() {
    TestFeed feed = Rig.feed("").withTable("id INT");

    Outcome outcome = feed.load("1.csv", "id,extra\n1,x\n");

    assertThat(outcome.reason()).contains("ADD COLUMN");
    assertThat(feed.describe().columns()).hasSize(1);
  }

  @Test
  void aRefusedFileChangesNoTable() {
    TestFeed feed = Rig.feed("");
    feed.load("1.csv", "id\n1\n");
    Table before = feed.describe();

    assertThat(feed.load("2.csv", "id,extra\nnot a number,x\n").verdict()).isEqualTo(Verdict.DEAD);

    assertThat(feed.describe()).isEqualTo(before);
  }

  @Test
  void everyInferredTypeTakesTheNextFileWithNoChange() {
    TestFeed feed = Rig.feed("");
    String line =
        "{\"i\":1,\"d\":1.50,\"f\":1e300,\"b\":true,\"day\":\"2024-01-31\",\"t\":\"12:30:00\",\"ts\":\"2024-01-31 12:30:00\",\"tz\":\"2024-01-31T12:30:00+01:00\",\"s\":\"\",\"j\":{\"a\":[1]}}\n";
    feed.load("1.jsonl", line);
    Table before = feed.describe();

    feed.load("2.jsonl", line);

    assertThat(before.columns())
        .extracting(column -> column.type().sql().replaceAll("\\(.*", ""))
        .containsExactly(
            "BIGINT",
            "DECIMAL",
            "DOUBLE PRECISION",
            "BOOLEAN",
            "DATE",
            "TIME",
            "TIMESTAMP",
            "TIMESTAMPTZ",
            "VARCHAR",
            "SUPER");
    assertThat(feed.describe()).isEqualTo(before);
    assertThat(feed.sql("SELECT COUNT(*) FROM $T WHERE s = '' AND tz = '2024-01-31 11:30:00+00'"))
        .containsExactly("2");
  }

  @Test
  void usersStatementsShareTheTransaction() {
    TestFeed feed =
        Rig.feed(
                "lock: true, sql: { before: 'INSERT INTO $T VALUES (100)', after: ['UPDATE $T SET n = n + 1; INSERT INTO $T_log SELECT SUM(n) FROM $T'], afterCommit: 'ANALYZE $T' }")
            .withTable("n INT");

    feed.deliver("1.csv", "n\n1\n").drain();
    assertThat(feed.feed().state().condition()).isEqualTo(FeedState.Condition.BLOCKED);
    assertThat(feed.rows()).isEmpty();

    feed.sql("CREATE TABLE $T_log (total INT)");
    assertThat(feed.drain())
        .singleElement()
        .satisfies(load -> assertThat(load.summary().notes()).isEmpty());
    assertThat(feed.sql("SELECT * FROM $T_log")).containsExactly("103");
  }

  @Test
  void tablesWhoseLongNamesDifferInTheLastByteLoadSideBySide() {
    Rig rig = Rig.on(io.sluice.sandbox.Sandbox.Kind.PROVISIONED);
    List<TestFeed> feeds =
        Stream.of("a", "b")
            .map(last ->
                rig.newFeed(
                        "long-" + last, "flow." + "t".repeat(126) + last, "mode: upsert, keys: id")
                    .deliver("1.csv", "id,v\n1," + last + "\n"))
            .toList();

    feeds.parallelStream().forEach(TestFeed::load);

    assertThat(feeds).extracting(TestFeed::rows).containsExactly(List.of("1|a"), List.of("1|b"));
  }
}
