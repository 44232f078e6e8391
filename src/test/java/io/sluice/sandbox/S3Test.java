package io.sluice.sandbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.NoSuchKeyException;
import software.amazon.awssdk.services.s3.model.PutObjectRequest;
import software.amazon.awssdk.services.s3.model.S3Exception;

@Timeout(60)
class S3Test {
  private final Sandbox sandbox = Sandboxes.provisioned();
  private final S3Faults faults = Sandboxes.faults(sandbox).s3();
  private final S3Client s3 = sandbox.s3Client();
  private final String key = "s3-test/" + UUID.randomUUID();

  @AfterEach
  void clearFaults() {
    faults.clear();
  }

  @Test
  void storesObjectsThatAskForEncryptionAndTags() {
    put(request -> request.serverSideEncryption("AES256").tagging("a=b"));
    put(request -> request.serverSideEncryption("aws:kms").ssekmsKeyId("alias/x"));
    assertThat(get()).isEqualTo("hello");
  }

  @Test
  void refusesAWrongSecret() {
    var wrong =
        StaticCredentialsProvider.create(AwsBasicCredentials.create(sandbox.accessKey(), "wrong"));
    assertThatThrownBy(() ->
            put(request -> request.overrideConfiguration(call -> call.credentialsProvider(wrong))))
        .isInstanceOfSatisfying(S3Exception.class, e -> assertThat(e.statusCode()).isEqualTo(403));
  }

  @Test
  void refusesAWrongChecksum() {
    assertThatThrownBy(() -> put(request -> request.checksumCRC32("AAAAAA==")))
        .isInstanceOf(S3Exception.class);
    assertThatThrownBy(this::get).isInstanceOf(NoSuchKeyException.class);
  }

  @Test
  void neverStoresADamagedUpload() {
    Injected damage = faults.damageUpload(key).always();
    assertThatThrownBy(() -> put(request -> {}))
        .isInstanceOfSatisfying(
            S3Exception.class,
            e -> assertThat(e.awsErrorDetails().errorCode()).isEqualTo("BadDigest"));
    assertThat(damage.fired()).isPositive();
    assertThatThrownBy(this::get).isInstanceOf(NoSuchKeyException.class);
  }

  @Test
  void theSdkRetriesThroughAnErrorAndAReset() {
    Injected error = faults.answer(500, key);
    Injected reset = faults.reset(key);
    put(request -> {});
    assertThat(List.of(error.fired(), reset.fired())).containsExactly(1, 1);
    assertThat(get()).isEqualTo("hello");
  }

  @Test
  void aLostObjectIsAcceptedAndAbsent() {
    faults.loseObject(key);
    put(request -> {});
    assertThatThrownBy(this::get).isInstanceOf(NoSuchKeyException.class);
  }

  @Test
  void deletesAndCredentialsFailUntilCleared() {
    put(request -> {});
    faults.refuseDeletes();
    assertThatThrownBy(() -> s3.deleteObject(request -> request.bucket(sandbox.bucket()).key(key)))
        .hasMessageContaining("AccessDenied");
    faults.expireCredentials();
    assertThatThrownBy(this::get).hasMessageContaining("ExpiredToken");
    faults.clear();
    assertThat(get()).isEqualTo("hello");
  }

  private void put(Consumer<PutObjectRequest.Builder> options) {
    s3.putObject(
        request -> options.accept(request.bucket(sandbox.bucket()).key(key)),
        RequestBody.fromString("hello"));
  }

  private String get() {
    return s3.getObjectAsBytes(request -> request.bucket(sandbox.bucket()).key(key)).asUtf8String();
  }
}
