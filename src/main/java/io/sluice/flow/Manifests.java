package io.sluice.flow;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import io.sluice.model.S3Url;
import io.sluice.staging.PartNames;
import io.sluice.staging.manifests.Balance;
import io.sluice.staging.manifests.LoadAdvice;
import io.sluice.staging.manifests.Manifest;
import io.sluice.staging.manifests.StagedObject;
import io.sluice.warehouse.Copies;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.apache.camel.AggregationStrategy;
import org.apache.camel.Exchange;
import org.jspecify.annotations.Nullable;

/** Gathers the parts as their uploads end, and lists them in one manifest for each COPY. */
public final class Manifests implements AggregationStrategy {
  private final StagedFolders folders;

  Manifests(StagedFolders folders) {
    this.folders = folders;
  }

  @Override
  public Exchange aggregate(@Nullable Exchange earlier, @Nullable Exchange latest) {
    Exchange uploaded = requireNonNull(latest);
    Load load = requireNonNull(uploaded.getProperty(Load.PROPERTY, Load.class));
    load.parts.add(requireNonNull(uploaded.getProperty("upload", Upload.class)).staged());
    uploaded.getMessage().setBody(load);
    return uploaded;
  }

  public List<Upload> write(Load load) throws IOException {
    Map<StagedObject, OptionalLong> rows =
        load.parts.stream().collect(toMap(Staged::object, Staged::rows));
    List<StagedObject> objects = List.copyOf(rows.keySet());
    if (load.target.isEmpty() || objects.isEmpty()) {
      return List.of();
    }
    int copies =
        Math.min(
            objects.size(), load.settings().batch().copiesFor(StagedObject.totalBytes(objects)));
    List<Upload> manifests = new ArrayList<>();
    List<List<StagedObject>> groups = Balance.into(copies, objects);
    if (load.settings().asIs()) {
      load.notes.addAll(LoadAdvice.on(groups));
    }
    for (List<StagedObject> group : groups) {
      String name = PartNames.manifest(manifests.size() + 1, copies);
      Path file = load.scratch().resolve(name);
      try (OutputStream out = Files.newOutputStream(file)) {
        Manifest.write(group, out);
      }
      S3Url url = folders.open(load).resolve(name);
      load.manifests.add(
          new Copies.Source(
              url,
              sum(
                  group.stream()
                      .map(object -> rows.getOrDefault(object, OptionalLong.empty()))
                      .toList())));
      manifests.add(
          new Upload(
              file,
              new Staged(
                  new StagedObject(url, Files.size(file)), OptionalLong.empty(), List.of())));
    }
    return List.copyOf(manifests);
  }

  private static OptionalLong sum(List<OptionalLong> rows) {
    return rows.contains(OptionalLong.empty())
        ? OptionalLong.empty()
        : OptionalLong.of(rows.stream().mapToLong(OptionalLong::getAsLong).sum());
  }
}
