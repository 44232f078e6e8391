package io.sluice.monitor;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.config.WebSettings;
import io.sluice.model.Masking;
import io.sluice.model.SluiceException;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributes;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.HexFormat;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The one user of the web port. There is no default password. */
public final class Login {
  private static final String FILE = "web-password";
  private static final String SCHEME = "Basic ";
  private static final int RANDOM_BYTES = 16;
  private static final SecureRandom RANDOM = new SecureRandom();

  private final String user;
  private final Supplier<String> password;
  private final String place;

  private Login(String user, Supplier<String> password, String place) {
    this.user = user;
    this.password = password;
    this.place = place;
  }

  static Login of(WebSettings web, Path workDirectory) throws IOException {
    Login login;
    if (web.password().isPresent()) {
      login = new Login(web.user(), web.password().get()::reveal, "web.password");
    } else {
      Path file = workDirectory.toAbsolutePath().normalize().resolve(FILE);
      String generated = readOrGenerate(Files.createDirectories(workDirectory), file);
      login = new Login(web.user(), () -> Masking.remember(generated), file.toString());
    }
    if (login.password().isBlank()) {
      throw SluiceException.blocked(
          login.place + " is empty. Write a password there, or remove it to have one generated.");
    }
    return login;
  }

  public String user() {
    return user;
  }

  public String password() {
    return password.get();
  }

  /** The file or the setting that holds the password. */
  String place() {
    return place;
  }

  boolean accepts(@Nullable String authorization) {
    if (authorization == null
        || !authorization.regionMatches(true, 0, SCHEME, 0, SCHEME.length())) {
      return false;
    }
    // A password in a file is empty for a moment while it is rewritten.
    String current = password();
    return !current.isBlank()
        && MessageDigest.isEqual(
            authorization.substring(SCHEME.length()).getBytes(UTF_8),
            Base64.getEncoder().encode((user + ":" + current).getBytes(UTF_8)));
  }

  private static String readOrGenerate(Path folder, Path file) throws IOException {
    // A temporary file is its owner's alone from the first moment.
    Path fresh = Files.createTempFile(folder, FILE, null);
    try {
      PosixFileAttributes own = Files.readAttributes(fresh, PosixFileAttributes.class);
      byte[] random = new byte[RANDOM_BYTES];
      RANDOM.nextBytes(random);
      try {
        Files.move(Files.writeString(fresh, HexFormat.of().formatHex(random) + "\n"), file);
      } catch (FileAlreadyExistsException earlier) {
        // The work directory is by default in a folder where every user can write.
        PosixFileAttributes found =
            Files.readAttributes(file, PosixFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
        if (!found.owner().equals(own.owner())
            || !own.permissions().containsAll(found.permissions())) {
          throw SluiceException.blocked(
              file
                  + " is open to other users. Delete it to have a new password generated, or set web.password.");
        }
      }
      return Files.readString(file).strip();
    } finally {
      Files.deleteIfExists(fresh);
    }
  }
}
