package io.sluice.staging;

import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.config.Config;
import io.sluice.config.Setup;
import io.sluice.model.LoadId;
import io.sluice.model.S3Url;
import io.sluice.sandbox.Sandbox;
import io.sluice.sandbox.Sandboxes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.model.PutObjectRequest;
import software.amazon.awssdk.services.s3.model.S3Object;

class StagingTest {
  @TempDir Path folder;

  private Setup setup(String staging) throws IOException {
    String yaml =
        Sandboxes.provisioned().configYaml().replaceFirst("(?m)^staging:.*\n(  .*\n)*", "")
            + "staging: { "
            + staging
            + " }\n";
    return Config.read(Files.writeString(folder.resolve("sluice.yaml"), yaml)).setup();
  }

  @Test
  void theSweepRemovesOnlyWhatSluiceStagedAndNoLongerUses() throws IOException {
    Sandbox sandbox = Sandboxes.provisioned();
    Setup setup = setup("url: 's3://" + sandbox.bucket() + "/swept/', maxAge: 0s");
    try (Staging staging = new Staging(setup.staging(), new Aws(setup.aws()))) {
      S3Url running = staging.folder("orders", LoadId.at(Instant.EPOCH), false);
      S3Url crashed = staging.folder("orders", LoadId.at(Instant.EPOCH), false);
      List<String> toStay =
          List.of(
              running.key() + "part",
              staging.folder("orders", LoadId.at(Instant.EPOCH), true).key() + "part",
              "swept/orders/theirs/part");
      Stream.concat(toStay.stream(), Stream.of(crashed.key() + "part"))
          .forEach(key ->
              staging
                  .s3()
                  .putObject(
                      put -> put.bucket(sandbox.bucket()).key(key), RequestBody.fromString("x")));

      assertThat(staging.sweep(Set.of(running))).isEqualTo(1);

      assertThat(
              staging
                  .s3()
                  .listObjectsV2(list -> list.bucket(sandbox.bucket()).prefix("swept/"))
                  .contents())
          .extracting(S3Object::key)
          .containsExactlyInAnyOrderElementsOf(toStay);
    }
  }

  @Test
  void partsAreEncryptedAndTaggedAndDeadLettersOnlyEncrypted() throws IOException {
    StorageOptions options =
        new StorageOptions(
            setup("url: s3://bucket, kmsKey: my-key, tags: { expire: a b&c }").staging());

    PutObjectRequest part =
        options.applyTo(
            PutObjectRequest.builder().bucket("bucket").key("orders/load/part").build());
    PutObjectRequest letter =
        options.applyTo(
            PutObjectRequest.builder().bucket("bucket").key("dead-letters/report.json").build());

    assertThat(List.of(part, letter))
        .allMatch(put ->
            put.serverSideEncryptionAsString().equals("aws:kms")
                && put.ssekmsKeyId().equals("my-key"));
    assertThat(part.tagging()).isEqualTo("expire=a%20b%26c");
    assertThat(letter.tagging()).isNull();
  }
}
