package io.sluice.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;

import com.github.luben.zstd.Zstd;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SessionTest extends WarehouseCase {
  @BeforeEach
  void createTables() throws SQLException {
    db.run("CREATE TABLE t (a INT)", "CREATE TABLE gate (a INT)");
  }

  @Test
  void theSnapshotStartsAtTheFirstReadNotAtBeginOrLock() throws Exception {
    db.run("BEGIN", "SELECT pg_backend_pid()", "LOCK gate");
    other.run("INSERT INTO t VALUES (1)");
    assertThat(db.rows("SELECT * FROM t")).containsExactly("1");
    other.run("UPDATE t SET a = 2");
    assertThat(db.rows("SELECT * FROM t")).containsExactly("1");
    assertThat(db.outcome("DELETE FROM t"))
        .startsWith("XX000 ERROR: 1023")
        .contains("Serializable isolation violation");
  }

  @Test
  void truncateCommitsTheOpenTransaction() throws Exception {
    db.run(
        "BEGIN",
        "INSERT INTO t VALUES (1)",
        "TRUNCATE gate",
        "INSERT INTO t VALUES (2)",
        "ROLLBACK");
    assertThat(other.rows("SELECT * FROM t")).containsExactly("1");
  }

  @Test
  void aBatchWithParametersIsAtomicAndResultsComeInPages() throws Exception {
    Connection connection = db.connection();
    assertThat(db.outcome("INSERT INTO t VALUES (0); SELECT 1 / 0")).startsWith("22012");
    connection.setAutoCommit(false);
    try (PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (?)")) {
      for (int i = 1; i <= 10; i++) {
        insert.setInt(1, i);
        insert.addBatch();
      }
      assertThat(insert.executeBatch()).hasSize(10).containsOnly(1);
    }
    try (PreparedStatement query =
        connection.prepareStatement("SELECT a FROM t WHERE a > ? ORDER BY a")) {
      assertThat(query.getMetaData().getColumnName(1)).isEqualTo("a");
      query.setFetchSize(3);
      for (int above = -1; above < 8; above++) {
        query.setInt(1, above);
        List<Integer> found = new ArrayList<>();
        try (ResultSet rows = query.executeQuery()) {
          while (rows.next()) {
            found.add(rows.getInt(1));
          }
        }
        assertThat(found)
            .isEqualTo(IntStream.rangeClosed(Math.max(1, above + 1), 10).boxed().toList());
      }
    }
  }

  @Test
  void aWaitForALockCanBeCancelled() throws Exception {
    other.run("BEGIN", "LOCK gate");
    try (Statement statement = db.connection().createStatement()) {
      var waiting =
          CompletableFuture.supplyAsync(
              () -> catchThrowable(() -> statement.execute("SELECT * FROM gate")));
      await()
          .until(() ->
              !rowsNow(
                      "SELECT 1 FROM svv_transactions WHERE NOT granted AND relation = '"
                          + schema
                          + ".gate'::regclass")
                  .isEmpty());
      statement.cancel();
      assertThat(((SQLException) waiting.get()).getSQLState()).isEqualTo("57014");
    }
    assertThat(db.connection().isValid(5)).isTrue();
  }

  @Test
  void aGateHolderShowsAsRunningDuringACopyAndCanBeEndedOnceIdle() throws Exception {
    put("d", "1\n");
    other.run("BEGIN", "LOCK gate");
    Injected pause = faults.pauseDuringCopy(folder);
    var copy = CompletableFuture.supplyAsync(() -> other.outcome(copy("t", "d", "CSV")));
    pause.awaitFired();
    String holder =
        db.rows(
                "SELECT pid FROM svv_transactions WHERE granted AND lock_mode = 'AccessExclusiveLock' AND relation = 'gate'::regclass")
            .getFirst();
    String history =
        "SELECT trim(status), datediff(minute, end_time, dateadd(hour, 1, end_time)) FROM sys_query_history WHERE session_id = "
            + holder;
    assertThat(db.rows(history)).containsExactly("running|null");
    pause.clear();
    assertThat(copy.get()).isEqualTo("accepted");
    assertThat(db.rows(history)).containsExactly("success|60");
    db.run("SELECT pg_terminate_backend(" + holder + ")", "LOCK gate");
    assertThat(other.outcome("COMMIT")).matches("(?s)(57P01|08006).*");
    assertThat(db.rows("SELECT * FROM t")).isEmpty();
  }

  @Test
  void aCopyCutOffCarriesOnAndCommitsOnlyInAutocommit() throws Exception {
    put("d", "1\n");
    Injected cut = faults.cutDuring("^COPY").times(2);
    db.run("BEGIN");
    // Otherwise the driver asks for the commit in a later packet, which the cut may overtake.
    String inOnePacket = sandbox.jdbcUrl() + "&preferQueryMode=simple";
    try (Client autocommit = new Client(inOnePacket, sandbox.user(), sandbox.password())) {
      assertThat(
              List.of(
                  db.outcome(copy("t", "d", "CSV")),
                  autocommit.outcome(copy(schema + ".t", "d", "CSV"))))
          .allMatch(outcome -> outcome.startsWith("08"));
    }
    await()
        .until(() ->
            rowsNow("SELECT 1 FROM stl_load_commits WHERE filename LIKE '" + folder + "%'").size()
                == 2);
    assertThat(rowsNow("SELECT * FROM " + schema + ".t", "LOCK " + schema + ".t"))
        .containsExactly("1");
    assertThat(cut.fired()).isEqualTo(2);
  }

  @Test
  void aLostCommitReplyLeavesTheRowsCommitted() throws Exception {
    Injected drop = faults.dropCommitReply("INSERT INTO t");
    db.connection().setAutoCommit(false);
    db.run("INSERT INTO gate VALUES (1)");
    db.connection().commit();
    db.run("INSERT INTO t VALUES (1)");
    assertThatThrownBy(db.connection()::commit).isInstanceOf(SQLException.class);
    assertThat(other.rows("SELECT * FROM t")).containsExactly("1");
    assertThat(drop.fired()).isEqualTo(1);
  }

  @Test
  void statementsCanBeFailedRewrittenAndRecorded() throws Exception {
    List<String> sent = faults.recordStatements();
    faults.conflict("SELECT 1");
    faults.rewrite("SELECT 1", sql -> "SELECT 2");
    assertThat(db.outcome("SELECT 1")).startsWith("XX000 ERROR: 1023");
    assertThat(List.of(db.rows("SELECT 1"), db.rows("SELECT 1")))
        .containsExactly(List.of("2"), List.of("1"));
    assertThat(sent).filteredOn("SELECT 1"::equals).hasSize(3);
  }

  @Test
  void aCopyCanSkipAnObjectOrRejectARow() throws Exception {
    put("d1", "1\n");
    put("d2", "2\n3\n");
    faults.rejectRow(folder + "d2", 2);
    assertThat(db.outcome(copy("t", "d", "CSV"))).contains("Load into table");
    faults.skipManifestEntry(folder + "d1");
    db.run(copy("t", "d", "CSV"));
    assertThat(db.rows("SELECT * FROM t")).containsExactly("2", "3");
  }

  @Test
  void idleSessionsCanBeClosed() {
    faults.closeIdleSessions(Duration.ofMillis(100));
    await()
        .pollInterval(Duration.ofMillis(300))
        .until(() -> db.outcome("SELECT 1").startsWith("08"));
  }

  @Test
  void anOutageCutsSessionsAndRefusesNewOnesUntilCleared() throws Exception {
    Injected outage = faults.refuseConnections();
    assertThat(faults.cutConnections()).isGreaterThanOrEqualTo(2);
    assertThat(db.outcome("SELECT 1")).startsWith("08");
    assertThatThrownBy(() -> rowsNow("SELECT 1")).hasCauseInstanceOf(SQLException.class);
    outage.clear();
    assertThat(rowsNow("SELECT 1")).containsExactly("1");
  }

  @Test
  void aPausedStatementRunsOnceCleared() throws Exception {
    Injected pause = faults.pause("^INSERT INTO t");
    var insert = CompletableFuture.supplyAsync(() -> other.outcome("INSERT INTO t VALUES (1)"));
    pause.awaitFired();
    assertThat(db.rows("SELECT * FROM t")).isEmpty();
    pause.clear();
    assertThat(insert.get()).isEqualTo("accepted");
  }

  @Test
  void aCopyCanBeCancelledWhileItStreams() throws Exception {
    put("d", Zstd.compress("1\n".repeat(200_000).getBytes(UTF_8)));
    Injected pause = faults.pauseDuringCopy(folder);
    try (Statement statement = db.connection().createStatement()) {
      var copy =
          CompletableFuture.supplyAsync(
              () -> catchThrowable(() -> statement.execute(copy("t", "d", "CSV ZSTD"))));
      pause.awaitFired();
      statement.cancel();
      pause.clear();
      assertThat(((SQLException) copy.get()).getSQLState()).isEqualTo("57014");
    }
    assertThat(db.rows("SELECT count(*) FROM t")).containsExactly("0");
  }

  private List<String> rowsNow(String query, String... first) throws SQLException {
    try (Client client = new Client(sandbox)) {
      client.run(first);
      return client.rows(query);
    }
  }
}
