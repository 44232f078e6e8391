package io.sluice.staging;

import io.sluice.model.Masking;
import io.sluice.model.SluiceException;
import java.time.Duration;
import java.util.List;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.awscore.client.builder.AwsClientBuilder;
import software.amazon.awssdk.awscore.client.builder.AwsSyncClientBuilder;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;
import software.amazon.awssdk.http.apache.ApacheHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.regions.providers.DefaultAwsRegionProviderChain;
import software.amazon.awssdk.services.s3.S3Client;

/** Builds AWS clients that share one identity and the same time limits. */
public final class Aws {
  private static final Duration CONNECT_LIMIT = Duration.ofSeconds(10);
  private static final Duration SILENCE_LIMIT = Duration.ofSeconds(60);

  /** Enough for a 1 GB part at 5 Mbit/s. A socket's own timeout does not cover a stalled write. */
  private static final Duration REQUEST_LIMIT = Duration.ofMinutes(30);

  private static final int MAX_CONNECTIONS = 128;

  private final AwsSettings settings;
  private final AwsCredentialsProvider provider;
  private final String region;

  public Aws(AwsSettings settings) {
    this.settings = settings;
    this.provider =
        settings.accessKeyId().isPresent()
            ? this::configuredKeys
            : DefaultCredentialsProvider.builder().build();
    this.region = settings.region().orElseGet(Aws::defaultRegion);
  }

  public String region() {
    return region;
  }

  /** The current credentials; temporary ones are renewed as they expire. */
  public AwsCredentials credentials() {
    AwsCredentials credentials = provider.resolveCredentials();
    Masking.remember(credentials.accessKeyId());
    Masking.remember(credentials.secretAccessKey());
    if (credentials instanceof AwsSessionCredentials session) {
      Masking.remember(session.sessionToken());
    }
    return credentials;
  }

  public S3Client s3(ExecutionInterceptor... interceptors) {
    return client(
        S3Client.builder()
            .forcePathStyle(settings.endpoint().isPresent())
            .crossRegionAccessEnabled(settings.endpoint().isEmpty()),
        interceptors);
  }

  public <B extends AwsClientBuilder<B, C> & AwsSyncClientBuilder<B, C>, C> C client(
      B builder, ExecutionInterceptor... interceptors) {
    settings.endpoint().ifPresent(builder::endpointOverride);
    return builder
        .region(Region.of(region))
        .credentialsProvider((AwsCredentialsProvider) this::credentials)
        .httpClientBuilder(
            ApacheHttpClient.builder()
                .connectionTimeout(CONNECT_LIMIT)
                .socketTimeout(SILENCE_LIMIT)
                .maxConnections(MAX_CONNECTIONS))
        .overrideConfiguration(client ->
            client
                .apiCallAttemptTimeout(REQUEST_LIMIT)
                .executionInterceptors(List.of(interceptors)))
        .build();
  }

  private AwsCredentials configuredKeys() {
    String id = settings.accessKeyId().orElseThrow().reveal();
    String secret = settings.secretAccessKey().orElseThrow().reveal();
    return settings
        .sessionToken()
        .<AwsCredentials>map(token -> AwsSessionCredentials.create(id, secret, token.reveal()))
        .orElseGet(() -> AwsBasicCredentials.create(id, secret));
  }

  private static String defaultRegion() {
    try {
      return new DefaultAwsRegionProviderChain().getRegion().id();
    } catch (SdkClientException e) {
      throw new SluiceException(
          SluiceException.Kind.BLOCKED, "No AWS region is known. Set aws.region or AWS_REGION.", e);
    }
  }
}
