package io.sluice.staging;

import io.sluice.model.LoadId;
import io.sluice.model.S3Url;
import io.sluice.model.SluiceException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.ObjectIdentifier;
import software.amazon.awssdk.services.s3.model.S3Error;
import software.amazon.awssdk.services.s3.model.S3Object;

/** The staging prefix: each attempt's own folder in it, and the removal of what is left there. */
public final class Staging implements AutoCloseable {
  /** Only what Sluice staged matches, so the sweep touches nothing else below the prefix. */
  private static final Pattern ATTEMPT = Pattern.compile("[\\w-]+/" + LoadId.PATTERN + "/");

  private static final int KEYS_A_DELETE = 1000;

  private final StagingSettings settings;
  private final S3Client s3;

  public Staging(StagingSettings settings, Aws aws) {
    this.settings = settings;
    this.s3 = aws.s3(new StorageOptions(settings));
  }

  public S3Client s3() {
    return s3;
  }

  /** Folders that are kept lie one level deeper, where the sweep does not match them. */
  public S3Url folder(String feed, LoadId load, boolean kept) {
    return settings.url().resolve((kept ? "kept/" : "") + feed + "/" + load + "/");
  }

  /** Lists first, so that an upload whose reply was lost goes too. */
  public void clear(S3Url folder) {
    delete(list(folder).map(S3Object::key).toList());
  }

  /** Removes the attempts whose newest object is too old, and returns how many objects went. */
  public int sweep(Set<S3Url> inUse) {
    Instant cutoff = Instant.now().minus(settings.maxAge());
    Map<S3Url, List<S3Object>> attempts = new HashMap<>();
    list(settings.url())
        .forEach(object -> {
          Matcher attempt = ATTEMPT.matcher(object.key().substring(settings.url().key().length()));
          if (attempt.lookingAt()) {
            attempts
                .computeIfAbsent(
                    settings.url().resolve(attempt.group()), folder -> new ArrayList<>())
                .add(object);
          }
        });
    attempts.keySet().removeAll(inUse);
    List<String> stale =
        attempts.values().stream()
            .filter(objects ->
                objects.stream().allMatch(object -> object.lastModified().isBefore(cutoff)))
            .flatMap(List::stream)
            .map(S3Object::key)
            .toList();
    delete(stale);
    return stale.size();
  }

  @Override
  public void close() {
    s3.close();
  }

  private Stream<S3Object> list(S3Url folder) {
    return s3
        .listObjectsV2Paginator(request -> request.bucket(folder.bucket()).prefix(folder.key()))
        .contents()
        .stream();
  }

  private void delete(List<String> keys) {
    for (int start = 0; start < keys.size(); start += KEYS_A_DELETE) {
      List<ObjectIdentifier> objects =
          keys.stream()
              .skip(start)
              .limit(KEYS_A_DELETE)
              .map(key -> ObjectIdentifier.builder().key(key).build())
              .toList();
      List<S3Error> errors =
          s3.deleteObjects(request ->
                  request
                      .bucket(settings.url().bucket())
                      .delete(delete -> delete.objects(objects).quiet(true)))
              .errors();
      if (!errors.isEmpty()) {
        throw SluiceException.blocked(
            "S3 did not delete "
                + errors.getFirst().key()
                + ": "
                + errors.getFirst().message()
                + ". Grant s3:DeleteObject on "
                + settings.url()
                + ".");
      }
    }
  }
}
