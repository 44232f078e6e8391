package io.sluice.flow;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DeadLetterTest {
  @Test
  void aFixedDeadLetterReplaysOnceAsItsNextAttempt() throws IOException {
    TestFeed feed = Rig.feed("").withTable("n INT");
    feed.load("a.csv", "n\nx\n");
    Files.writeString(feed.deadFile(), "n\n1\n");

    assertThat(feed.replay(false).replayed()).hasSize(1);
    assertThat(feed.replay(false).replayed()).isEmpty();

    assertThat(feed.load())
        .singleElement()
        .satisfies(outcome -> assertThat(outcome.delivery().attempt()).isEqualTo(2));
    assertThat(feed.rows()).containsExactly("1");
    assertThat(feed.deadLetters()).isEmpty();
  }

  @Test
  void rejectedRowsAreKeptByteForByteAndCanBeSentAgain() throws IOException {
    TestFeed feed = Rig.feed("rejects: { maxRows: 1 }").withTable("n INT, note VARCHAR(9)");

    Outcome outcome = feed.load("a.csv", "n;note\r\n1;a\r\n x ;\"b\"\r\n3;c\r\n");

    assertThat(outcome.label()).isEqualTo("partial");
    assertThat(feed.ledger()).containsExactly("a.csv|loaded|3|2|1");
    assertThat(Files.readString(feed.deadFile())).isEqualTo("n;note\r\n x ;\"b\"\r\n");

    Files.writeString(feed.deadFile(), "n;note\r\n2;b\r\n");
    feed.replay(false);
    feed.load();
    assertThat(feed.rows()).containsExactly("1|a", "2|b", "3|c");
  }

  @ParameterizedTest
  @ValueSource(strings = {"mode: upsert, keys: id", "mode: overwrite, snapshot: file"})
  void aReplayPutsOldDataOverNewerOnlyWhenForced(String mode) throws IOException {
    TestFeed feed = Rig.feed(mode).withTable("id INT, v INT");
    feed.deliver("old.csv", "id,v\n1,x\n").deliver("new.csv", "id,v\n1,2\n").load();
    Files.writeString(feed.deadFile(), "id,v\n1,1\n");

    assertThat(feed.replay(false).refusals())
        .singleElement()
        .asString()
        .contains("new.csv", "--force");
    feed.load();
    assertThat(feed.rows()).containsExactly("1|2");

    feed.replay(true);
    feed.load();
    assertThat(feed.rows()).containsExactly("1|1");
  }

  @Test
  void aHeldFeedWaitsForTheFixAndThenLoadsInOrder() throws IOException {
    TestFeed feed =
        Rig.feed("mode: upsert, keys: id, onDeadLetter: hold").withTable("id INT, v INT");

    feed.deliver("1.csv", "id,v\n1,1\n")
        .deliver("2.csv", "id,v\n1,x\n")
        .deliver("3.csv", "id,v\n1,3\n")
        .drain();

    assertThat(feed.feed().state().condition()).isEqualTo(FeedState.Condition.HELD);
    assertThat(feed.feed().state().cause()).contains("2.csv", "sluice replay");
    assertThat(feed.rows()).containsExactly("1|1");

    Files.writeString(feed.deadFile(), "id,v\n1,2\n2,2\n");
    assertThat(feed.replay(false).refusals()).isEmpty();
    feed.load();
    assertThat(feed.rows()).containsExactly("1|3", "2|2");
  }
}
