package io.sluice.flow;

import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.model.Report;
import io.sluice.model.Verdict;
import io.sluice.sandbox.Sandbox;
import java.io.IOException;
import java.io.InputStream;
import java.util.Base64;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class AppendTest {
  @Test
  void filesOfOneBatchShareOneCopyAndMatchColumnsByName() {
    TestFeed feed = Rig.feed("").deliver("ab.csv", "a,b\n1,2").deliver("ba.csv", "b,a\n4,3");

    assertThat(feed.drain())
        .singleElement()
        .satisfies(load -> assertThat(load.summary().parts()).isEqualTo(1));

    assertThat(feed.rows()).containsExactly("1|2", "3|4");
    assertThat(feed.ledger()).containsExactly("ab.csv|loaded|1|1|0", "ba.csv|loaded|1|1|0");
    assertThat(feed.stagedKeys()).isEmpty();
    assertThat(feed.feed().source().waiting(10).oldest()).isEmpty();
  }

  @Test
  void aBadFileHoldsUpNoOtherAndLeavesNothingInTheTable() throws IOException {
    TestFeed feed = Rig.feed("").withTable("price DECIMAL(5,2), day DATE");
    feed.deliver("1.csv", "price,day\n1.00,2024-01-01\n")
        .deliver("2.csv", "price,day\n2.00,2024-01-02\n1.239,2024-02-30\n")
        .deliver("3.csv", "price,day\n3.00,2024-01-03\n");

    feed.load();

    assertThat(feed.rows()).containsExactly("1.00|2024-01-01", "3.00|2024-01-03");
    assertThat(feed.ledger())
        .containsExactly("1.csv|loaded|1|1|0", "2.csv|dead|2|0|2", "3.csv|loaded|1|1|0");
    try (InputStream json = feed.deadLetters().getFirst().contents().open(Report.JSON_FILE)) {
      assertThat(Report.read(json).faults().first())
          .extracting(fault -> fault.line() + " " + fault.column() + " " + fault.value())
          .containsExactly("3 price 1.239", "3 day 2024-02-30");
    }
    assertThat(feed.deadFile()).hasContent("price,day\n2.00,2024-01-02\n1.239,2024-02-30\n");
  }

  @Test
  void emptyAndHeaderOnlyFilesRunNoCopy() {
    TestFeed feed =
        Rig.feed("").withTable("a INT").deliver("empty.csv", "").deliver("header.csv", "a\n");

    assertThat(feed.drain()).allSatisfy(load -> assertThat(load.summary().parts()).isZero());

    assertThat(feed.ledger()).containsExactly("empty.csv|dead|0|0|0", "header.csv|loaded|0|0|0");
  }

  @Test
  void aNewTableKeepsCodesAndTakesLaterValuesInAnEmptyColumn() {
    TestFeed feed = Rig.feed("");

    feed.load("1.csv", "code,note\n0042,\n1300,\n");
    feed.load("2.csv", "code,note\n7,\"two\nlines\"\n");

    assertThat(feed.rows()).containsExactly("0042|NULL", "1300|NULL", "7|two\nlines");
  }

  @Test
  void lengthIsCountedInBytesOnATableThatSomeoneElseMade() {
    Outcome outcome = Rig.feed("").withTable("name VARCHAR(5)").load("n.csv", "name\nñññññ\n");

    assertThat(outcome.verdict()).isEqualTo(Verdict.DEAD);
    assertThat(outcome.reason()).contains("10 bytes", "ALTER TABLE");
  }

  @Test
  void aResendIsSkippedAndSaysWhy() {
    TestFeed feed = Rig.feed("");
    feed.load("a.csv", "n\n1\n");

    Outcome again = feed.load("a.csv", "n\n1\n");
    feed.load("a.csv", "n\n2\n");
    feed.load("b.csv", "n\n1\n");

    assertThat(again.verdict()).isEqualTo(Verdict.SKIPPED);
    assertThat(again.reason()).contains("a.csv with the same content was loaded");
    assertThat(feed.rows()).containsExactly("1", "1", "2");
  }

  @Test
  void aResendInTheSameBatchIsSkippedOnlyIfTheFirstLoaded() {
    TestFeed feed = Rig.feed("duplicates: content").withTable("n INT");
    feed.deliver("a.csv", "n\n1\n")
        .deliver("b.csv", "n\n1\n")
        .deliver("c.csv", "n\nx\n")
        .deliver("c.csv", "n\nx\n");

    assertThat(feed.load())
        .extracting(outcome -> outcome.delivery().name() + " " + outcome.label())
        .containsExactlyInAnyOrder("a.csv loaded", "b.csv skipped", "c.csv dead", "c.csv dead");
    assertThat(feed.rows()).containsExactly("1");
  }

  @Test
  void aBatchClosesAtItsFileCount() {
    TestFeed feed = Rig.feed("batch: { maxFiles: 2 }");
    IntStream.range(0, 5).forEach(n -> feed.deliver(n + ".csv", "n\n" + n + "\n"));

    assertThat(feed.drain()).extracting(load -> load.outcomes().size()).containsExactly(2, 2, 1);
  }

  @ParameterizedTest
  @EnumSource(Sandbox.Kind.class)
  void partsFollowTheSlicesAndCopyReadsThemAll(Sandbox.Kind kind) {
    TestFeed feed = Rig.on(kind).newFeed("keepFiles: true").deliver("big.csv", noise(12));

    LoadSummary load = feed.drain().getFirst().summary();

    assertThat(load.parts()).isEqualTo(4);
    assertThat(load.partsRead()).hasValue(4);
    assertThat(feed.sql("SELECT COUNT(*) FROM $T")).containsExactly("12000");
    assertThat(feed.stagedKeys()).hasSize(5).allMatch(key -> key.contains("/kept/"));
  }

  @Test
  void aLoadCutIntoManifestsIsStillOneTransaction() {
    TestFeed feed =
        Rig.feed("codec: gzip, keepFiles: true, copy: { batches: 2 }").deliver("big.csv", noise(8));

    assertThat(feed.drain()).hasSize(1);

    assertThat(feed.stagedKeys()).filteredOn(key -> key.contains("manifest")).hasSize(2);
    assertThat(feed.ledger()).containsExactly("big.csv|loaded|8000|8000|0");
    assertThat(feed.sql("SELECT COUNT(DISTINCT id) FROM $T")).containsExactly("8000");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "it's \\' ${body} {{env:HOME}} :#a :?b ?.csv",
        "a'); DROP TABLE x; --.csv",
        "café {fn now()} $1 100%s.csv"
      })
  void namesAndValuesStayText(String name) {
    TestFeed feed = Rig.feed("add: { sourceFile: origin }");
    String content = "\"" + name + "\"\nv\n";

    feed.load(name, content);

    assertThat(feed.rows()).containsExactly("v|" + name);
    assertThat(feed.load(name, content).verdict()).isEqualTo(Verdict.SKIPPED);
  }

  /** About this many megabytes that compress to three quarters. */
  static String noise(int megabytes) {
    Random random = new Random(megabytes);
    byte[] bytes = new byte[750];
    StringBuilder text = new StringBuilder("id,noise\n");
    for (int row = 0; row < megabytes * 1000; row++) {
      random.nextBytes(bytes);
      text.append(row).append(',').append(Base64.getEncoder().encodeToString(bytes)).append('\n');
    }
    return text.toString();
  }
}
