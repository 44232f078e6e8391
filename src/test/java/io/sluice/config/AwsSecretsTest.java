package io.sluice.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.util.Throwables.getStackTrace;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.sluice.cli.Cli;
import io.sluice.packaging.AwsStub;
import io.sluice.settings.Secret;
import io.sluice.warehouse.WarehouseSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AwsSecretsTest {
  private static final String ARN =
      "arn:aws:secretsmanager:us-east-1:123456789012:secret:prod/db-AbCdEf";
  private static final Map<String, String> SECRETS =
      Map.of(
          "plain",
          "hush $1 \\ {{env:HOME}}",
          ARN,
          "{\"username\": \"loader\", \"password\": \"hush-\\\"json\", \"port\": 5439}",
          "broken",
          "{\"password\": hushbroken}",
          "json",
          "{\"password\": \"hush-json\", \"none\": null, \"nested\": {\"a\": \"hush\"}}");

  @TempDir Path folder;
  @AutoClose private final AwsStub aws = new AwsStub(AwsSecretsTest::answer);

  @Test
  void aWholeSecretIsTheValueAsItIs() throws IOException {
    assertThat(password("{{aws:plain}}").reveal()).isEqualTo(SECRETS.get("plain"));
  }

  @Test
  void keysOfOneSecretCostOneCall() throws IOException {
    WarehouseSettings warehouse =
        Config.read(
                config(
                    "{{aws:" + ARN + "#username}}",
                    "{{aws:" + ARN + "#password}}:{{aws:" + ARN + "#port}}"))
            .setup()
            .warehouse();

    assertThat(warehouse.user()).contains("loader");
    assertThat(warehouse.password().orElseThrow().reveal()).isEqualTo("hush-\"json:5439");
    assertThat(aws.requests()).singleElement().asString().contains("stub-id/", "/secretsmanager/");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          absent          | Secrets Manager has no secret absent
          plain#password  | the secret plain is not JSON with a key password
          broken#password | the secret broken is not JSON with a key password
          json#other      | the secret json is not JSON with a key other
          json#none       | with a key none that holds text
          json#nested     | with a key nested that holds text
          binary          | the secret binary is binary
          denied          | secretsmanager:GetSecretValue
          """)
  void aSecretThatCannotBeHadNamesThePlaceAndTheCauseAndNoSecret(String reference, String cause) {
    assertThatThrownBy(() -> password("{{aws:" + reference + "}}").reveal())
        .hasMessageContainingAll("sluice.yaml:4", cause)
        .satisfies(
            failure -> assertThat(getStackTrace(failure)).doesNotContain("hush", "stub-key"));
  }

  @Test
  void aSecretThatIsDeniedNamesThePermission() throws IOException {
    assertThat(Cli.run("validate", "--config", config("{{aws:denied}}", "none")).ending(2))
        .contains("secretsmanager:GetSecretValue")
        .doesNotContain("stub-key");
  }

  @Test
  void aSecretInTheWrongPlaceIsNotPrinted() throws IOException {
    Path config = config("loader", "none");
    Files.writeString(
        config, Files.readString(config) + "service: { maxLoads: \"{{aws:plain}}\" }\n");

    assertThat(Cli.run("validate", "--config", config).ending(2))
        .contains("maxLoads")
        .doesNotContain("hush");
  }

  @Test
  void theKeysForSecretsManagerCannotComeFromIt() throws IOException {
    Path config = config("{{aws:plain}}", "none");
    Files.writeString(
        config, Files.readString(config).replace("stub-key", "\"{{aws:" + ARN + "}}\""));

    assertThat(Cli.run("validate", "--config", config).ending(2))
        .contains("cannot come from Secrets Manager");
  }

  private Secret password(String text) throws IOException {
    return Config.read(config("loader", text)).setup().warehouse().password().orElseThrow();
  }

  private Path config(String user, String password) throws IOException {
    return Files.writeString(
        folder.resolve("sluice.yaml"),
        """
        warehouse:
          url: jdbc:redshift://127.0.0.1/unused
          user: "%s"
          password: "%s"
        staging: { url: s3://bucket/prefix/ }
        aws: { region: us-east-1, endpoint: "%s", accessKeyId: stub-id, secretAccessKey: stub-key }
        """
            .formatted(user, password, aws.url()));
  }

  private static AwsStub.Answer answer(String request) {
    String name = request.replaceAll(".*\"SecretId\":\"([^\"]*)\".*", "$1");
    if (SECRETS.containsKey(name)) {
      return new AwsStub.Answer(
          200,
          new ObjectMapper().createObjectNode().put("SecretString", SECRETS.get(name)).toString());
    }
    return switch (name) {
      case "binary" -> new AwsStub.Answer(200, "{\"SecretBinary\": \"aHVzaA==\"}");
      case "denied" ->
          new AwsStub.Answer(
              400,
              "{\"__type\": \"AccessDeniedException\", \"Message\": \"not authorized to perform: secretsmanager:GetSecretValue\"}");
      default -> new AwsStub.Answer(400, "{\"__type\": \"ResourceNotFoundException\"}");
    };
  }
}
