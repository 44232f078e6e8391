package io.sluice.flow;

import io.sluice.config.Setup;
import io.sluice.warehouse.Catalog;
import io.sluice.warehouse.SystemViews;
import io.sluice.warehouse.Warehouse;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.spi.Registry;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;

/** Makes the beans, and binds them under the names that the routes use. */
record Beans(Feeds feeds, Events events, Lateness lateness) {
  static Beans bind(
      Registry registry, ProducerTemplate routes, Connections connections, Scratch scratch) {
    Setup setup = connections.setup();
    Warehouse warehouse = connections.warehouse();
    Catalog catalog = new Catalog(warehouse);
    SystemViews views = new SystemViews(warehouse, setup.warehouse().slices());
    Feeds feeds = new Feeds();
    Events events = new Events(routes);
    Lateness lateness = new Lateness(feeds, events);
    StagedFolders folders = new StagedFolders(connections.staging());
    Gates gates = new Gates(warehouse, setup.warehouse());
    History history = new History(connections.ledger(), events);

    registry.bind("s3", connections.staging().s3());
    registry.bind("warehouse", warehouse.loads());
    registry.bind("transactionManager", new DataSourceTransactionManager(warehouse.loads()));
    registry.bind("feeds", feeds);
    registry.bind("batches", new Batches(events));
    registry.bind("admission", new Admission(setup.service().maxLoads(), scratch));
    registry.bind("history", history);
    registry.bind("parts", new Parts(catalog, views, folders));
    registry.bind("originals", new Originals(connections.staging().s3(), folders));
    registry.bind("manifests", new Manifests(folders));
    registry.bind("stagedFolders", folders);
    registry.bind("gates", gates);
    registry.bind("recheck", new Recheck(gates, history, catalog, warehouse));
    registry.bind(
        "transaction",
        new Transaction(
            routes, gates, connections.ledger(), catalog, connections::copyAccess, events));
    registry.bind("afterCommit", new AfterCommit(warehouse, views));
    registry.bind("outbox", new Outbox());
    registry.bind("events", events);
    registry.bind("failed", new Failed(new RejectedCopies(views), events));
    registry.bind("sweep", new Sweep(feeds, scratch, folders, events));
    registry.bind("lateness", lateness);
    return new Beans(feeds, events, lateness);
  }
}
