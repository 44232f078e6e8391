package io.sluice.flow;

import io.sluice.staging.manifests.Balance;

import java.util.ArrayList;
import io.sluice.warehouse.Copies;
import java.nio.file.Files;
import java.io.IOException;
import java.util.List;
import io.sluice.staging.manifests.Manifest;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import java.util.OptionalLong;
import java.io.OutputStream;
import io.sluice.staging.PartNames;
import java.nio.file.Path;
import io.sluice.model.S3Url;
import io.sluice.staging.manifests.StagedObject;
import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toMap;

import org.apache.camel.AggregationStrategy;
import org.apache.camel.Exchange;

/** Gathers the parts as their uploads end, and lists them in one manifest for each COPY. */
public final class Manifests implements AggregationStrategy {
  private final StagedFolders folders;

  Manifests(StagedFolders folders) {
    this.folders = folders;
  }

  @Override
  public Exchange aggregate(@Nullable Exchange earlier, Exchange uploaded) {
    Load load = uploaded.getProperty(Load.PROPERTY, Load.class);
    load.parts.add(uploaded.getProperty("upload", Upload.class));
    uploaded.getMessage().setBody(load);
    return uploaded;
  }

  public List<Upload> write(Load load) throws IOException {
    Map<StagedObject, OptionalLong> rows = load.parts.stream().collect(toMap(Upload::object, Upload::rows));
    List<StagedObject> objects = load.parts.stream().map(Upload::object).sorted(comparing(object -> object.url().key())).toList();
    if (load.target.isEmpty() || objects.isEmpty()) {
      return List.of();
    }
    int copies = Math.min(objects.size(), load.settings().batch().copiesFor(StagedObject.totalBytes(objects)));
    List<Upload> manifests = new ArrayList<>();
    for (List<StagedObject> group : Balance.into(copies, objects)) {
      String name = PartNames.manifest(manifests.size() + 1, copies);
      Path file = load.scratch().resolve(name);
      try (OutputStream out = Files.newOutputStream(file)) {
        Manifest.write(group, out);
      }
      S3Url url = folders.open(load).resolve(name);
      load.manifests.add(new Copies.Source(url, sum(group.stream().map(object -> rows.getOrDefault(object, OptionalLong.empty())).toList())));
      manifests.add(new Upload(file.toFile(), new StagedObject(url, Files.size(file)), OptionalLong.empty(), List.of()));
    }
    return manifests;
  }

  private static OptionalLong sum(List<OptionalLong> rows) {
    return rows.contains(OptionalLong.empty()) ? OptionalLong.empty() : OptionalLong.of(rows.stream().mapToLong(OptionalLong::getAsLong).sum());
  }
}
