package io.sluice.cli;

import io.sluice.config.Config;
import io.sluice.model.Printable;
import io.sluice.model.S3Url;
import io.sluice.staging.Aws;
import io.sluice.staging.manifests.Listings;
import io.sluice.staging.manifests.StagedObject;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.s3.S3Client;

/** The objects that {@code manifests} and {@code tune} work on. */
final class ListingOptions {
  private String prefix = "";
  private @Nullable Path listing;

  void declare(Syntax syntax) {
    syntax.operands("S3_URL", 1, 1, text -> prefix = text);
    syntax.option(
        "listing",
        "FILE",
        "Reads the output of aws s3api list-objects, or a CSV of URL and size, and does not list S3.",
        text -> listing = Path.of(text));
  }

  List<StagedObject> objects(Config config) throws IOException {
    S3Url url;
    try {
      url = S3Url.parse(prefix);
    } catch (IllegalArgumentException e) {
      throw Command.usage(Printable.of(prefix) + ": " + e.getMessage());
    }
    List<StagedObject> objects;
    if (listing == null) {
      try (S3Client s3 = new Aws(config.aws()).s3()) {
        objects = Listings.live(s3, url);
      }
    } else if (Files.isReadable(listing)) {
      try (InputStream saved = Files.newInputStream(listing)) {
        objects = Listings.saved(listing.toString(), saved, url);
      }
    } else {
      throw Command.usage(listing + ": there is no such file, or it cannot be read.");
    }
    if (objects.isEmpty()) {
      throw Command.usage("There is no object with data below " + url + ". Check the prefix.");
    }
    return objects;
  }
}
