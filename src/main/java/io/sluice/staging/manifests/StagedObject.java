package io.sluice.staging.manifests;

import io.sluice.model.S3Url;
import java.util.List;

/** An object that a COPY reads, with its exact size. */
public record StagedObject(S3Url url, long bytes) {
  public StagedObject {
    if (bytes < 0) {
      throw new IllegalArgumentException(url + " cannot have " + bytes + " bytes");
    }
  }

  public static long totalBytes(List<StagedObject> objects) {
    return objects.stream().mapToLong(StagedObject::bytes).sum();
  }
}
