package io.sluice.cli;

import io.sluice.config.Config;
import io.sluice.config.FeedSettings;
import io.sluice.config.Setup;
import io.sluice.flow.Outcome;
import io.sluice.flow.Scratch;
import io.sluice.flow.Totals;
import io.sluice.model.Delivery;
import io.sluice.model.Masking;
import io.sluice.model.Printable;
import io.sluice.model.RowCounts;
import io.sluice.model.S3Url;
import io.sluice.model.TableName;
import io.sluice.model.Verdict;
import io.sluice.plan.Prepared;
import io.sluice.schema.Table;
import io.sluice.settings.Form;
import io.sluice.settings.Mistakes;
import io.sluice.warehouse.Catalog;
import io.sluice.warehouse.CopyAccess;
import io.sluice.warehouse.SystemViews;
import io.sluice.warehouse.Warehouse;
import io.sluice.warehouse.WarehouseSettings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

final class CheckCommand extends Command {
  private final FileOptions options = new FileOptions();
  private boolean offline;

  /** What the warehouse says, or what stands in for it. */
  private record Ground(
      Optional<Table> table, int slices, S3Url staging, CopyAccess access, String remark) {}

  private record Planned(Prepared prepared, List<Outcome> outcomes, String sql) {}

  CheckCommand() {
    super(
        "check",
        "Shows how files would be read, every refusal, the plan and the SQL. Changes nothing.");
  }

  @Override
  protected void declare(Syntax syntax) {
    options.declare(syntax);
    syntax.flag(
        "offline", "Does not ask the warehouse: checks as for a new table.", () -> offline = true);
  }

  @Override
  protected int call() throws IOException {
    Config config = configIfAny();
    FeedSettings settings = options.settings(config, Map.of());
    Ground ground = ground(config, settings.table());
    List<Planned> loads = plan(settings, ground);
    if (json) {
      out()
          .println(
              Json.line(
                  Json.object(
                      "table",
                      settings.table().toString(),
                      "tableExists",
                      ground.table().isPresent(),
                      "remark",
                      ground.remark(),
                      "loads",
                      loads.stream().map(CheckCommand::json).toList())));
    } else {
      out().println(Printable.of(ground.remark()));
      if (settings.asIs()) {
        out()
            .println(
                "This is the load without asIs. With it, COPY reads the files unchanged and unchecked.");
      }
      loads.forEach(load -> print(load, settings, ground));
    }
    return Outcomes.exitCode(
        Totals.of(loads.stream().flatMap(load -> load.outcomes().stream()).toList()));
  }

  private Ground ground(Config config, TableName name) {
    String why =
        offline
            ? "--offline is set"
            : !options.namesTable() ? "no table is named" : "no warehouse is configured";
    Setup setup = null;
    if (!offline && options.namesTable() && config.hasWarehouse()) {
      try {
        setup = config.setup();
      } catch (Mistakes e) {
        why = "the warehouse's settings are incomplete (" + e.lines().getFirst() + ")";
      }
    }
    if (setup == null) {
      return new Ground(
          Optional.empty(),
          WarehouseSettings.DEFAULT_SLICES,
          S3Url.parse("s3://your-bucket/sluice/"),
          CopyAccess.DEFAULT_ROLE,
          "Checked as for a new table, since " + why + ".");
    }
    try (Warehouse warehouse = new Warehouse(setup.warehouse(), 1)) {
      Optional<Table> table = new Catalog(warehouse).describe(name);
      return new Ground(
          table,
          new SystemViews(warehouse, setup.warehouse().slices()).slices(),
          setup.staging().url().resolve("FEED/LOAD/"),
          setup
              .warehouse()
              .iamRole()
              .map(CopyAccess::role)
              .orElse(CopyAccess.keys(Masking.MASK, Masking.MASK, Optional.empty())),
          table.isPresent()
              ? "Checked against the table " + name + "."
              : "There is no table " + name + " yet.");
    }
  }

  /**
   * Files with other columns take a load of their own, which meets the table as the last left it.
   */
  private List<Planned> plan(FeedSettings settings, Ground ground) throws IOException {
    List<Planned> loads = new ArrayList<>();
    Optional<Table> table = ground.table();
    List<Delivery> waiting = options.deliveries(settings);
    try (Scratch.Folder scratch =
        new Scratch(Path.of(System.getProperty("java.io.tmpdir"))).newFolder()) {
      while (!waiting.isEmpty()) {
        Rehearsal rehearsal =
            new Rehearsal(settings, waiting, table, ground.slices(), scratch.path());
        Prepared prepared;
        try (ProgressLine _ = new ProgressLine(err(), rehearsal::progress)) {
          prepared = rehearsal.preparation().checkOnly();
        }
        loads.add(
            new Planned(
                prepared,
                prepared.deliveries().stream().map(Outcome::of).toList(),
                rehearsal.script(prepared, ground.staging(), ground.access()).text()));
        table = prepared.table();
        waiting = waiting.subList(prepared.deliveries().size(), waiting.size());
      }
    }
    return loads;
  }

  private void print(Planned load, FeedSettings settings, Ground ground) {
    Prepared prepared = load.prepared();
    out().println();
    prepared
        .deliveries()
        .forEach(
            checked -> checked.layouts().forEach(layout -> out().println(Printable.of(layout))));
    TextTable files = new TextTable("file", "would be", "read", "loaded", "rejected");
    for (Outcome outcome : load.outcomes()) {
      RowCounts rows = outcome.rows().orElseThrow();
      files.add(
          outcome.delivery().name(),
          outcome.verdict() == Verdict.DEAD ? "refused" : outcome.label(),
          rows.read(),
          rows.loaded(),
          rows.rejected());
    }
    out().println();
    files.print(out());
    load.outcomes().forEach(outcome -> Outcomes.explain(outcome, out()));
    if (!load.sql().isEmpty()) {
      TextTable columns = new TextTable("column", "type");
      prepared.columns().forEach(column -> columns.add(column.name(), column.type().sql()));
      out().println();
      columns.print(out());
      prepared.notes().forEach(note -> out().println(Printable.of(note)));
      out()
          .printf(
              "%nPlan: %s %d rows, from %s parts cut for %d slices.%n%n",
              Form.spelling(prepared.rules().mode()),
              prepared.rows(),
              Form.spelling(settings.plan().codec()),
              ground.slices());
      load.sql().lines().forEach(line -> out().println(Printable.of(line)));
    }
  }

  private static Object json(Planned load) {
    return Json.object(
        "files", load.outcomes().stream().map(outcome -> Outcomes.json(outcome, null)).toList(),
        "columns",
            load.prepared().columns().stream()
                .map(column -> Json.object("name", column.name(), "type", column.type().sql()))
                .toList(),
        "notes", load.prepared().notes(),
        "rows", load.prepared().rows(),
        "sql", load.sql());
  }
}
