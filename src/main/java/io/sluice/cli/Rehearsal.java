package io.sluice.cli;

import io.sluice.config.FeedSettings;
import io.sluice.model.Delivery;
import io.sluice.model.LoadId;
import io.sluice.model.S3Url;
import io.sluice.plan.Preparation;
import io.sluice.plan.Prepared;
import io.sluice.plan.Targets;
import io.sluice.schema.Table;
import io.sluice.staging.PartNames;
import io.sluice.warehouse.Copies;
import io.sluice.warehouse.CopyAccess;
import io.sluice.warehouse.CopyFormat;
import io.sluice.warehouse.Script;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** A batch as a load would check it and the SQL that it would run, with no service around it. */
final class Rehearsal {
  private final FeedSettings settings;
  private final boolean tableExists;
  private final long bytes;
  private final Instant time = Instant.now();
  private final LoadId id = LoadId.at(time);
  private final Preparation preparation;

  Rehearsal(
      FeedSettings settings,
      List<Delivery> deliveries,
      Optional<Table> table,
      int slices,
      Path scratch) {
    this.settings = settings;
    this.tableExists = table.isPresent();
    this.bytes = deliveries.stream().mapToLong(Delivery::bytes).sum();
    this.preparation =
        new Preparation(
            new Preparation.Request(
                deliveries,
                settings.table(),
                settings.tableToFit(table),
                settings.plan(),
                slices,
                scratch,
                false,
                id.text(),
                time));
  }

  Preparation preparation() {
    return preparation;
  }

  String progress() {
    return ProgressLine.of(preparation.bytesRead(), bytes)
        + " read"
        + (preparation.plannedParts() > 1 ? ", into " + preparation.plannedParts() + " parts" : "");
  }

  Script script(Prepared prepared, S3Url folder, CopyAccess access) {
    List<Copies.Source> sources =
        prepared.rows() == 0
            ? List.of()
            : List.of(
                new Copies.Source(
                    folder.resolve(PartNames.manifest(1, 1)), OptionalLong.of(prepared.rows())));
    Copies copies =
        new Copies(
            sources, CopyFormat.plain(settings.plan().codec(), prepared.nullMarker()), access);
    return Targets.of(prepared, tableExists)
        .map(target -> Script.of(target, copies, settings.write(), id.text()))
        .orElse(Script.NOTHING);
  }
}
