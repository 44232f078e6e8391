package io.sluice.warehouse;

import io.sluice.model.Mode;
import io.sluice.model.S3Url;
import io.sluice.model.SluiceException;
import io.sluice.model.TableName;
import io.sluice.schema.RowRules;
import java.util.ArrayList;
import java.util.List;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.StatementCallback;

/** Asks what the user may do, and words what is missing as the GRANT that gives it. */
public final class Grants {
  private final Warehouse warehouse;
  private final Catalog catalog;

  public Grants(Warehouse warehouse) {
    this.warehouse = warehouse;
    this.catalog = new Catalog(warehouse);
  }

  public String user() {
    return text("SELECT current_user").strip();
  }

  /** Gates are made as tables come, so the schema needs CREATE even once the ledger is there. */
  public void requireForLedger(String schema) {
    List<String> missing = new ArrayList<>(onSchema(schema, List.of("USAGE", "CREATE")));
    TableName ledger = new TableName(schema, "ledger");
    if (missing.isEmpty() && catalog.id(ledger).isPresent()) {
      missing.addAll(onTable(ledger, List.of("SELECT", "INSERT")));
    }
    require(missing);
  }

  public void requireFor(TableName table, RowRules rules) {
    if (catalog.id(table).isEmpty()) {
      require(onSchema(table.schema(), List.of("USAGE", "CREATE")));
      return;
    }
    require(onSchema(table.schema(), List.of("USAGE")));
    boolean appends = rules.mode() == Mode.APPEND;
    require(
        onTable(
            table,
            appends
                ? List.of("INSERT")
                : rules.mode() == Mode.UPSERT
                    ? List.of("SELECT", "INSERT", "UPDATE", "DELETE")
                    : List.of("SELECT", "INSERT", "DELETE")));
  }

  /**
   * Proves the role, the region and the right to make temporary tables with an object of one row.
   */
  public void copyOneRow(S3Url object, CopyAccess access) {
    StatementCallback<Boolean> copy =
        statement -> {
          statement.execute("CREATE TEMP TABLE sluice_probe (n INTEGER)");
          try {
            return statement.execute(
                "COPY sluice_probe FROM "
                    + Quoting.literal(object.toString())
                    + " "
                    + access.clauses()
                    + " FORMAT AS CSV");
          } finally {
            statement.execute("DROP TABLE sluice_probe");
          }
        };
    new JdbcTemplate(warehouse.loads()).execute(copy);
  }

  private List<String> onSchema(String schema, List<String> rights) {
    if (!catalog.hasSchema(schema)) {
      return lacking(List.of("CREATE"), "database", text("SELECT current_database()").strip())
              .isEmpty()
          ? List.of()
          : List.of(
              "CREATE SCHEMA " + Quoting.name(schema) + " AUTHORIZATION " + Quoting.name(user()));
    }
    return grant(lacking(rights, "schema", schema), "SCHEMA " + Quoting.name(schema));
  }

  private List<String> onTable(TableName table, List<String> rights) {
    return grant(lacking(rights, "table", Quoting.name(table)), Quoting.name(table));
  }

  private List<String> lacking(List<String> rights, String kind, String name) {
    return rights.stream()
        .filter(right ->
            !warehouse
                .query(
                    "SELECT has_%s_privilege(%s, '%s')"
                        .formatted(kind, Quoting.literal(name), right),
                    (row, number) -> row.getBoolean(1))
                .getFirst())
        .toList();
  }

  private List<String> grant(List<String> rights, String object) {
    return rights.isEmpty()
        ? List.of()
        : List.of(
            "GRANT " + String.join(", ", rights) + " ON " + object + " TO " + Quoting.name(user()));
  }

  private String text(String sql) {
    return warehouse.query(sql, (row, number) -> row.getString(1)).getFirst();
  }

  private static void require(List<String> missing) {
    if (!missing.isEmpty()) {
      throw SluiceException.blocked(
          "Have an administrator run: " + String.join("; ", missing) + ";");
    }
  }
}
