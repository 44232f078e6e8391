package io.sluice.staging;

import software.amazon.awssdk.core.SdkRequest;
import software.amazon.awssdk.core.interceptor.Context;
import software.amazon.awssdk.core.interceptor.ExecutionAttributes;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;
import software.amazon.awssdk.services.s3.model.PutObjectRequest;
import software.amazon.awssdk.services.s3.model.ServerSideEncryption;
import software.amazon.awssdk.services.s3.model.Tag;
import software.amazon.awssdk.services.s3.model.Tagging;

/** Adds encryption and tags to uploads, as Camel's S3 producer cannot tag in the same request. */
final class StorageOptions implements ExecutionInterceptor {
  private final StagingSettings settings;

  StorageOptions(StagingSettings settings) {
    this.settings = settings;
  }

  @Override
  public SdkRequest modifyRequest(Context.ModifyRequest context, ExecutionAttributes attributes) {
    return context.request() instanceof PutObjectRequest put
            && put.bucket().equals(settings.url().bucket())
        ? applyTo(put)
        : context.request();
  }

  PutObjectRequest applyTo(PutObjectRequest put) {
    PutObjectRequest.Builder stored = put.toBuilder();
    if (settings.encryption() != StagingSettings.Encryption.BUCKET_DEFAULT) {
      stored.serverSideEncryption(
          settings.encryption() == StagingSettings.Encryption.SSE_S3
              ? ServerSideEncryption.AES256
              : ServerSideEncryption.AWS_KMS);
    }
    settings.kmsKey().ifPresent(stored::ssekmsKeyId);
    // Tags often drive expiry, so dead letters do not get them.
    if (!settings.tags().isEmpty()
        && put.key().startsWith(settings.url().key())
        && !put.key().startsWith(settings.deadLetters().key())) {
      stored.tagging(
          Tagging.builder()
              .tagSet(
                  settings.tags().entrySet().stream()
                      .map(tag -> Tag.builder().key(tag.getKey()).value(tag.getValue()).build())
                      .toList())
              .build());
    }
    return stored.build();
  }
}
