package io.sluice.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.cli.Cli;
import io.sluice.config.Config;
import io.sluice.config.Setup;
import io.sluice.model.S3Url;
import io.sluice.staging.Aws;
import io.sluice.staging.Staging;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.wait.strategy.Wait;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;

/** An S3 server other than the sandbox's. COPY cannot read it, so this stops short of a load. */
@WithDocker
class S3ContainerTest {
  /** One more than a page of a listing, and than one request may delete. */
  private static final int OBJECTS = 1001;

  @Test
  void partsAreStagedListedAndCleared(@TempDir Path folder) throws IOException {
    try (GenericContainer<?> server = new GenericContainer<>("adobe/s3mock:4.9.1")) {
      server
          .withExposedPorts(9090)
          .waitingFor(Wait.forHttp("/").withStartupTimeout(Duration.ofMinutes(2)))
          .start();

      stagesListsAndClears(
          folder,
          "http://" + server.getHost() + ":" + server.getMappedPort(9090),
          "any-id",
          "any-key");
    }
  }

  static void stagesListsAndClears(Path folder, String endpoint, String keyId, String key)
      throws IOException {
    Path config =
        Files.writeString(
            folder.resolve("sluice.yaml"),
            """
            warehouse: { url: "jdbc:redshift://127.0.0.1/unused" }
            staging: { url: s3://parts/sluice/ }
            aws: { region: us-east-1, endpoint: "%s", accessKeyId: %s, secretAccessKey: %s }
            """
                .formatted(endpoint, keyId, key));
    Setup setup = Config.read(config).setup();
    S3Url parts = setup.staging().url();
    try (Staging staging = new Staging(setup.staging(), new Aws(setup.aws()))) {
      S3Client s3 = staging.s3();
      s3.createBucket(create -> create.bucket(parts.bucket()));
      for (int part = 0; part < OBJECTS; part++) {
        String name = parts.resolve(part + ".csv").key();
        s3.putObject(put -> put.bucket(parts.bucket()).key(name), RequestBody.fromString("1\n"));
      }

      Cli.run(
              "manifests",
              parts,
              "--batches",
              1,
              "--out",
              folder.resolve("out"),
              "--config",
              config)
          .ending(0);
      try (Stream<Path> written = Files.list(folder.resolve("out"))) {
        Path manifest =
            written
                .filter(file -> file.getFileName().toString().contains("manifest"))
                .findFirst()
                .orElseThrow();
        assertThat(
                Pattern.compile("s3://parts/sluice/\\d+\\.csv")
                    .matcher(Files.readString(manifest))
                    .results())
            .hasSize(OBJECTS);
      }

      staging.clear(parts);
      assertThat(s3.listObjectsV2(list -> list.bucket(parts.bucket())).contents()).isEmpty();
    }
  }
}
