package io.sluice.source;

import static java.util.Objects.requireNonNullElse;

import io.sluice.model.S3Url;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A folder, as a setting names it. Its text holds no secret. */
public sealed interface Location {
  record Directory(Path path) implements Location {
    @Override
    public String toString() {
      return path.toString();
    }
  }

  /**
   * A folder on an SFTP server.
   *
   * @param path plain text that ends in a slash; {@code /~/} at its start is the user's home
   */
  record Sftp(String user, String host, int port, String path) implements Location {
    private static final Pattern URL =
        Pattern.compile(
            "sftp://([^/]+)@(?:\\[([\\p{XDigit}:]+)]|([\\w.-]+))(?::(\\d{1,5}))?(/.*)?");

    private static Sftp parse(String text) {
      Matcher url = URL.matcher(text);
      if (!url.matches()) {
        throw new IllegalArgumentException("expected sftp://user@host/folder");
      }
      if (url.group(1).contains(":")) {
        throw new IllegalArgumentException("the password goes in sftp.password, not in the URL");
      }
      int port = Integer.parseInt(requireNonNullElse(url.group(4), "22"));
      if (port < 1 || port > 65_535) {
        throw new IllegalArgumentException("expected a port from 1 to 65535");
      }
      String path = requireNonNullElse(url.group(5), "/~/") + "/";
      return new Sftp(
          url.group(1),
          requireNonNullElse(url.group(2), url.group(3)),
          port,
          path.replaceAll("/+", "/"));
    }

    @Override
    public String toString() {
      String address = host.contains(":") ? "[" + host + "]" : host;
      return "sftp://" + user + "@" + address + (port == 22 ? "" : ":" + port) + path;
    }
  }

  record Bucket(S3Url prefix) implements Location {
    @Override
    public String toString() {
      return prefix.toString();
    }
  }

  static Location parse(String text, Path baseDirectory) {
    if (text.startsWith("s3://")) {
      return new Bucket(S3Url.parse(text).folder());
    }
    if (text.startsWith("sftp://")) {
      return Sftp.parse(text);
    }
    if (text.isBlank() || text.contains("://")) {
      throw new IllegalArgumentException(
          "expected a directory, sftp://user@host/folder or s3://bucket/prefix/");
    }
    return new Directory(baseDirectory.resolve(text).toAbsolutePath().normalize());
  }
}
