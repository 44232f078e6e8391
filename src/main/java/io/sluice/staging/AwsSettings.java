package io.sluice.staging;

import io.sluice.settings.Form;
import io.sluice.settings.Secret;
import io.sluice.settings.Section;
import java.net.URI;
import java.util.Optional;

/** Where AWS is and who Sluice is there. What is not set comes from the SDK's own defaults. */
public record AwsSettings(
    Optional<String> region,
    Optional<URI> endpoint,
    Optional<Secret> accessKeyId,
    Optional<Secret> secretAccessKey,
    Optional<Secret> sessionToken) {
  public static AwsSettings read(Section aws) {
    if (aws.has("accessKeyId") != aws.has("secretAccessKey")) {
      aws.refuse("accessKeyId", "and secretAccessKey go together; set both or neither");
    }
    return new AwsSettings(
        aws.optional(
            "region",
            Form.TEXT,
            "The staging bucket's region; by default the SDK's, such as `AWS_REGION`."),
        aws.optional(
            "endpoint",
            Form.parsed(AwsSettings::endpoint),
            "An endpoint other than Amazon's, such as the sandbox's."),
        aws.optional(
            "accessKeyId",
            Secret.FORM,
            "An access key; by default the SDK finds credentials, such as the container's role."),
        aws.optional("secretAccessKey", Secret.FORM, "The access key's secret."),
        aws.optional("sessionToken", Secret.FORM, "The session token of a temporary access key."));
  }

  private static URI endpoint(String text) {
    if (!text.matches("https?://[^\\s/@]+(/\\S*)?")) {
      throw new IllegalArgumentException("expected https://HOST or http://HOST:PORT");
    }
    return URI.create(text);
  }
}
