package io.sluice.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.sluice.cli.Cli;
import io.sluice.config.Config;
import io.sluice.flow.Connections;
import io.sluice.flow.Rig;
import io.sluice.model.Report;
import io.sluice.model.RowCounts;
import io.sluice.model.Verdict;
import io.sluice.sandbox.Sandbox;
import io.sluice.sandbox.Sandboxes;
import io.sluice.warehouse.LedgerRow;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Version 1 of the ledger, the gate, the table comment and the report, which every release must
 * read.
 */
class StoredFormatsTest {
  private static final Sandbox SANDBOX = Sandboxes.provisioned();

  @TempDir Path folder;

  @BeforeAll
  static void restoreVersion1() throws IOException {
    Rig.query(SANDBOX, new String(fixture("warehouse.sql"), UTF_8));
  }

  @Test
  void aWarehouseOfVersion1IsTakenUpWhereItWasLeft() throws IOException {
    Path claimed =
        Files.createDirectories(
            folder.resolve(
                "inbox/.sluice/orders/claimed/20240301-080000-000001-9f3a61c2.1.s.7.v1"));
    Files.writeString(claimed.resolve("a.csv"), "note\na\n");
    Files.writeString(folder.resolve("inbox/a.csv"), "note\na\n");
    Files.writeString(folder.resolve("inbox/c.csv"), "note\nlonger than before\n");
    List<String> before = tables();

    Cli.run("run", "--once", "--config", config()).ending(0);

    assertThat(Rig.query(SANDBOX, "SELECT note FROM version_1.orders ORDER BY 1"))
        .as("nothing twice, and the column widened")
        .containsExactly("a", "longer than before");
    assertThat(
            Rig.query(
                SANDBOX,
                "SELECT name, outcome FROM version_1.ledger WHERE finished_at > '2024-03-02' ORDER BY 1"))
        .containsExactly("a.csv|skipped", "c.csv|loaded");
    assertThat(tables()).as("it meets version 1 at the same gate").isEqualTo(before);
  }

  @Test
  void everyKindOfLedgerRowOfVersion1IsRead() throws IOException {
    try (Connections connections = Connections.open(Config.read(config()).setup())) {
      List<LedgerRow> rows = connections.ledger().recent("orders", 100);
      assertThat(rows.subList(rows.size() - 4, rows.size()))
          .extracting(row ->
              List.of(
                  row.name(), row.attempt(), row.verdict(), row.rows(), row.finished().toString()))
          .containsExactly(
              List.of("b.csv", 2, Verdict.LOADED, Optional.empty(), "2024-03-01T10:00:06Z"),
              List.of(
                  "a.csv", 1, Verdict.SKIPPED, Optional.of(RowCounts.NONE), "2024-03-01T09:00:06Z"),
              List.of(
                  "b.csv",
                  1,
                  Verdict.DEAD,
                  Optional.of(new RowCounts(2, 2)),
                  "2024-03-01T08:00:06.123456Z"),
              List.of(
                  "a.csv",
                  1,
                  Verdict.LOADED,
                  Optional.of(new RowCounts(1, 0)),
                  "2024-03-01T08:00:06.123456Z"));
    }
  }

  @Test
  void aLedgerRowOfALaterVersionIsNotGuessedAt() throws IOException {
    Rig.query(
        SANDBOX,
        "INSERT INTO version_1.ledger VALUES (2, 'x', 1, 'new', 'later', 't', '', '', '', 0, 0, 0, 0, '', 0, '2024-01-01', '2024-01-01', '')");
    try (Connections connections = Connections.open(Config.read(config()).setup())) {
      assertThatThrownBy(() -> connections.ledger().recent("later", 1))
          .hasMessageContaining("newer Sluice");
    }
  }

  @Test
  void noFieldOfAReportOfVersion1IsLost() throws IOException {
    ObjectMapper json = new ObjectMapper();
    Report report = Report.read(new ByteArrayInputStream(fixture("report.json")));
    var rewritten = json.readTree(report.writeTo(folder).get(Report.JSON_FILE).toFile());
    assertThat(rewritten.properties())
        .containsAll(json.readTree(fixture("report.json")).properties());
    assertThat(report.text())
        .contains("8 of 10 rows", "b.csv, line 3, column note, value \"ñññññ\"");
  }

  private Path config() throws IOException {
    return Files.writeString(
        folder.resolve("sluice.yaml"),
        SANDBOX.configYaml().replace("warehouse:\n", "warehouse:\n  ledgerSchema: version_1\n")
            + "feeds:\n  orders: { from: inbox, table: version_1.orders, ready: { settle: 0s, poll: 20ms } }\n");
  }

  private static List<String> tables() {
    return Rig.query(
        SANDBOX,
        "SELECT relname FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace WHERE nspname = 'version_1' AND relkind = 'r' ORDER BY 1");
  }

  private static byte[] fixture(String name) throws IOException {
    try (InputStream in = StoredFormatsTest.class.getResourceAsStream("version-1/" + name)) {
      return in.readAllBytes();
    }
  }
}
