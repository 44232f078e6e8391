package io.sluice.sandbox.copy;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.sluice.sandbox.sql.SqlError;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The S3 server's objects as COPY finds them, read straight from its directory. */
public final class ObjectStore {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String SCHEME = "s3://";

  /** An object that a COPY is to read. */
  public record Stored(String url, Path file, long bytes) {}

  private final Path root;
  private final String region;
  private final String accessKey;
  private final String secretKey;

  public ObjectStore(Path root, String region, String accessKey, String secretKey) {
    this.root = root;
    this.region = region;
    this.accessKey = accessKey;
    this.secretKey = secretKey;
  }

  /** The objects that the command names, in order. Finding none is an error. */
  public List<Stored> find(CopyCommand command) {
    checkAccess(command);
    try {
      List<Stored> found =
          command.has("MANIFEST") ? inManifest(command) : withPrefix(command.url());
      if (found.isEmpty()) {
        throw SqlError.internal(
            "The specified S3 prefix '" + command.url() + "' does not exist", "code: 8001");
      }
      return found;
    } catch (IOException | UncheckedIOException e) {
      throw s3Error("We encountered an internal error. Please try again.", 500, "InternalError");
    }
  }

  private void checkAccess(CopyCommand command) {
    if (!command.get("ACCESS_KEY_ID", accessKey).equals(accessKey)) {
      throw s3Error(
          "The AWS Access Key Id you provided does not exist in our records.",
          403,
          "InvalidAccessKeyId");
    }
    if (!command.get("SECRET_ACCESS_KEY", secretKey).equals(secretKey)) {
      throw s3Error(
          "The request signature we calculated does not match the signature you provided.",
          403,
          "SignatureDoesNotMatch");
    }
    if (!command.get("REGION", region).equals(region)) {
      throw s3Error(
          "The bucket you are attempting to access must be addressed using the specified endpoint.",
          301,
          "PermanentRedirect");
    }
  }

  private List<Stored> inManifest(CopyCommand command) throws IOException {
    List<Stored> found = new ArrayList<>();
    for (JsonNode entry : entries(command.url())) {
      String url = entry.path("url").asText();
      Path file = file(url);
      if (Files.isRegularFile(file)) {
        Stored object = new Stored(url, file, Files.size(file));
        checkLength(object, entry.at("/meta/content_length"), command.has("PARQUET"));
        found.add(object);
      } else if (entry.path("mandatory").booleanValue()) {
        throw SqlError.internal(
            "Mandatory url is not present in manifest file.",
            "code: 8001\ncontext: Manifest file location=" + command.url() + " url=" + url);
      }
    }
    return found;
  }

  private JsonNode entries(String url) throws IOException {
    Path manifest = file(url);
    if (!Files.isRegularFile(manifest)) {
      throw SqlError.internal(
          "COPY with MANIFEST parameter requires full path of an S3 object.",
          "code: 8001\ncontext: Manifest file location=" + url);
    }
    try {
      JsonNode entries = JSON.readTree(manifest.toFile()).path("entries");
      if (!entries.isArray()) {
        throw SqlError.internal("Manifest does not contain a list of files.", "code: 8001");
      }
      return entries;
    } catch (JacksonException e) {
      throw SqlError.internal("Manifest file is not in correct json format", "code: 8001");
    }
  }

  private static void checkLength(Stored object, JsonNode length, boolean required) {
    if (length.isMissingNode()
        ? required
        : !length.isIntegralNumber() || length.longValue() != object.bytes()) {
      throw SqlError.internal(
          "Manifest entry's content_length is missing or is not the object's size",
          "code: 8001\ncontext: url=" + object.url());
    }
  }

  private List<Stored> withPrefix(String url) throws IOException {
    Path named = file(url);
    Path folder =
        url.endsWith("/") || root.equals(named.getParent())
            ? named
            : requireNonNull(named.getParent());
    List<Stored> found = new ArrayList<>();
    if (Files.isDirectory(folder)) {
      try (Stream<Path> files = Files.walk(folder)) {
        for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
          String its = SCHEME + root.relativize(file).toString().replace(File.separatorChar, '/');
          if (its.startsWith(url)) {
            found.add(new Stored(its, file, Files.size(file)));
          }
        }
      }
    }
    return found;
  }

  private Path file(String url) {
    List<String> parts =
        url.startsWith(SCHEME)
            ? List.of(url.substring(SCHEME.length()).split("/", -1))
            : List.of("");
    if (parts.getFirst().isEmpty()
        || parts.contains("..")
        || parts.contains(".")
        || url.contains("\\")
        || url.contains("\0")) {
      throw SqlError.notImitated("The source '" + url + "'");
    }
    if (!Files.isDirectory(root.resolve(parts.getFirst()))) {
      throw s3Error("The specified bucket does not exist", 404, "NoSuchBucket");
    }
    return root.resolve(String.join("/", parts));
  }

  private static SqlError s3Error(String message, int status, String code) {
    return SqlError.internal(
        "S3ServiceException:" + message + ",Status " + status + ",Error " + code, "code: 8001");
  }
}
