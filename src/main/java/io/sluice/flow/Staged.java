package io.sluice.flow;

import io.sluice.model.Delivery;
import io.sluice.model.S3Url;
import io.sluice.model.SourceFile;
import io.sluice.parts.Part;
import io.sluice.staging.manifests.StagedObject;
import java.util.List;
import java.util.OptionalLong;

/**
 * An object that COPY reads.
 *
 * @param rows empty if Sluice did not read it
 * @param spans where its rows came from
 */
record Staged(StagedObject object, OptionalLong rows, List<Part.Span> spans) {
  /** A sender's own file: all its lines, however many, are that file's. */
  static Staged unread(S3Url url, Delivery delivery, SourceFile file) {
    return new Staged(
        new StagedObject(url, file.bytes()),
        OptionalLong.empty(),
        List.of(new Part.Span(delivery.id(), file.name(), 0, 0, 0)));
  }
}
