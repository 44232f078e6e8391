package io.sluice.redshift;

import static java.util.Objects.requireNonNull;

import io.sluice.flow.Connections;
import io.sluice.model.S3Url;
import java.sql.SQLException;
import java.util.UUID;

/** The warehouse and bucket that the environment names, and this run's scratch space in them. */
public final class Cluster {
  private final String schema = "sluice_test_" + UUID.randomUUID().toString().replace("-", "");
  private final String ledgerSchema = schema + "_ledger";

  public static boolean isWanted() {
    return Boolean.getBoolean("sluice.cluster");
  }

  public String schema() {
    return schema;
  }

  /** It only names the variables, so no secret is written to disk. */
  public String configYaml() {
    return """
    warehouse:
      url: "{{env:SLUICE_TEST_URL}}"
      iamRole: "{{env:SLUICE_TEST_IAM_ROLE:default}}"
      ledgerSchema: %s
      %s
      %s
    staging:
      url: "%s"
    aws:
      region: "{{env:AWS_REGION}}"
      %s
    """
        .formatted(
            ledgerSchema,
            ifSet("user", "SLUICE_TEST_USER"),
            ifSet("password", "SLUICE_TEST_PASSWORD"),
            stagingUrl(),
            ifSet("endpoint", "SLUICE_TEST_S3_ENDPOINT"));
  }

  /** Creates the two schemas. They and the staging prefix go when the JVM ends, also on Ctrl-C. */
  public void createUntilExit(Connections connections) {
    run(connections, "CREATE SCHEMA " + schema + "; CREATE SCHEMA " + ledgerSchema);
    Runtime.getRuntime().addShutdownHook(new Thread(() -> remove(connections)));
  }

  private void remove(Connections connections) {
    try {
      run(connections, "DROP SCHEMA " + schema + ", " + ledgerSchema + " CASCADE");
    } finally {
      connections.staging().clear(stagingUrl());
    }
  }

  private S3Url stagingUrl() {
    String url =
        requireNonNull(
            System.getenv("SLUICE_TEST_STAGING"),
            "Set SLUICE_TEST_STAGING and the other variables in docs/testing.md.");
    return S3Url.parse(url).folder().resolve(schema + "/");
  }

  private static void run(Connections connections, String sql) {
    try {
      connections.warehouse().show(sql, line -> {});
    } catch (SQLException e) {
      throw new IllegalStateException("The cluster did not run " + sql, e);
    }
  }

  private static String ifSet(String key, String variable) {
    return System.getenv(variable) == null ? "" : key + ": \"{{env:" + variable + "}}\"";
  }
}
