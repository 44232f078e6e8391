package io.sluice.flow;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import io.sluice.model.Delivery;
import io.sluice.model.SluiceException;
import io.sluice.schema.Column;
import io.sluice.schema.ColumnType;
import io.sluice.schema.TableChange;
import io.sluice.warehouse.Catalog;
import io.sluice.warehouse.Sql;
import io.sluice.warehouse.Target;
import io.sluice.warehouse.Warehouse;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Once the gate is held, makes sure that what the batch was built on is still true. */
public final class Recheck {
  private final Gates gates;
  private final History history;
  private final Catalog catalog;
  private final Warehouse warehouse;

  Recheck(Gates gates, History history, Catalog catalog, Warehouse warehouse) {
    this.gates = gates;
    this.history = history;
    this.catalog = catalog;
    this.warehouse = warehouse;
  }

  public void ledgerAndTable(Load load) {
    gates.passed(load);
    if (history.overtaken(load)) {
      throw new BatchAgain("another instance was first");
    }
    if (load.settings().ordered()) {
      List<String> queue = load.batch.queue();
      if (!load.feed.source().waiting(queue.size()).oldest().stream()
          .map(Delivery::id)
          .toList()
          .equals(queue)) {
        throw new BatchAgain("an older delivery is waiting");
      }
    }
    if (!catalog.describe(load.settings().table()).equals(load.table)) {
      throw new BatchAgain("the table has changed");
    }
    files(load);
  }

  /**
   * The gate does not stop others from replacing the table before the COPY, which rounds or cuts
   * without a word what no longer fits.
   */
  public void columns(Load load) {
    Target target = load.target.orElse(null);
    if (target == null || target.change() instanceof TableChange.Create) {
      return;
    }
    Map<String, ColumnType> types =
        catalog.columnsInLoad(target.table().name()).stream()
            .collect(toMap(Column::name, Column::type));
    Set<String> loaded = target.columns().stream().map(Column::name).collect(toSet());
    for (Column checked : target.table().columns()) {
      if (loaded.contains(checked.name()) && !checked.type().equals(types.get(checked.name()))) {
        throw SluiceException.outage(
            "The column %s of %s changed during the load, so nothing was committed. The files are checked again."
                .formatted(checked.name(), target.table().name()));
      }
    }
  }

  /** A file that was written to after it was listed may have been read only in part. */
  public void files(Load load) {
    List<Delivery> changed = load.feed.source().changed(load.batch.deliveries());

    if (!changed.isEmpty()) {
      throw SluiceException.outage(
          changed.getFirst().name()
              + " changed while it was being loaded, so nothing was committed. It loads once it stands still.");
    }
  }

  public void alterTable(Load load) {
    warehouse.execute(load.script.alter());
    load.script.alter().stream()
        .map(Sql::toString)
        .filter(sql -> sql.startsWith("ALTER"))
        .forEach(load.notes::add);
    load.enter(Phase.COPY);
  }
}
