package io.sluice.source;

import io.sluice.model.S3Url;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.IOUtils;
import software.amazon.awssdk.awscore.AwsRequestOverrideConfiguration;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.CompletedPart;

/**
 * Uploads a stream of unknown length, of which one part at a time is on disk and none in heap.
 *
 * @param part the scratch file to use
 */
record S3Upload(S3Client s3, S3Url object, Path part) {
  private static final AwsRequestOverrideConfiguration TIME_LIMIT =
      AwsRequestOverrideConfiguration.builder().apiCallTimeout(Duration.ofMinutes(30)).build();
  private static final long FIRST_PART_BYTES = 8 << 20;

  void send(InputStream content) throws IOException {
    if (fill(content, FIRST_PART_BYTES) < FIRST_PART_BYTES) {
      s3.putObject(
          request ->
              request.bucket(object.bucket()).key(object.key()).overrideConfiguration(TIME_LIMIT),
          part);
      return;
    }
    String upload =
        s3.createMultipartUpload(request ->
                request.bucket(object.bucket()).key(object.key()).overrideConfiguration(TIME_LIMIT))
            .uploadId();
    try {
      sendParts(upload, content);
    } catch (IOException | RuntimeException e) {
      try {
        s3.abortMultipartUpload(request ->
            request
                .bucket(object.bucket())
                .key(object.key())
                .uploadId(upload)
                .overrideConfiguration(TIME_LIMIT));
      } catch (SdkException left) {
        e.addSuppressed(left);
      }
      throw e;
    }
  }

  private void sendParts(String upload, InputStream rest) throws IOException {
    List<CompletedPart> parts = new ArrayList<>();
    // Parts double every thousand, so that S3's 10,000 are enough for the largest object.
    do {
      int number = parts.size() + 1;
      String etag =
          s3.uploadPart(
                  request ->
                      request
                          .bucket(object.bucket())
                          .key(object.key())
                          .uploadId(upload)
                          .partNumber(number)
                          .overrideConfiguration(TIME_LIMIT),
                  part)
              .eTag();
      parts.add(CompletedPart.builder().partNumber(number).eTag(etag).build());
    } while (fill(rest, FIRST_PART_BYTES << (parts.size() / 1000)) > 0);
    s3.completeMultipartUpload(request ->
        request
            .bucket(object.bucket())
            .key(object.key())
            .uploadId(upload)
            .multipartUpload(whole -> whole.parts(parts))
            .overrideConfiguration(TIME_LIMIT));
  }

  private long fill(InputStream content, long bytes) throws IOException {
    try (OutputStream out = Files.newOutputStream(part)) {
      return IOUtils.copyLarge(content, out, 0, bytes);
    }
  }
}
