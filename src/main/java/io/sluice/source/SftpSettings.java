package io.sluice.source;

import io.sluice.settings.Form;
import io.sluice.settings.Secret;
import io.sluice.settings.Section;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;

/** How to log in to an SFTP server, and how to know that it is the right one. */
public record SftpSettings(
    Optional<Secret> password,
    Optional<Path> key,
    Optional<Secret> passphrase,
    Optional<Path> knownHosts,
    Duration timeout) {

  static SftpSettings read(Section sftp, Path baseDirectory, boolean inUse) {
    Form<Path> file =
        Form.parsed(text ->
            text.startsWith("~/")
                ? home().resolve(text.substring(2))
                : baseDirectory.resolve(text));
    SftpSettings settings =
        new SftpSettings(
            sftp.optional("password", Secret.FORM, "The SFTP user's password."),
            sftp.optional("key", file, "The file that holds the SFTP user's private key."),
            sftp.optional("passphrase", Secret.FORM, "The passphrase of the private key."),
            sftp.optional(
                "knownHosts",
                file,
                "The file that lists the server's host key; by default ~/.ssh/known_hosts."),
            sftp.get(
                "timeout",
                Form.DURATION,
                Duration.ofSeconds(60),
                "How long the server may stay silent before Sluice connects again."));
    if (inUse && !sftp.has("password") && !sftp.has("key")) {
      sftp.refuse("password", "is missing. A source on SFTP needs sftp.password or sftp.key.");
    }
    if (sftp.has("passphrase") && !sftp.has("key")) {
      sftp.refuse("passphrase", "needs sftp.key; for a login password use sftp.password");
    }
    if (settings.timeout.isZero() || settings.timeout.toDays() > 0) {
      sftp.refuse("timeout", "must be more than 0s and less than 1d");
    }
    return settings;
  }

  Path knownHostsFile() {
    return knownHosts.orElseGet(() -> home().resolve(".ssh/known_hosts"));
  }

  private static Path home() {
    return Path.of(System.getProperty("user.home"));
  }
}
