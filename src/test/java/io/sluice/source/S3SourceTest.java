package io.sluice.source;

import static io.sluice.model.SluiceException.Kind.BLOCKED;
import static io.sluice.model.SluiceException.Kind.OUTAGE;
import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.model.Delivery;
import io.sluice.model.S3Url;
import io.sluice.sandbox.Injected;
import io.sluice.sandbox.S3Faults;
import io.sluice.sandbox.Sandbox;
import io.sluice.sandbox.Sandboxes;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProviderChain;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.http.apache.ApacheHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.DelegatingS3Client;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Request;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;

class S3SourceTest extends KeptContract {
  private final Sandbox sandbox = Sandboxes.provisioned();
  private final S3Faults faults = Sandboxes.faults(sandbox).s3();
  private final S3Url root = new S3Url(sandbox.bucket(), unique + "/in ${x} {{y}}&a=b#é/");

  @Override
  List<String> baseSettings() {
    return List.of(
        "from=" + root, "deadLetters.url=s3://" + sandbox.bucket() + "/" + unique + "/letters");
  }

  @Override
  void send(String name, String content) {
    put(root.resolve(name), content);
  }

  @Override
  String contentOf(String name) {
    return sandbox
        .s3Client()
        .getObjectAsBytes(request -> request.bucket(root.bucket()).key(root.resolve(name).key()))
        .asUtf8String();
  }

  @Override
  void edit(DeadLetter letter, String file, String content) {
    put(S3Url.parse(letter.place()).resolve(file), content);
  }

  private void put(S3Url object, String content) {
    sandbox
        .s3Client()
        .putObject(
            request -> request.bucket(object.bucket()).key(object.key()),
            RequestBody.fromString(content));
  }

  /** The sandbox keeps objects as files, and adds to a name while it writes. */
  @Override
  int longestName() {
    return 200;
  }

  @Test
  void anOutageIsRememberedUntilAPollSucceeds() throws Exception {
    send("a.csv.gz", "x");
    Injected outage = faults.answer(500, unique).always();
    Source source = watched();
    awaitTrouble(source, OUTAGE, "Cannot list s3://");
    outage.clear();
    Delivery delivery = awaitOne(source);
    Injected again = faults.answer(500, "a.csv.gz").always();
    assertFails(OUTAGE, "a.csv.gz", () -> text(delivery));
    again.clear();
    assertThat(text(delivery)).isEqualTo("x");
    assertThat(source.arrivals()).isEqualTo(1);
  }

  @Test
  void neitherPollsNorChecksCostARequestForEachFile() throws Exception {
    IntStream.range(0, 45).forEach(i -> send(i + ".csv", "x"));
    List<String> requests = faults.recordRequests();
    Source source = watched();
    List<Delivery> all = awaitWaiting(source, 45);
    stopAll();
    send(all.get(7).name(), "y");
    assertThat(source.changed(all)).containsExactly(all.get(7));
    assertThat(requests)
        .filteredOn(request -> request.matches("(?s)(GET|HEAD) [^ ?]*\\.csv .*"))
        .hasSizeBetween(1, 2);
  }

  @Test
  void listsEveryPage() throws Exception {
    List<String> names = List.of("a.csv", "b.csv", "c.csv", "d.csv", "e.csv");
    names.forEach(name -> send(name, "x"));
    S3Client shortPages =
        new DelegatingS3Client(sandbox.s3Client()) {
          @Override
          public ListObjectsV2Response listObjectsV2(ListObjectsV2Request request) {
            return super.listObjectsV2(request.toBuilder().maxKeys(2).build());
          }
        };
    List<String> requests = faults.recordRequests();
    assertThat(new S3Storage(() -> shortPages, root, temp).topFiles())
        .extracting(Entry::path)
        .isEqualTo(names);
    assertThat(requests).hasSize(3);
  }

  @Test
  void aLargeFileIsStoredInParts() throws Exception {
    byte[] content = new byte[(8 << 20) + 100];
    new Random(1).nextBytes(content);
    Source source = unwatched();
    source.store("a.bin", new ByteArrayInputStream(content));
    try (InputStream stored = source.waiting(1).oldest().get(0).files().get(0).open()) {
      assertThat(Arrays.mismatch(stored.readAllBytes(), content)).isEqualTo(-1);
    }
    assertThat(temp.resolve("scratch")).isEmptyDirectory();
  }

  @AfterEach
  void clearFaults() {
    faults.clear();
  }

  @Test
  void aLoadOfGoodFilesNeedsNoAccessToDeadLetters() throws Exception {
    Source load =
        Source.ofFiles(
            FEED,
            settings("deadLetters.url=s3://no-such-bucket/"),
            surroundings(camel()),
            List.of(write(temp.resolve("a.csv"), "x")),
            false);
    List<Delivery> good = awaitWaiting(load, 1);
    load.discardReports(good);
    load.archive(good);
    assertThat(load.waiting(1).deliveries()).isZero();
  }

  @Test
  void missingCredentialsBlockTheFeed() {
    try (S3Client nobody =
        S3Client.builder()
            .endpointOverride(sandbox.s3Endpoint())
            .forcePathStyle(true)
            .region(Region.of(sandbox.region()))
            .credentialsProvider(
                AwsCredentialsProviderChain.of(() -> {
                  throw new IllegalStateException("none here");
                }))
            .httpClientBuilder(ApacheHttpClient.builder())
            .build()) {
      assertFails(BLOCKED, "credentials", new S3Storage(() -> nobody, root, temp)::reach);
    }
  }

  @Test
  void aMissingBucketBlocksTheFeed() throws Exception {
    Source source = watched("from=s3://no-such-bucket/in/");
    awaitTrouble(source, BLOCKED, "NoSuchBucket");
    assertFails(BLOCKED, "NoSuchBucket", source::probe);
  }
}
