package io.sluice.sandbox;

import io.sluice.model.SluiceException;
import io.sluice.sandbox.copy.ObjectStore;
import io.sluice.sandbox.redshift.RedshiftServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Path;
import java.security.PublicKey;
import java.util.Deque;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.http.apache.ApacheHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;

/** A warehouse, an S3 server and an SFTP server that keep their data in one directory. */
public final class Sandbox implements AutoCloseable {
  static final String HOST = "127.0.0.1";
  private static final String USER = "sluice";
  private static final String REGION = "us-east-1";
  private static final Logger log = LoggerFactory.getLogger(Sandbox.class);

  /** The kind of Redshift whose system tables the warehouse shows. */
  public enum Kind {
    PROVISIONED,
    SERVERLESS
  }

  private final Deque<AutoCloseable> running;
  private final Kind kind;
  private final int slices;
  private final String accessKey;
  private final String secretKey;
  private final String sftpPassword;
  private final URI s3Endpoint;
  private final SftpServer sftp;
  private final String password;
  private final RedshiftServer warehouse;
  private @Nullable S3Client s3Client;

  /** Starts the servers, with the data, credentials and (if free) ports that dir had before. */
  public static Sandbox start(Path dir, Kind kind, int slices) {
    return start(dir, kind, slices, Hooks.NONE);
  }

  static Sandbox start(Path dir, Kind kind, int slices, Hooks hooks) {
    if (slices < 1) {
      throw SluiceException.blocked("A sandbox needs at least one slice, not " + slices + ".");
    }
    Deque<AutoCloseable> running = new ConcurrentLinkedDeque<>();
    try {
      return new Sandbox(dir, kind, slices, hooks, running);
    } catch (IOException | CompletionException e) {
      stop(running);
      Throwable cause = e instanceof CompletionException ? e.getCause() : e;
      throw new SluiceException(
          SluiceException.Kind.BLOCKED,
          "The sandbox could not start in " + dir + ": " + cause,
          cause);
    }
  }

  private Sandbox(Path dir, Kind kind, int slices, Hooks hooks, Deque<AutoCloseable> running)
      throws IOException {
    this.running = running;
    this.kind = kind;
    this.slices = slices;
    Home home = new Home(dir);
    running.push(home);
    accessKey = home.secret("s3.accessKey");
    secretKey = home.secret("s3.secretKey");
    sftpPassword = home.secret("sftp.password");
    password = home.secret("warehouse.password");
    var setup =
        new RedshiftServer.Setup(
            home.resolve("warehouse"),
            home.lastPort("warehouse"),
            USER,
            kind == Kind.SERVERLESS,
            slices);
    var objects = new ObjectStore(home.resolve(S3Server.FOLDER), REGION, accessKey, secretKey);
    var warehouseStart =
        launch(running, () -> new RedshiftServer(setup, password, objects, hooks.warehouse()));
    var s3Start = launch(running, () -> new S3Server(home, accessKey, secretKey));
    var sftpStart = launch(running, () -> new SftpServer(home, USER, sftpPassword, hooks.sftp()));
    // Waits for all even if one fails, so that none is left running.
    CompletableFuture.allOf(warehouseStart, s3Start, sftpStart).join();
    s3Endpoint = hooks.s3Front().apply(s3Start.join().endpoint());
    sftp = sftpStart.join();
    warehouse = warehouseStart.join();
    home.keepPort("warehouse", warehouse.port());
  }

  public Kind kind() {
    return kind;
  }

  public int slices() {
    return slices;
  }

  /** The warehouse, staging and aws sections of a config file that uses this sandbox. */
  public String configYaml() {
    return """
    warehouse:
      url: %s
      user: %s
      password: %s
      iamRole: default%s
    staging:
      url: s3://%s/staging/
    aws:
      region: %s
      endpoint: %s
      accessKeyId: %s
      secretAccessKey: %s
    """
        .formatted(
            jdbcUrl(),
            USER,
            password,
            kind == Kind.SERVERLESS ? "\n  slices: " + slices : "",
            bucket(),
            REGION,
            s3Endpoint,
            accessKey,
            secretKey);
  }

  public String jdbcUrl() {
    return "jdbc:redshift://" + warehouseAddress() + "?ssl=false";
  }

  /** Reaches the same adapter as the JDBC URL, and holds the password. */
  public String psqlUrl() {
    return "postgresql://" + USER + ":" + password + "@" + warehouseAddress();
  }

  public String user() {
    return USER;
  }

  public String password() {
    return password;
  }

  public URI s3Endpoint() {
    return s3Endpoint;
  }

  public String region() {
    return REGION;
  }

  public String accessKey() {
    return accessKey;
  }

  public String secretKey() {
    return secretKey;
  }

  /** A bucket that already exists. */
  public String bucket() {
    return S3Server.BUCKET;
  }

  /** A shared client, which closes with the sandbox. */
  public synchronized S3Client s3Client() {
    if (s3Client == null) {
      s3Client =
          S3Client.builder()
              .endpointOverride(s3Endpoint)
              .forcePathStyle(true)
              .region(Region.of(region()))
              .credentialsProvider(
                  StaticCredentialsProvider.create(
                      AwsBasicCredentials.create(accessKey, secretKey)))
              .httpClientBuilder(ApacheHttpClient.builder())
              .build();
      running.push(s3Client);
    }
    return s3Client;
  }

  public int sftpPort() {
    return sftp.port();
  }

  public String sftpUser() {
    return USER;
  }

  public String sftpPassword() {
    return sftpPassword;
  }

  /** The directory that SFTP clients see as their root and home. */
  public Path sftpRoot() {
    return sftp.root();
  }

  public String sftpKnownHostsLine() {
    return sftp.knownHostsLine();
  }

  public void authorizeSftpKey(PublicKey key) {
    try {
      sftp.authorize(key);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public synchronized void close() {
    stop(running);
  }

  private String warehouseAddress() {
    return HOST + ":" + warehouse.port() + "/" + RedshiftServer.DATABASE;
  }

  private static <T extends AutoCloseable> CompletableFuture<T> launch(
      Deque<AutoCloseable> running, Callable<T> start) {
    return CompletableFuture.supplyAsync(
        () -> {
          try {
            T server = start.call();
            running.push(server);
            return server;
          } catch (Exception e) {
            throw new CompletionException(e);
          }
        },
        task -> new Thread(task, "sandbox-start").start());
  }

  private static void stop(Deque<AutoCloseable> running) {
    while (!running.isEmpty()) {
      try {
        running.pop().close();
      } catch (Exception e) {
        log.warn("A part of the sandbox did not stop cleanly", e);
      }
    }
  }
}
