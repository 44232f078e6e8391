package io.sluice.cli;

import static java.util.Comparator.comparing;

import io.sluice.config.Config;
import io.sluice.flow.Connections;
import io.sluice.model.LoadId;
import io.sluice.model.S3Url;
import io.sluice.model.TableName;
import io.sluice.staging.PartNames;
import io.sluice.staging.manifests.Balance;
import io.sluice.staging.manifests.Manifest;
import io.sluice.staging.manifests.StagedObject;
import io.sluice.warehouse.Trial;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import software.amazon.awssdk.core.sync.RequestBody;

final class TuneCommand extends Command {
  private final ListingOptions listing = new ListingOptions();
  private String table = "";
  private String format = "";
  private List<Integer> choices = List.of(1, 2, 4, 8);

  TuneCommand() {
    super(
        "tune",
        "Times 1, 2, 4 and 8 COPYs in a row of objects in S3 into a scratch table, and names the best.");
  }

  @Override
  protected void declare(Syntax syntax) {
    listing.declare(syntax);
    syntax.required(
        "table",
        "TABLE",
        "The table whose columns and keys the scratch table takes. It is not changed.",
        text -> table = text);
    syntax.required(
        "format",
        "SQL",
        "COPY's options for the objects, such as \"FORMAT AS CSV GZIP IGNOREHEADER 1\".",
        text -> format = text);
    syntax.option(
        "batches",
        "N",
        "The choices to time; by default 1,2,4,8.",
        text -> choices = Stream.of(text.split(",", -1)).map(Integer::valueOf).toList());
  }

  @Override
  protected int call() throws IOException {
    if (Collections.min(choices) < 1) {
      throw usage("--batches must be at least 1.");
    }
    Config config = config();
    TableName like = config.forCommand(Optional.empty(), Map.of("table", table)).table();
    List<StagedObject> objects = listing.objects(config);
    List<Trial.Timing> timings = new ArrayList<>();
    try (Connections connections = Connections.open(config.setup());
        ProgressLine _ =
            new ProgressLine(err(), () -> "timed " + timings.size() + " of " + choices.size())) {
      for (int copies :
          choices.stream().map(choice -> Math.min(choice, objects.size())).distinct().toList()) {
        timings.add(time(connections, like, Balance.into(copies, objects)));
      }
    }
    Trial.Timing best = Collections.min(timings, comparing(Trial.Timing::time));
    if (json) {
      out()
          .println(
              Json.line(
                  Json.object(
                      "best",
                      best.copies(),
                      "timings",
                      timings.stream()
                          .map(timing ->
                              Json.object(
                                  "batches",
                                  timing.copies(),
                                  "rows",
                                  timing.rows(),
                                  "millis",
                                  timing.time().toMillis()))
                          .toList())));
    } else {
      TextTable results = new TextTable("batches", "rows", "time");
      timings.forEach(
          timing -> results.add(timing.copies(), timing.rows(), TextTable.seconds(timing.time())));
      results.print(out());
      out()
          .println(
              "The fastest was "
                  + best.copies()
                  + ". Set it with copy: { batches: "
                  + best.copies()
                  + " }");
    }
    return DONE;
  }

  private Trial.Timing time(
      Connections connections, TableName like, List<List<StagedObject>> batches)
      throws IOException {
    LoadId id = LoadId.at(Instant.now());
    S3Url folder = connections.staging().folder("tune", id, false);
    List<S3Url> manifests = new ArrayList<>();
    try {
      for (List<StagedObject> batch : batches) {
        ByteArrayOutputStream manifest = new ByteArrayOutputStream();
        Manifest.write(batch, manifest);
        S3Url url = folder.resolve(PartNames.manifest(manifests.size() + 1, batches.size()));
        connections
            .staging()
            .s3()
            .putObject(
                put -> put.bucket(url.bucket()).key(url.key()),
                RequestBody.fromBytes(manifest.toByteArray()));
        manifests.add(url);
      }
      return new Trial(connections.warehouse(), like, id)
          .time(manifests, connections::copyAccess, format);
    } finally {
      connections.staging().clear(folder);
    }
  }
}
