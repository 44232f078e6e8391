package io.sluice.monitor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.cli.Cli;
import io.sluice.config.Config;
import io.sluice.config.Setup;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.apache.camel.impl.DefaultCamelContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WebPortTest {
  @TempDir Path folder;

  /** Settings whose warehouse and bucket are never reached. */
  static Setup setup(Path folder, String yaml) throws IOException {
    return Config.read(
            Files.writeString(
                folder.resolve("sluice.yaml"),
                """
                warehouse: { url: "jdbc:redshift://127.0.0.1:1/dev", user: loader, password: unused-password }
                staging: { url: "s3://bucket/staging/" }
                aws: { region: us-east-1, endpoint: "http://127.0.0.1:1", accessKeyId: unused-id, secretAccessKey: unused-key }
                service: { workDirectory: work }
                """
                    + yaml))
        .setup();
  }

  private Login login(String yaml) throws IOException {
    Setup setup = setup(folder, yaml);
    return Login.of(setup.web(), setup.service().workDirectory());
  }

  @Test
  void aGeneratedPasswordIsItsOwnersAloneAndSurvivesARestart() throws IOException {
    Login first = login("");
    Path file = Path.of(first.place());
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-------");
    assertThat(file).hasContent(first.password());
    assertThat(folder.resolve("work").toFile().list()).containsExactly("web-password");
    assertThat(login("").password()).isEqualTo(first.password()).hasSize(32);
    Files.delete(file);
    assertThat(login("").password()).isNotEqualTo(first.password());
  }

  @Test
  void aPasswordFileThatOthersCanReadIsRefused() throws IOException {
    Files.setPosixFilePermissions(
        Path.of(login("").place()), PosixFilePermissions.fromString("rw-r--r--"));
    assertThatThrownBy(() -> login("")).hasMessageContaining("open to other users");
  }

  @Test
  void aPasswordThatIsSetRotatesAndIsNeverEmpty() throws IOException {
    String settings = "web: { user: ops, password: '{{file:secret}}' }";
    Files.writeString(folder.resolve("secret"), "first-wörd");
    Login login = login(settings);
    assertThat(login.accepts(Instance.basic("ops", "first-wörd"))).isTrue();
    Files.writeString(folder.resolve("secret"), "second-wörd");
    assertThat(login.accepts(Instance.basic("ops", "first-wörd"))).isFalse();
    assertThat(login.accepts(Instance.basic("ops", "second-wörd"))).isTrue();
    Files.writeString(folder.resolve("secret"), "");
    assertThat(login.accepts(Instance.basic("ops", ""))).isFalse();
    assertThatThrownBy(() -> login(settings)).hasMessageContaining("web.password is empty");
  }

  @Test
  void aPortInUseStopsTheStartAndNamesTheSetting() throws IOException {
    try (WebPort first = WebPort.bind(setup(folder, "web: { port: 0 }").web())) {
      assertThat(first.address().getHost()).isEqualTo("127.0.0.1");
      int port = first.address().getPort();
      setup(folder, "web: { port: " + port + " }\nfeeds: { a: { from: a, table: a } }");
      assertThat(Cli.run("run", "--config", folder.resolve("sluice.yaml")).ending(2))
          .contains("port " + port, "web.port");
    }
  }

  @Test
  void aServiceThatIsNotRunningIsAliveButNotReady() {
    Health health = new Health(new DefaultCamelContext());
    assertThat(List.of(health.live().status(), health.ready().status())).containsExactly(200, 503);
  }
}
