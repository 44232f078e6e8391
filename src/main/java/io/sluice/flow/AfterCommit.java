package io.sluice.flow;

import io.sluice.warehouse.Sql;
import io.sluice.warehouse.SystemViews;
import io.sluice.warehouse.Warehouse;
import java.util.stream.LongStream;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.core.JdbcTemplate;

/** What follows a commit in the warehouse. The rows are in, so a failure here is only noted. */
public final class AfterCommit {
  private final Warehouse warehouse;
  private final SystemViews views;

  AfterCommit(Warehouse warehouse, SystemViews views) {
    this.warehouse = warehouse;
    this.views = views;
  }

  public void runStatements(Load load) {
    for (Sql statement : load.script.afterCommit()) {
      noteFailure(
          load,
          "sql.afterCommit failed",
          () -> new JdbcTemplate(warehouse.loads()).execute(statement.text()));
    }
  }

  public void countPartsRead(Load load) {
    if (!load.manifests.isEmpty()) {
      noteFailure(
          load,
          "The load history cannot be read",
          () ->
              load.partsRead =
                  LongStream.of(views.objectsRead(load.objects()))
                      .filter(count -> count > 0)
                      .findAny());
    }
  }

  private static void noteFailure(Load load, String what, Runnable step) {
    try {
      step.run();
    } catch (RuntimeException e) {
      String warning = what + ": " + Failures.sort(e).getMessage();
      load.notes.add(warning);
      LoggerFactory.getLogger(AfterCommit.class).warn("{}", warning);
    }
  }
}
