package io.sluice.flow;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class UpsertTest {
  private static TestFeed upsert(String more) {
    return Rig.feed("mode: upsert, keys: [id], " + more);
  }

  @Test
  void theLastRowOfAKeyWinsWithinAFileAndAcrossBatches() {
    TestFeed feed = upsert("");

    feed.deliver("1.csv", "id,v\n1,old\n1,new\n2,a\n").deliver("2.csv", "id,v\n2,b\n3,a\n").load();
    feed.load("3.csv", "id,v\n3,b\n");

    assertThat(feed.rows()).containsExactly("1|new", "2|b", "3|b");
  }

  @Test
  void rowsOfAJsonArrayOnOneLineKeepTheirOrder() {
    TestFeed feed = upsert("");

    feed.load(
        "1.json", "[{\"id\":1,\"v\":\"old\"},{\"id\":2,\"v\":\"x\"},{\"id\":1,\"v\":\"new\"}]");

    assertThat(feed.rows()).containsExactly("1|new", "2|x");
  }

  @Test
  void aResendIsApplied() {
    TestFeed feed = upsert("");

    feed.deliver("a.csv", "id,v\n1,A\n").deliver("b.csv", "id,v\n1,B\n").load();
    feed.load("a.csv", "id,v\n1,A\n");

    assertThat(feed.rows()).containsExactly("1|A");
  }

  @Test
  void aRowWithNoKeyRefusesItsFile() {
    TestFeed feed = upsert("").withTable("id INT, v VARCHAR(9)");

    Outcome outcome = feed.load("1.csv", "id,v\n1,a\n,b\n");

    assertThat(outcome.reason()).contains("line 3", "column id");
    assertThat(feed.rows()).isEmpty();
  }

  @Test
  void keysComeFromThePrimaryKeyAndAbsentColumnsKeepTheirValues() {
    TestFeed feed =
        Rig.feed("mode: upsert")
            .withTable(
                "n BIGINT IDENTITY(1,1), \"the key\" INT NOT NULL, id INT NOT NULL, a VARCHAR(9) NOT NULL, b INT DEFAULT 7, PRIMARY KEY (\"the key\", id)");
    feed.load("1.csv", "the key,id,a,b\n1,1,x,1\n");
    List<String> identity = feed.sql("SELECT n FROM $T");

    feed.load("2.csv", "the key,id,a\n1,1,y\n1,2,z\n");

    assertThat(feed.sql("SELECT id, a, b FROM $T ORDER BY id")).containsExactly("1|y|1", "2|z|7");
    assertThat(feed.sql("SELECT n FROM $T WHERE id = 1")).isEqualTo(identity);
  }

  @Test
  void anOlderRowNeverReplacesANewerOne() {
    TestFeed feed = upsert("latestBy: at");

    feed.load("1.csv", "id,at,v\n1,5,new\n1,3,old\n2,1,old\n");
    feed.load("2.csv", "id,at,v\n1,4,late\n2,2,new\n");

    assertThat(feed.rows()).containsExactly("1|5|new", "2|2|new");
  }

  @Test
  void aDeleteNeedsOnlyItsKey() {
    TestFeed feed =
        upsert("deleteWhen: { column: op, values: [D] }")
            .withTable("id INT NOT NULL, n INT NOT NULL");
    feed.load("1.csv", "op,id,n\nI,1,10\nI,2,20\n");

    feed.load("2.csv", "op,id,n\nD,1,not a number\n");

    assertThat(feed.rows()).containsExactly("2|20");
  }

  @Test
  void aMarkedKeyStaysDeletedWhenAnOlderRowComesLate() {
    TestFeed feed =
        upsert("latestBy: at, deleteWhen: { column: op, values: [D], mark: gone }")
            .withTable("id INT, at INT, v VARCHAR(9), gone BOOLEAN");
    feed.load("1.csv", "op,id,at,v\nI,1,1,kept\n");

    feed.load("2.csv", "op,id,at,v\nD,1,5,\nD,2,5,\n");
    feed.load("3.csv", "op,id,at,v\nU,1,3,late\nI,2,3,late\n");

    assertThat(feed.sql("SELECT id, at, v FROM $T WHERE gone ORDER BY id"))
        .containsExactly("1|5|kept", "2|5|NULL");
    assertThat(feed.rows()).hasSize(2);
  }

  @Test
  void skipKeepsTheFirstRowOfAKey() {
    TestFeed feed = upsert("onMatch: skip");

    feed.load("1.csv", "id,v\n1,first\n1,second\n");
    feed.load("2.csv", "id,v\n1,third\n2,first\n");

    assertThat(feed.rows()).containsExactly("1|first", "2|first");
  }

  @Test
  void columnsNamedLikeTheStagesOwnLoadToo() {
    TestFeed feed =
        upsert("latestBy: sluice_rank, deleteWhen: { column: op, values: [D] }")
            .withTable("id INT, sluice_order INT, sluice_delete INT, sluice_rank INT");

    feed.load("1.csv", "op,id,sluice_order,sluice_delete,sluice_rank\nI,1,9,9,2\nI,1,1,1,1\n");

    assertThat(feed.rows()).containsExactly("1|9|9|2");
  }
}
