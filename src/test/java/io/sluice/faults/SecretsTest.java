package io.sluice.faults;

import static io.sluice.faults.Campaign.patiently;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.jcraft.jsch.JSch;
import com.jcraft.jsch.KeyPair;
import io.sluice.cli.Sluice;
import io.sluice.sandbox.Injected;
import io.sluice.sandbox.Sandbox;
import io.sluice.sandbox.Sandboxes;
import io.sluice.sandbox.WarehouseFaults;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.apache.sshd.common.config.keys.AuthorizedKeyEntry;
import org.apache.sshd.common.config.keys.PublicKeyEntryResolver;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Each command runs in a process of its own, which knows a secret only from its settings. */
class SecretsTest {
  private static final String TOKEN = "MARKED+token/0123==";
  private static final String PASSPHRASE = "MARKED-passphrase";
  private static final String UNUSED_PASSWORD = "MARKED-password";
  private static final String WRONG_SFTP_PASSWORD = "MARKED-sftp";

  private final Site site = new Site("secrets", 0);
  private final Sandbox sandbox = site.sandbox;
  private final WarehouseFaults warehouse = Sandboxes.faults(sandbox).warehouse();
  private final Sender sender = site.at(Sender.Place.SFTP);
  private final List<String> secrets =
      List.of(
          "MARKED",
          sandbox.password(),
          sandbox.accessKey(),
          sandbox.secretKey(),
          sandbox.sftpPassword(),
          site.webPassword);

  @AfterEach
  void clearFaults() {
    site.close();
  }

  @Test
  void noSecretShowsAnywhereEvenAtTraceLevel() throws Exception {
    Path config = configWithEverySecret();
    Path file = Files.writeString(site.folder.resolve("a.csv"), "id\n1\n");
    List<String> statements = warehouse.recordStatements();
    // Servers quote what they were sent.
    String echo =
        String.join(" ", "syntax error near", sandbox.accessKey(), sandbox.secretKey(), TOKEN);
    warehouse.fail("^COPY.*" + sender.feed, "42601", echo);
    warehouse.rejectRow(sender.feed, 1);
    sender.send(Sender.Kind.CLEAN);

    try (Instance instance =
        new Instance(
            site,
            "a",
            Jvm.running(ShowingJmx.class),
            config,
            Map.of("SLUICE_LOG_LEVEL", "TRACE"))) {
      BooleanSupplier refused = instance.logs("refused the login");
      BooleanSupplier dead = instance.logs(" dead-lettered: ");
      patiently()
          .pollInterval(Duration.ofMillis(200))
          .until(() -> refused.getAsBoolean() && dead.getAsBoolean());
      Injected stuck = warehouse.fail("^COPY", "42601", echo).always();
      BooleanSupplier blocked = instance.logs(sender.feed + " blocked: ");
      sender.send(Sender.Kind.CLEAN);
      patiently().until(blocked::getAsBoolean);
      assertClean("the metrics", page(instance, "metrics"), sender.feed);
      assertClean("the status page", page(instance, ""), "syntax error near ***");
      BooleanSupplier shown = instance.logs(ShowingJmx.END);
      instance.closeInput();
      patiently().pollInterval(Duration.ofMillis(200)).until(shown::getAsBoolean);
      instance.kill();
      assertClean(
          "the log and JMX",
          String.join("\n", instance.log()),
          "TRACE",
          "syntax error near ***",
          "JMX org.apache.camel");
      assertThat(stuck.fired()).isPositive();
    }

    assertThat(statements)
        .as("the keys are really in use")
        .anyMatch(sql -> sql.contains(sandbox.secretKey()) && sql.contains(TOKEN));
    CompletableFuture<String> check =
        CompletableFuture.supplyAsync(
            () -> command(config, "check", file.toString(), "--table", site.name + ".checked"));
    assertClean(
        "validate",
        command(config, "validate", "--connect"),
        "syntax error near ***",
        "refused the login");
    assertClean("check", check.join(), "SECRET_ACCESS_KEY '***'");
    assertClean(
        "the ledger", site.sql("SELECT * FROM " + site.name + ".ledger").toString(), "sftp://");
    assertClean(
        "the reports",
        Audit.filesIn(sender.home()).stream()
            .map(stored -> Unchecked.get(() -> Files.readString(stored)))
            .collect(joining()),
        "rejected-by-redshift");
  }

  /** {@code proof} shows that the text is the one in which a secret would have been. */
  private void assertClean(String what, String text, String... proof) {
    assertThat(Stream.of(proof).filter(expected -> !text.contains(expected)))
        .as("missing from " + what)
        .isEmpty();
    assertThat(text.lines().filter(line -> secrets.stream().anyMatch(line::contains)).limit(5))
        .as("secrets in " + what)
        .isEmpty();
  }

  private String page(Instance instance, String path) throws IOException {
    String line =
        instance.log().stream()
            .filter(logged -> logged.contains("The status page is at "))
            .findFirst()
            .orElseThrow();
    URLConnection request =
        URI.create(line.replaceFirst(".* is at (\\S+) .*", "$1"))
            .resolve("/" + path)
            .toURL()
            .openConnection();
    request.setRequestProperty(
        "Authorization",
        "Basic "
            + Base64.getEncoder().encodeToString(("sluice:" + site.webPassword).getBytes(UTF_8)));
    try (InputStream body = request.getInputStream()) {
      return new String(body.readAllBytes(), UTF_8);
    }
  }

  private static String command(Path config, String... arguments) {
    ProcessBuilder command =
        new ProcessBuilder(new ArrayList<>(Jvm.running(Sluice.class))).redirectErrorStream(true);
    command.command().addAll(List.of(arguments));
    command.command().addAll(List.of("--config", config.toString()));
    command.environment().put("SLUICE_LOG_LEVEL", "TRACE");
    return Unchecked.get(() -> new String(command.start().getInputStream().readAllBytes(), UTF_8));
  }

  private Path configWithEverySecret() throws Exception {
    KeyPair key = KeyPair.genKeyPair(new JSch(), KeyPair.ECDSA, 256);
    key.writePrivateKey(site.folder.resolve("key").toString(), PASSPHRASE.getBytes(UTF_8));
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    key.writePublicKey(line, "test");
    sandbox.authorizeSftpKey(
        AuthorizedKeyEntry.parseAuthorizedKeyEntry(line.toString(UTF_8))
            .resolvePublicKey(null, PublicKeyEntryResolver.FAILING));
    String feed = sender.settings();
    String password = "password: " + sandbox.sftpPassword();
    return site.config(
        "a",
        yaml ->
            yaml.replace("  iamRole: default\n", "")
                .replace("password: " + sandbox.password(), "password: " + UNUSED_PASSWORD)
                .replace("?ssl=false", "?ssl=false&password=" + sandbox.password())
                .replace("aws:\n", "aws:\n  sessionToken: '" + TOKEN + "'\n")
                .replaceAll("(?m)^  \\w+: \\{ table:.*\n", "")
                .replace(
                    "feeds:\n",
                    "feeds:\n"
                        + feed.replace(password, "key: key, passphrase: " + PASSPHRASE)
                        + feed.replace(sender.feed + ":", "by_password:")
                            .replace("table:", "include: none, table:")
                        + feed.replace(sender.feed + ":", "locked_out:")
                            .replace(password, "password: " + WRONG_SFTP_PASSWORD)));
  }
}
