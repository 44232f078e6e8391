package io.sluice.cli;

import static java.util.Objects.requireNonNullElse;

import io.sluice.model.Printable;
import io.sluice.staging.PartNames;
import io.sluice.staging.manifests.Balance;
import io.sluice.staging.manifests.LoadAdvice;
import io.sluice.staging.manifests.Manifest;
import io.sluice.staging.manifests.StagedObject;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

final class ManifestsCommand extends Command {
  private final ListingOptions listing = new ListingOptions();
  private int count;
  private Path folder = Path.of("");

  ManifestsCommand() {
    super("manifests", "Writes manifests of equal bytes over objects that are already in S3.");
  }

  @Override
  protected void declare(Syntax syntax) {
    listing.declare(syntax);
    syntax.required("batches", "N", "How many manifests.", text -> count = Integer.parseInt(text));
    syntax.required("out", "DIR", "Where to write them.", text -> folder = Path.of(text));
  }

  @Override
  protected int call() throws IOException {
    if (count < 1) {
      throw usage("--batches must be at least 1.");
    }
    // Old manifests among new ones would load some objects twice.
    if (Stream.of(requireNonNullElse(folder.toFile().list(), new String[0]))
        .anyMatch(name -> name.matches("manifest.*\\.json"))) {
      throw usage(
          folder + " holds manifests already. Remove them, or name another folder with --out.");
    }
    List<List<StagedObject>> batches = Balance.into(count, listing.objects(configIfAny()));
    Files.createDirectories(folder);
    TextTable table = new TextTable("manifest", "objects", "bytes");
    List<Object> written = new ArrayList<>();
    for (List<StagedObject> batch : batches) {
      Path file = folder.resolve(PartNames.manifest(written.size() + 1, batches.size()));
      try (OutputStream manifest = Files.newOutputStream(file)) {
        Manifest.write(batch, manifest);
      }
      table.add(file, batch.size(), StagedObject.totalBytes(batch));
      written.add(
          Json.object(
              "file",
              file.toString(),
              "objects",
              batch.size(),
              "bytes",
              StagedObject.totalBytes(batch)));
    }
    List<String> advice = LoadAdvice.on(batches);
    if (json) {
      out().println(Json.line(Json.object("manifests", written, "warnings", advice)));
    } else {
      table.print(out());
      advice.forEach(warning -> err().println(Printable.of(warning)));
    }
    return DONE;
  }
}
