package io.sluice.redshift;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.sluice.flow.Rig;
import io.sluice.flow.TestFeed;
import io.sluice.model.S3Url;
import io.sluice.sandbox.Client;
import io.sluice.warehouse.CopyAccess;
import io.sluice.warehouse.SystemViews;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import software.amazon.awssdk.core.sync.RequestBody;

/** A table, an object in S3 and a session, for COPYs that Sluice itself would never send. */
final class Experiment implements AutoCloseable {
  /** Redshift fills its system views a little after the fact. */
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  private final TestFeed feed;
  private final Rig rig;
  final Client session;
  final String table;
  final S3Url object;

  Experiment(String columns) {
    feed = Rig.feed("").withTable(columns);
    rig = feed.rig();
    session = rig.connect();
    table = feed.table();
    object = rig.setup().staging().url().resolve("experiments/" + table + "/data");
  }

  Experiment holding(String text) {
    return holding(text.getBytes(UTF_8));
  }

  Experiment holding(byte[] bytes) {
    put(object, bytes);
    return this;
  }

  /** "accepted", or the SQLSTATE and message of the failure. */
  String copy(String options) {
    return copy(object, options);
  }

  String copyByManifest(long contentLength, String options) {
    S3Url manifest = new S3Url(object.bucket(), object.key().replaceFirst("data$", "manifest"));
    put(
        manifest,
        """
        {"entries": [{"url": "%s", "mandatory": true, "meta": {"content_length": %d}}]}\
        """
            .formatted(object, contentLength)
            .getBytes(UTF_8));
    return copy(manifest, "MANIFEST " + options);
  }

  List<String> rowsAfterCopy(String options) {
    assertThat(copy(options)).isEqualTo("accepted");
    return feed.rows();
  }

  int errorOfCopy(String options) {
    assertThat(copy(options)).contains("Load into table");
    SystemViews views = new SystemViews(rig.connections().warehouse(), 1);
    return eventually(() -> views.errors(List.of(object))).getFirst().code();
  }

  /** An expression over the object's row in SYS_LOAD_DETAIL. */
  String loadDetail(String expression) {
    return eventually(() ->
            session.rows(
                "SELECT "
                    + expression
                    + " FROM sys_load_detail WHERE TRIM(file_name) = '"
                    + object
                    + "'"))
        .getFirst();
  }

  @Override
  public void close() throws SQLException {
    session.close();
  }

  private String copy(S3Url from, String options) {
    CopyAccess access = rig.connections().copyAccess();
    return session.outcome(
        "COPY %s FROM '%s' %s %s".formatted(table, from, access.authorization(), options));
  }

  private void put(S3Url url, byte[] bytes) {
    rig.s3()
        .putObject(put -> put.bucket(url.bucket()).key(url.key()), RequestBody.fromBytes(bytes));
  }

  private static <T> List<T> eventually(Callable<List<T>> query) {
    return await()
        .atMost(PATIENCE)
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofSeconds(1))
        .until(query, rows -> !rows.isEmpty());
  }
}
