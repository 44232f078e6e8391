package io.sluice.monitor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.config.Config;
import io.sluice.flow.Rig;
import io.sluice.flow.Service;
import io.sluice.sandbox.Sandboxes;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.awaitility.Awaitility;
import org.awaitility.core.ThrowingRunnable;

/**
 * The service with its monitor, as {@code run} starts it. COPY gets keys, so there are some to
 * leak.
 */
record Instance(Path folder, Monitor monitor, Service service) implements AutoCloseable {
  static final MBeanServer JMX = ManagementFactory.getPlatformMBeanServer();
  private static final HttpClient HTTP = HttpClient.newHttpClient();

  static Instance start(Path folder, String settings) throws IOException {
    String yaml =
        Sandboxes.provisioned().configYaml().replace("  iamRole: default\n", "")
            + """
            service: { workDirectory: work }
            web: { port: 0 }
            defaults: { ready: { settle: 0s, poll: 50ms }, batch: { maxWait: 0s } }
            """
            + settings;
    Config config = Config.read(Files.writeString(folder.resolve("sluice.yaml"), yaml));
    for (String feed : config.feedNames()) {
      Files.createDirectories(folder.resolve(feed));
    }
    sql("CREATE SCHEMA IF NOT EXISTS ops");
    Instance instance =
        new Instance(
            folder, Monitor.open(config.setup()), Service.start(config.setup(), Service.Life.LONG));
    instance.monitor.run(instance.service, config.feeds(List.of()));
    return instance;
  }

  static List<String> sql(String statement) {
    return Rig.query(Sandboxes.provisioned(), statement);
  }

  static void eventually(ThrowingRunnable assertion) {
    Awaitility.await()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(30))
        .atMost(Duration.ofSeconds(60))
        .untilAsserted(assertion);
  }

  static String basic(String user, String password) {
    return "Basic " + Base64.getEncoder().encodeToString((user + ":" + password).getBytes(UTF_8));
  }

  void drop(String feed, String name, String content) throws IOException {
    Files.move(
        Files.writeString(folder.resolve("arriving"), content), folder.resolve(feed).resolve(name));
  }

  Object attribute(String feed, String name) throws JMException {
    return JMX.getAttribute(bean(feed), name);
  }

  void await(String feed, String name, Object expected) {
    eventually(() ->
        assertThat(attribute(feed, name))
            .as("%s of %s %s", name, feed, attribute(feed, "Cause"))
            .isEqualTo(expected));
  }

  String press(String feed, String operation) throws JMException {
    return (String) JMX.invoke(bean(feed), operation, null, null);
  }

  String replay(String feed, String id, boolean force) throws JMException {
    return (String)
        JMX.invoke(
            bean(feed),
            "replay",
            new Object[] {id, force},
            new String[] {"java.lang.String", "boolean"});
  }

  HttpRequest.Builder anonymous(String path) {
    return HttpRequest.newBuilder(URI.create(monitor.address() + path));
  }

  HttpRequest.Builder request(String path) {
    return anonymous(path).header("Authorization", basic("sluice", monitor.login().password()));
  }

  HttpRequest.Builder jolokia(String json) {
    return request("hawtio/jolokia/")
        .POST(HttpRequest.BodyPublishers.ofString(json.replace('\'', '"')));
  }

  static HttpResponse<String> send(HttpRequest.Builder request)
      throws IOException, InterruptedException {
    return HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
  }

  String get(String path) throws IOException, InterruptedException {
    HttpResponse<String> response = send(request(path));
    assertThat(response.statusCode()).as(path).isEqualTo(200);
    return response.body();
  }

  @Override
  public void close() throws IOException {
    try (monitor) {
      service.close();
    }
  }

  private static ObjectName bean(String feed) throws JMException {
    return new ObjectName("io.sluice:type=Feed,name=" + feed);
  }
}
