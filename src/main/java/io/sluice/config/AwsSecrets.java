package io.sluice.config;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.sluice.staging.Aws;
import io.sluice.staging.AwsSettings;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import software.amazon.awssdk.services.secretsmanager.SecretsManagerClient;
import software.amazon.awssdk.services.secretsmanager.model.ResourceNotFoundException;
import software.amazon.awssdk.services.secretsmanager.model.SecretsManagerException;

/** Reads AWS Secrets Manager, where each call is billed, and notices a rotation within a minute. */
final class AwsSecrets {
  private static final Duration FRESH_FOR = Duration.ofMinutes(1);

  private final Supplier<AwsSettings> settings;
  private final Map<String, Fetched> fetched = new HashMap<>();
  private boolean fetching;

  private record Fetched(String text, Instant time) {}

  AwsSecrets(Supplier<AwsSettings> settings) {
    this.settings = settings;
  }

  /** A secret by its name or ARN, or after a {@code #} one key of a secret that is JSON. */
  synchronized String read(String reference) {
    String[] parts = reference.split("#", 2);
    Fetched secret = fetched.get(parts[0]);
    if (secret == null || secret.time().plus(FRESH_FOR).isBefore(Instant.now())) {
      secret = new Fetched(fetch(parts[0]), Instant.now());
      fetched.put(parts[0], secret);
    }
    return parts.length == 1 ? secret.text() : key(secret.text(), parts[0], parts[1]);
  }

  private String fetch(String name) {
    if (fetching) {
      throw new IllegalArgumentException("the aws settings cannot come from Secrets Manager");
    }
    fetching = true;
    try (SecretsManagerClient client =
        new Aws(settings.get()).client(SecretsManagerClient.builder())) {
      String text = client.getSecretValue(request -> request.secretId(name)).secretString();
      if (text == null) {
        throw new IllegalArgumentException("the secret " + name + " is binary; store it as text");
      }
      return text;
    } catch (ResourceNotFoundException e) {
      throw new IllegalArgumentException("Secrets Manager has no secret " + name, e);
    } catch (SecretsManagerException e) {
      if (e.statusCode() >= 500 || e.isThrottlingException()) {
        throw e;
      }
      throw new IllegalArgumentException(
          "Secrets Manager does not give " + name + ": " + e.getMessage(), e);
    } finally {
      fetching = false;
    }
  }

  private static String key(String json, String name, String key) {
    JsonNode value;
    try {
      value = new ObjectMapper().readTree(json).get(key);
    } catch (JsonProcessingException quotesTheSecret) {
      value = null;
    }
    if (value == null || value.isNull() || value.isContainerNode()) {
      throw new IllegalArgumentException(
          "the secret " + name + " is not JSON with a key " + key + " that holds text or a number");
    }
    return value.asText();
  }
}
