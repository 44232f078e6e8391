package io.sluice.warehouse;

import io.sluice.model.TableName;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.List;

/**
 * An empty table that every writer of a target locks first. Writers queue on it; the target's
 * readers do not, as they would if the target itself were locked.
 */
public final class Gate {
  private final Warehouse warehouse;
  private final Catalog catalog;
  private final TableName table;

  /** The name is a stored format: instances of different releases must meet at the same gate. */
  public Gate(Warehouse warehouse, String schema, TableName target) {
    this.warehouse = warehouse;
    this.catalog = new Catalog(warehouse);
    this.table = new TableName(schema, "gate_" + Quoting.digest(Quoting.name(target)));
  }

  public void ensure() {
    catalog.ensureTable(table, " (unused BOOLEAN)");
  }

  public Sql lock() {
    return new Sql("LOCK " + Quoting.name(table));
  }

  /**
   * Ends the holder's session if it has run no statement for this long, and returns its id.
   * Redshift has no lock timeout, so a stalled instance would otherwise hold the gate for hours.
   */
  public List<Long> endIdleHolders(Duration limit) {
    List<Long> idle =
        catalog.id(table).stream()
            .flatMap(id ->
                warehouse
                    .query(
                        "SELECT DISTINCT pid FROM svv_transactions WHERE granted AND relation = "
                            + id,
                        (row, number) -> row.getLong(1))
                    .stream())
            .filter(session -> idleFor(session, limit))
            .toList();
    idle.forEach(
        session -> warehouse.execute(new Sql("SELECT pg_terminate_backend(" + session + ")")));
    return idle;
  }

  /** A session whose history is hidden, as another user's is, never counts as idle. */
  private boolean idleFor(long session, Duration limit) {
    String sql =
        "SELECT COUNT(CASE WHEN TRIM(status) IN ('planning', 'queued', 'running', 'returning') THEN 1 END), MAX(end_time), GETDATE() FROM sys_query_history WHERE session_id = "
            + session;
    return warehouse
        .query(
            sql,
            (row, number) -> {
              LocalDateTime last = row.getObject(2, LocalDateTime.class);
              return row.getLong(1) == 0
                  && last != null
                  && last.plus(limit).isBefore(row.getObject(3, LocalDateTime.class));
            })
        .getFirst();
  }
}
