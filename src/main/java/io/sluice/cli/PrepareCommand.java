package io.sluice.cli;

import static java.util.Objects.requireNonNullElse;

import io.sluice.config.FeedSettings;
import io.sluice.flow.Outcome;
import io.sluice.flow.Scratch;
import io.sluice.flow.Totals;
import io.sluice.model.Delivery;
import io.sluice.model.Printable;
import io.sluice.model.S3Url;
import io.sluice.model.SluiceException;
import io.sluice.parts.Codec;
import io.sluice.parts.Part;
import io.sluice.plan.Preparation;
import io.sluice.plan.Prepared;
import io.sluice.staging.PartNames;
import io.sluice.staging.StagingSettings;
import io.sluice.staging.manifests.Manifest;
import io.sluice.staging.manifests.StagedObject;
import io.sluice.warehouse.CopyAccess;
import io.sluice.warehouse.WarehouseSettings;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

final class PrepareCommand extends Command {
  private static final String MANIFEST = PartNames.manifest(1, 1);
  private static final String SCRIPT = "load.sql";
  private final FileOptions options = new FileOptions();
  private Path folder = Path.of("");
  private int slices = WarehouseSettings.DEFAULT_SLICES;
  private @Nullable String codec;
  private String prefix = "s3://your-bucket/sluice/";

  PrepareCommand() {
    super(
        "prepare",
        "Checks files and writes their parts, manifest.json and load.sql, with no warehouse.");
  }

  @Override
  protected void declare(Syntax syntax) {
    options.declare(syntax);
    syntax.required("out", "DIR", "Where to write.", text -> folder = Path.of(text));
    syntax.option(
        "slices",
        "N",
        "The cluster's slices; by default 8.",
        text -> slices = Integer.parseInt(text));
    syntax.option("codec", "zstd|gzip", "The compression; by default zstd.", text -> codec = text);
    syntax.option(
        "prefix",
        "S3_URL",
        "Where you will upload the folder; the manifest and the SQL name it.",
        text -> prefix = text);
  }

  @Override
  protected int call() throws IOException {
    Codec.loadAhead();
    FeedSettings settings =
        options.settings(configIfAny(), codec == null ? Map.of() : Map.of("codec", codec));
    S3Url destination = checkedDestination();
    List<Delivery> deliveries = options.deliveries(settings);
    clearEarlierOutput();
    List<Part> parts = new ArrayList<>();
    Rehearsal rehearsal;
    Prepared prepared;
    // In the output folder, so that a finished part is renamed and not copied.
    try (Scratch.Folder scratch = new Scratch(folder).newFolder()) {
      rehearsal = new Rehearsal(settings, deliveries, Optional.empty(), slices, scratch.path());
      try (ProgressLine _ = new ProgressLine(err(), rehearsal::progress)) {
        prepared = write(rehearsal.preparation(), parts);
      }
      if (prepared.deliveries().size() < deliveries.size()) {
        throw new SluiceException(
            SluiceException.Kind.REFUSED,
            Printable.of(deliveries.get(prepared.deliveries().size()).name())
                + " has other columns than the files before it, so one COPY cannot load them all. Prepare it on its own.",
            null);
      }
      List<StagedObject> objects = new ArrayList<>();
      for (Part part : parts) {
        String name = PartNames.part(part, settings.plan().codec());
        Files.move(part.file(), folder.resolve(name));
        objects.add(new StagedObject(destination.resolve(name), part.bytes()));
      }
      if (!objects.isEmpty()) {
        try (OutputStream manifest = Files.newOutputStream(folder.resolve(MANIFEST))) {
          Manifest.write(objects, manifest);
        }
        Files.writeString(
            folder.resolve(SCRIPT),
            rehearsal.script(prepared, destination, CopyAccess.DEFAULT_ROLE).text());
      }
    }
    List<Outcome> outcomes = prepared.deliveries().stream().map(Outcome::of).toList();
    report(prepared, outcomes, parts);
    return Outcomes.exitCode(Totals.of(outcomes));
  }

  private static Prepared write(Preparation preparation, List<Part> parts) throws IOException {
    while (preparation.result().isEmpty()) {
      for (Part discarded : parts) {
        Files.delete(discarded.file());
      }
      parts.clear();
      try (var pass = preparation.nextPass()) {
        pass.forEachRemaining(parts::add);
      }
    }
    parts.sort(Comparator.comparingInt(Part::number));
    return preparation.result().orElseThrow();
  }

  private S3Url checkedDestination() {
    if (slices < 1) {
      throw usage("--slices must be at least 1.");
    }
    try {
      return StagingSettings.prefix(prefix);
    } catch (IllegalArgumentException e) {
      throw usage("--prefix is wrong: " + e.getMessage());
    }
  }

  /** Parts of an earlier run would be uploaded with these; a manifest shows that they are ours. */
  private void clearEarlierOutput() throws IOException {
    boolean ours = Files.exists(folder.resolve(MANIFEST)) && Files.exists(folder.resolve(SCRIPT));
    String[] names = requireNonNullElse(folder.toFile().list(), new String[0]);
    for (String name : names) {
      if (name.equals(MANIFEST)
          || name.equals(SCRIPT)
          || name.matches("part-\\d+\\.csv\\.(zst|gz)")) {
        Path file = folder.resolve(name);
        if (!ours
            || options.files.stream()
                .anyMatch(input ->
                    input.toAbsolutePath().normalize().equals(file.toAbsolutePath().normalize()))) {
          throw usage(file + " is in the way. Name an empty folder with --out.");
        }
        Files.delete(file);
      }
    }
  }

  private void report(Prepared prepared, List<Outcome> outcomes, List<Part> parts) {
    long bytes = parts.stream().mapToLong(Part::bytes).sum();
    if (json) {
      out()
          .println(
              Json.line(
                  Json.object(
                      "rows",
                      prepared.rows(),
                      "parts",
                      parts.size(),
                      "bytes",
                      bytes,
                      "notes",
                      prepared.notes(),
                      "files",
                      outcomes.stream().map(outcome -> Outcomes.json(outcome, null)).toList())));
      return;
    }
    outcomes.forEach(outcome -> Outcomes.explain(outcome, out()));
    prepared.notes().forEach(note -> out().println(Printable.of(note)));
    out()
        .println(
            parts.isEmpty()
                ? "No rows to load; nothing was written."
                : "Wrote "
                    + prepared.rows()
                    + " rows in "
                    + parts.size()
                    + " parts ("
                    + bytes
                    + " bytes), "
                    + MANIFEST
                    + " and "
                    + SCRIPT
                    + " to "
                    + folder
                    + ".");
  }
}
