package io.sluice.flow;

import io.sluice.parts.Part;
import io.sluice.staging.manifests.StagedObject;
import java.io.File;
import java.util.List;
import java.util.OptionalLong;

/**
 * A scratch file on its way to S3: a part or a manifest.
 *
 * @param rows empty for a manifest, and for a file that Sluice did not read
 * @param spans where its rows came from
 */
public record Upload(File file, StagedObject object, OptionalLong rows, List<Part.Span> spans) {
  public String key() {
    return object.url().key();
  }
}
