package io.sluice.flow;

import io.sluice.model.Delivery;
import io.sluice.model.Verdict;
import io.sluice.warehouse.Catalog;
import io.sluice.warehouse.Copies;
import io.sluice.warehouse.CopyAccess;
import io.sluice.warehouse.Ledger;
import io.sluice.warehouse.LedgerRow;
import io.sluice.warehouse.Script;
import io.sluice.warehouse.Sql;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.function.Supplier;
import org.apache.camel.Body;
import org.apache.camel.ExchangeProperty;
import org.apache.camel.Header;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.component.sql.SqlConstants;
import org.jspecify.annotations.Nullable;

/** Starts a load's transaction, reconciles its counts, and writes its ledger rows. */
public final class Transaction {
  private final ProducerTemplate routes;
  private final Gates gates;
  private final Ledger ledger;
  private final Catalog catalog;
  private final Supplier<CopyAccess> access;
  private final Events events;

  Transaction(
      ProducerTemplate routes,
      Gates gates,
      Ledger ledger,
      Catalog catalog,
      Supplier<CopyAccess> access,
      Events events) {
    this.routes = routes;
    this.gates = gates;
    this.ledger = ledger;
    this.catalog = catalog;
    this.access = access;
    this.events = events;
  }

  /**
   * On a new exchange: Camel's error handlers do not fire around a transacted route in the same.
   */
  public void commit(Load load) {
    load.enter(Phase.GATE);
    gates.ensure(load);
    if (load.target.filter(target -> !target.existed()).isPresent()) {
      catalog.ensureSchema(load.settings().table().schema());
    }
    routes.sendBodyAndProperty("direct:commit", load, Load.PROPERTY, load);
    load.enter(Phase.ARCHIVE);
  }

  /** Only after the wait for the gate, so that temporary keys are fresh. */
  public void writeScript(Load load) {
    load.script =
        load.target
            .map(target ->
                Script.of(
                    target,
                    new Copies(load.manifests, load.format.orElseThrow(), access.get()),
                    load.settings().write(),
                    load.id()))
            .orElse(Script.NOTHING);
  }

  public void reconcile(
      @ExchangeProperty(Load.PROPERTY) Load load,
      @ExchangeProperty("statement") Sql statement,
      @Header(SqlConstants.SQL_UPDATE_COUNT) @Nullable Long rowsChanged,
      @Body @Nullable Object result) {
    Object count = rowsChanged;
    if (result instanceof List<?> rows
        && rows.size() == 1
        && rows.getFirst() instanceof Map<?, ?> row) {
      count = row.values().stream().filter(Objects::nonNull).findFirst().orElse(null);
    }
    load.tally.reconcile(statement, count instanceof Number number ? number.longValue() : -1);
  }

  /** Rows read must be rows loaded plus rows rejected, by COPY's own count. */
  public void balance(Load load) {
    load.enter(Phase.COMMIT);
    List<Outcome> loaded = load.batch.outcomes(Verdict.LOADED);
    if (loaded.stream().allMatch(outcome -> outcome.rows().isPresent())) {
      load.tally.requireCopied(Totals.of(loaded).rows().loaded());
    } else if (loaded.size() == 1) {
      load.batch.decide(
          Outcome.unread(
              loaded.getFirst().delivery(),
              loaded.getFirst().sha256(),
              OptionalLong.of(load.rowsCopied())));
    } else {
      load.notes.add(
          "COPY loaded " + load.rowsCopied() + " rows in all; it does not count them by file.");
    }
  }

  public List<Sql> ledgerRows(Load load) {
    Instant now = Instant.now();
    List<LedgerRow> rows = new ArrayList<>();
    for (Outcome outcome : load.batch.outcomes()) {
      Delivery delivery = outcome.delivery();
      rows.add(
          new LedgerRow(
              delivery.id(),
              delivery.attempt(),
              outcome.verdict(),
              load.feed.name(),
              load.settings().table().toString(),
              Resends.origin(load.feed, delivery),
              delivery.name(),
              outcome.sha256(),
              delivery.bytes(),
              outcome.rows(),
              load.id(),
              rows.size(),
              load.started,
              now,
              outcome.reason()));
    }
    events.mayCommit(load);
    return ledger.insert(rows);
  }
}
