package io.sluice.staging;

import io.sluice.model.S3Url;
import io.sluice.settings.Form;
import io.sluice.settings.Section;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/** Where parts are staged, and how they are stored. */
public record StagingSettings(
    S3Url url,
    Encryption encryption,
    Optional<String> kmsKey,
    Map<String, String> tags,
    Duration maxAge) {
  /** Load errors name an object in 256 bytes, and the rest of a part's URL takes up to 116. */
  private static final int MAX_URL_LENGTH = 140;

  public enum Encryption {
    BUCKET_DEFAULT,
    SSE_S3,
    SSE_KMS
  }

  public static StagingSettings read(Section staging) {
    StagingSettings settings =
        new StagingSettings(
            staging
                .required(
                    "url",
                    Form.parsed(StagingSettings::prefix),
                    "The prefix below which parts wait for COPY: `s3://BUCKET/PREFIX/`.")
                .orElse(new S3Url("", "")),
            staging.get(
                "encryption",
                Form.oneOf(Encryption.class),
                staging.has("kmsKey") ? Encryption.SSE_KMS : Encryption.BUCKET_DEFAULT,
                "How what Sluice puts in that bucket is encrypted; `sse-kms` if a key is named."),
            staging.optional(
                "kmsKey", Form.TEXT, "The KMS key's id or ARN; by default the bucket's."),
            staging
                .optional("tags", Form.TEXT.byName(), "Tags for staged objects, as `name: value`.")
                .orElse(Map.of()),
            staging.get(
                "maxAge",
                Form.DURATION,
                Duration.ofDays(3),
                "The age at which the sweep removes what a crashed load left staged. It must exceed the longest load."));
    if (settings.kmsKey.isPresent() && settings.encryption != Encryption.SSE_KMS) {
      staging.refuse("kmsKey", "needs encryption: sse-kms");
    }
    return settings;
  }

  /** Beside the staging prefix, so that a lifecycle rule on that one does not expire them. */
  public S3Url deadLetters() {
    return new S3Url(url.bucket(), url.key().replaceFirst("/$", "-") + "dead-letters/");
  }

  /** Redshift does not document how it reads other characters in a manifest's URLs. */
  public static S3Url prefix(String text) {
    S3Url url = S3Url.parse(text).folder();
    if (!url.key().matches("[A-Za-z0-9/._=-]*") || url.toString().length() > MAX_URL_LENGTH) {
      throw new IllegalArgumentException(
          "expected at most " + MAX_URL_LENGTH + " letters, digits and / . _ = -");
    }
    return url;
  }
}
