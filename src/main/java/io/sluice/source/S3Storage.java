package io.sluice.source;

import static java.util.Objects.requireNonNullElse;

import io.sluice.model.Printable;
import io.sluice.model.S3Url;
import io.sluice.model.SluiceException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.io.input.ProxyInputStream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.awscore.AwsRequestOverrideConfiguration;
import software.amazon.awssdk.core.ResponseInputStream;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Request;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** A prefix in S3. Who may read it is up to the bucket's policy. */
record S3Storage(Supplier<S3Client> client, S3Url root, Path scratch) implements Storage {
  private static final AwsRequestOverrideConfiguration SHORT_CALL =
      AwsRequestOverrideConfiguration.builder().apiCallTimeout(Duration.ofMinutes(2)).build();
  private static final int FEW = 20;

  @Override
  public String url(String path) {
    return root.resolve(path).toString();
  }

  @Override
  public void reach() {
    attempt("list", "", s3 -> s3.listObjectsV2(listing("").maxKeys(1).build()));
  }

  @Override
  public List<String> names(String folder) {
    return attempt(
        "list",
        folder,
        s3 ->
            pages(s3, listing(folder).delimiter("/"))
                .flatMap(page ->
                    Stream.concat(
                        page.commonPrefixes().stream()
                            .map(sub -> Names.last(Names.parent(sub.prefix()))),
                        entries(page).map(file -> Names.last(file.path()))))
                .toList());
  }

  @Override
  public List<Entry> files(String folder) {
    return attempt(
        "list", folder, s3 -> pages(s3, listing(folder)).flatMap(this::entries).toList());
  }

  /** The files in the root itself. */
  List<Entry> topFiles() {
    return attempt(
        "list", "", s3 -> pages(s3, listing("").delimiter("/")).flatMap(this::entries).toList());
  }

  @Override
  public Optional<Entry> stat(String path) {
    return attempt(
        "look at",
        path,
        s3 -> {
          try {
            HeadObjectResponse head =
                s3.headObject(request ->
                    request.bucket(root.bucket()).key(key(path)).overrideConfiguration(SHORT_CALL));
            return Optional.of(entry(path, head.contentLength(), head.lastModified(), head.eTag()));
          } catch (S3Exception e) {
            if (e.statusCode() == 404) {
              return Optional.empty();
            }
            throw e;
          }
        });
  }

  /**
   * A page of a listing vouches for up to 1,000 files; only the others are asked for one by one.
   */
  @Override
  public Set<Entry> changed(List<Entry> files) {
    Set<Entry> doubtful = new HashSet<>(files);
    if (files.size() > FEW) {
      String first = files.stream().map(Entry::path).min(Comparator.naturalOrder()).orElseThrow();
      attempt(
          "list",
          "",
          s3 ->
              pages(s3, listing("").startAfter(key(first)))
                  .limit(files.size() / FEW)
                  .anyMatch(page -> {
                    entries(page).forEach(doubtful::remove);
                    return doubtful.size() <= FEW;
                  }));
    }
    return Storage.super.changed(List.copyOf(doubtful));
  }

  @Override
  public InputStream open(Entry file, long offset) {
    ResponseInputStream<GetObjectResponse> body =
        attempt(
            "read",
            file.path(),
            s3 ->
                s3.getObject(request ->
                    request
                        .bucket(root.bucket())
                        .key(key(file.path()))
                        .ifMatch(file.etag().isEmpty() ? null : '"' + file.etag() + '"')
                        .range(offset == 0 ? null : "bytes=" + offset + "-")
                        .overrideConfiguration(SHORT_CALL)));
    return new ProxyInputStream(body) {
      private boolean ended;

      @Override
      protected void afterRead(int count) {
        ended = count < 0;
      }

      @Override
      public void close() throws IOException {
        // Closing alone would download the rest, to keep the connection.
        if (!ended) {
          body.abort();
        }
        super.close();
      }
    };
  }

  @Override
  public void write(String path, InputStream content) {
    try (ScratchFolder folder = new ScratchFolder(scratch)) {
      new S3Upload(client.get(), root.resolve(path), folder.path().resolve("part")).send(content);
    } catch (SdkException e) {
      throw failure("write", path, e);
    } catch (IOException e) {
      throw new SluiceException(
          SluiceException.Kind.BLOCKED,
          "Cannot pass " + Printable.of(url(path)) + " through " + scratch + ": " + e.getMessage(),
          e);
    }
  }

  @Override
  public void makePrivate(String folder) {}

  @Override
  public void delete(String file) {
    attempt(
        "delete",
        file,
        s3 ->
            s3.deleteObject(request ->
                request.bucket(root.bucket()).key(key(file)).overrideConfiguration(SHORT_CALL)));
  }

  @Override
  public void deleteTree(String folder) {
    files(folder).forEach(file -> delete(file.path()));
  }

  @Override
  public SluiceException failure(String action, String path, Exception cause) {
    String place = "Cannot " + action + " " + Printable.of(url(path)) + ": ";
    if (cause instanceof S3Exception refusal && refusal.statusCode() < 500) {
      String code =
          requireNonNullElse(
              refusal.awsErrorDetails().errorCode(), "status " + refusal.statusCode());
      if (refusal.statusCode() == 412 || code.equals("NoSuchKey")) {
        return new SluiceException(
            SluiceException.Kind.OUTAGE, place + "it changed after it was listed.", cause);
      }
      if (!refusal.isThrottlingException()
          && !Set.of("RequestTimeout", "ExpiredToken").contains(code)) {
        return new SluiceException(
            SluiceException.Kind.BLOCKED,
            place
                + "S3 answered "
                + code
                + ". Check the bucket's name and region, and that Sluice's AWS identity may "
                + action
                + " there.",
            cause);
      }
    }
    // The SDK has no type for this.
    boolean unidentified =
        String.valueOf(cause.getMessage()).startsWith("Unable to load credentials");
    return new SluiceException(
        unidentified ? SluiceException.Kind.BLOCKED : SluiceException.Kind.OUTAGE,
        place + cause.getMessage(),
        cause);
  }

  private String key(String path) {
    return root.resolve(path).key();
  }

  private ListObjectsV2Request.Builder listing(String folder) {
    return ListObjectsV2Request.builder()
        .bucket(root.bucket())
        .prefix(root.resolve(folder).folder().key())
        .overrideConfiguration(SHORT_CALL);
  }

  private static Stream<ListObjectsV2Response> pages(
      S3Client s3, ListObjectsV2Request.Builder request) {
    return s3.listObjectsV2Paginator(request.build()).stream();
  }

  private Stream<Entry> entries(ListObjectsV2Response page) {
    return page.contents().stream()
        .filter(object -> !object.key().endsWith("/"))
        .map(object ->
            entry(
                object.key().substring(root.key().length()),
                object.size(),
                object.lastModified(),
                object.eTag()));
  }

  private static Entry entry(String path, long bytes, Instant modified, @Nullable String etag) {
    // A listing may give milliseconds, where a HEAD never does.
    return new Entry(
        path,
        bytes,
        modified.truncatedTo(ChronoUnit.SECONDS),
        requireNonNullElse(etag, "").replace("\"", ""));
  }

  private <T> T attempt(String action, String path, Function<S3Client, T> call) {
    try {
      return call.apply(client.get());
    } catch (SdkException e) {
      throw failure(action, path, e);
    }
  }
}
