package io.sluice.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.BufferedReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class SandboxTest {
  private static final String LONG_NAME = "n".repeat(100);

  @Test
  void keepsDataCredentialsAndPortsAndMayChangeKind(@TempDir Path dir) throws Exception {
    List<String> before;
    try (Sandbox sandbox = Sandbox.start(dir, Sandbox.Kind.PROVISIONED, 2);
        Client db = new Client(sandbox)) {
      before = identity(sandbox);
      db.run("CREATE TABLE t (" + LONG_NAME + " INT)");
      assertThatThrownBy(() -> new Client(sandbox.jdbcUrl(), sandbox.user(), "wrong"))
          .hasMessageContaining("password authentication failed");
      Files.writeString(dir.resolve("s3/sandbox/d"), "x\n");
      assertThat(db.rows("SELECT count(*) FROM stv_slices WHERE type = 'D'")).containsExactly("2");
      assertThat(sandbox.configYaml()).doesNotContain("slices");
      assertThatThrownBy(() -> Sandbox.start(dir, Sandbox.Kind.PROVISIONED, 2))
          .hasMessageContaining("already running");
    }
    try (Sandbox sandbox = Sandbox.start(dir, Sandbox.Kind.SERVERLESS, 8);
        Client db = new Client(sandbox)) {
      assertThat(identity(sandbox)).isEqualTo(before);
      assertThat(sandbox.configYaml()).contains("  slices: 8\n");
      assertThat(db.outcome("COPY t FROM 's3://sandbox/d' IAM_ROLE default CSV"))
          .contains("sys_load_error_detail");
      assertThat(db.rows("SELECT trim(column_name), error_code FROM sys_load_error_detail"))
          .containsExactly(LONG_NAME + "|1207");
      assertThat(Stream.of("stv_slices", "stl_load_commits", "stl_load_errors"))
          .allMatch(table -> db.outcome("SELECT * FROM " + table).startsWith("42501"));
    }
  }

  @Test
  void startsAgainAfterBeingKilled(@TempDir Path dir) throws Exception {
    String java = ProcessHandle.current().info().command().orElseThrow();
    Process killed =
        new ProcessBuilder(
                java,
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Victim.class.getName(),
                dir.toString())
            .redirectErrorStream(true)
            .start();
    try (BufferedReader output = killed.inputReader(UTF_8)) {
      assertThat(output.lines().anyMatch("committed"::equals)).isTrue();
    } finally {
      killed.destroyForcibly().waitFor();
    }
    try (Sandbox sandbox = Sandbox.start(dir, Sandbox.Kind.PROVISIONED, 1);
        Client db = new Client(sandbox)) {
      assertThat(db.rows("SELECT * FROM t")).containsExactly("1");
    }
  }

  static final class Victim {
    private Victim() {}

    public static void main(String[] args) throws Exception {
      try (Sandbox sandbox = Sandbox.start(Path.of(args[0]), Sandbox.Kind.PROVISIONED, 1);
          Client db = new Client(sandbox)) {
        db.run("CREATE TABLE t AS SELECT 1 AS a");
        System.out.println("committed");
        Thread.sleep(60_000);
      }
    }
  }

  @Test
  void answersTheSimpleProtocolThatPsqlUses() throws Exception {
    Sandbox sandbox = Sandboxes.provisioned();
    try (Client db =
        new Client(
            sandbox.jdbcUrl() + "&preferQueryMode=simple", sandbox.user(), sandbox.password())) {
      db.run("CREATE TEMP TABLE t (a VARCHAR(MAX)); INSERT INTO t VALUES ('a;b')", "");
      assertThat(db.outcome("SAVEPOINT a")).startsWith("0A000");
      assertThat(db.rows("SELECT * FROM t")).containsExactly("a;b");
    }
  }

  private static List<String> identity(Sandbox sandbox) {
    return List.of(
        sandbox.psqlUrl(),
        sandbox.s3Endpoint().toString(),
        sandbox.secretKey(),
        sandbox.sftpPassword(),
        sandbox.sftpKnownHostsLine());
  }
}
