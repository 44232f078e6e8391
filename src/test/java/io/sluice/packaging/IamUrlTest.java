package io.sluice.packaging;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.sandbox.Sandboxes;
import java.net.URI;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The driver loads the SDK's classes only for an IAM URL, and the Serverless module is older than
 * the SDK's core. IAM insists on TLS, so a login that has its password ends at the sandbox's lack
 * of it.
 */
class IamUrlTest {
  private static final String PROVISIONED =
      """
      <GetClusterCredentialsResponse><GetClusterCredentialsResult>
        <DbUser>IAM:loader</DbUser><DbPassword>temporary</DbPassword><Expiration>2020-01-01T00:00:00Z</Expiration>
      </GetClusterCredentialsResult></GetClusterCredentialsResponse>\
      """;
  private static final String SERVERLESS =
      """
      {"dbUser": "IAM:loader", "dbPassword": "temporary", "expiration": 1577836800, "nextRefreshTime": 1577836800}\
      """;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ClusterID=sales;DbUser=loader               | /redshift/            | Action=GetClusterCredentials
          isServerless=true;serverlessWorkGroup=sales | /redshift-serverless/ | "workgroupName":"sales"
          """)
  void theDriverFetchesAPasswordAndGoesOnToTheWarehouse(
      String options, String signedFor, String request) {
    int port = URI.create(Sandboxes.provisioned().psqlUrl()).getPort();
    try (AwsStub aws =
        new AwsStub(
            body -> new AwsStub.Answer(200, body.startsWith("{") ? SERVERLESS : PROVISIONED))) {
      String url =
          "jdbc:redshift:iam://127.0.0.1:%d/dev;Region=us-east-1;AccessKeyID=stub-id;SecretAccessKey=stub-key;endpointUrl=%s;%s"
              .formatted(port, aws.url(), options);

      assertThatThrownBy(() -> DriverManager.getConnection(url).close())
          .isInstanceOf(SQLException.class)
          .hasMessageContaining("The server does not support SSL");
      assertThat(aws.requests()).last().asString().contains(signedFor, request);
    }
  }
}
