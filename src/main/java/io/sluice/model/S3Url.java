package io.sluice.model;

import static java.util.Objects.requireNonNullElse;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An object or a prefix in S3. The key is plain text, never percent-encoded. */
public record S3Url(String bucket, String key) {
  private static final Pattern URL =
      Pattern.compile("s3://([a-z0-9][a-z0-9._-]{2,62})(?:/(.*))?", Pattern.DOTALL);

  public static S3Url parse(String text) {
    Matcher url = URL.matcher(text);
    if (!url.matches()) {
      throw new IllegalArgumentException("expected s3://bucket/prefix/");
    }
    return new S3Url(url.group(1), requireNonNullElse(url.group(2), ""));
  }

  /** This as a folder: its key is empty or ends in a slash. */
  public S3Url folder() {
    return key.isEmpty() || key.endsWith("/") ? this : new S3Url(bucket, key + "/");
  }

  public S3Url resolve(String name) {
    return new S3Url(bucket, folder().key + name);
  }

  @Override
  public String toString() {
    return "s3://" + bucket + "/" + key;
  }
}
