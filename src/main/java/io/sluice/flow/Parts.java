package io.sluice.flow;

import io.sluice.config.FeedSettings;
import io.sluice.model.S3Url;
import io.sluice.parts.Part;
import io.sluice.plan.Checked;
import io.sluice.plan.Preparation;
import io.sluice.plan.Prepared;
import io.sluice.plan.Targets;
import io.sluice.staging.PartNames;
import io.sluice.staging.manifests.StagedObject;
import io.sluice.warehouse.Catalog;
import io.sluice.warehouse.CopyFormat;
import io.sluice.warehouse.SystemViews;
import java.util.Iterator;
import java.util.Optional;
import java.util.OptionalLong;

/** Checks a batch against its table and hands out its parts as they are compressed. */
public final class Parts {
  private final Catalog catalog;
  private final SystemViews views;
  private final StagedFolders folders;

  Parts(Catalog catalog, SystemViews views, StagedFolders folders) {
    this.catalog = catalog;
    this.views = views;
    this.folders = folders;
  }

  public void describeTable(Load load) {
    load.table = catalog.describe(load.settings().table());
  }

  public Iterator<Upload> write(Load load) {
    load.enter(Phase.STAGE);
    load.parts.clear();
    Preparation preparation = load.preparation.orElseGet(() -> prepare(load));
    load.preparation = Optional.of(preparation);
    var pass = preparation.nextPass();
    load.hold(pass);
    S3Url folder = folders.open(load);
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        boolean more = pass.hasNext();
        if (!more) {
          load.enter(Phase.UPLOAD);
        }
        return more;
      }

      @Override
      public Upload next() {
        Part part = pass.next();
        S3Url url = folder.resolve(PartNames.part(part, load.settings().plan().codec()));
        return new Upload(
            part.file(),
            new Staged(
                new StagedObject(url, part.bytes()), OptionalLong.of(part.rows()), part.spans()));
      }
    };
  }

  /** Takes the pass's findings, unless its parts must be written again. */
  public void finish(Load load) {
    load.preparation.flatMap(Preparation::result).ifPresent(prepared -> accept(load, prepared));
  }

  private Preparation prepare(Load load) {
    FeedSettings settings = load.settings();
    return new Preparation(
        new Preparation.Request(
            load.batch.undecided(),
            settings.table(),
            settings.tableToFit(load.table),
            settings.plan(),
            // Each of several COPYs is to keep every slice busy.
            views.slices() * settings.batch().copies(),
            load.scratch(),
            true,
            load.id(),
            load.started));
  }

  private static void accept(Load load, Prepared prepared) {
    Findings.accept(
        load,
        prepared.deliveries().stream().map(Outcome::of).toList(),
        prepared.deliveries().stream()
            .filter(Checked::looksUnfinished)
            .map(Checked::delivery)
            .toList());
    load.notes.addAll(prepared.notes());
    load.target = Targets.of(prepared, load.table.isPresent());
    load.format =
        Optional.of(CopyFormat.plain(load.settings().plan().codec(), prepared.nullMarker()));
  }
}
