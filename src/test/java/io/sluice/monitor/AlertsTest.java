package io.sluice.monitor;

import static io.sluice.monitor.Instance.eventually;
import static io.sluice.monitor.RoutesManualTest.event;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.sluice.flow.Event;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.camel.test.junit6.CamelTestSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slf4j.LoggerFactory;

class AlertsTest extends CamelTestSupport {
  @TempDir Path folder;

  private Alerts start(String yaml) throws Exception {
    RoutesManualTest.loadOwn(context, "events.yaml");
    RoutesManualTest.loadOwn(context, "alerts.yaml");
    return Alerts.start(context, WebPortTest.setup(folder, yaml).alerts());
  }

  private void raise(String type) {
    template.sendBody("direct:event", event(type, "Refused café.csv."));
  }

  @Test
  void theManualsWebhookGetsItsEventsAsJsonAtItsExactUrl() throws Exception {
    String target = "/hooks/a:b@c/x?api-version=1&sp=%2Ftriggers%2Frun&sig=a%2Bb_c-d%3D";
    try (Webhook hook = new Webhook(() -> 200)) {
      Alerts alerts =
          start(
              RoutesManualTest.example("docs/monitoring.md", "alerts:")
                  .replaceAll("\\{\\{env:\\w+}}", hook.url(target + "&connectionClose=true"))
                  .replace("/var/log/sluice", folder.toString()));
      raise("loaded");
      raise("dead-lettered");
      alerts.awaitSent();

      assertThat(hook.calls).hasSize(1);
      Webhook.Call call = hook.calls.get(0);
      assertThat(List.of(call.method(), call.target(), call.event()))
          .containsExactly("POST", target, "dead-lettered");
      assertThat(call.type()).startsWith("application/json");
      assertThat(new ObjectMapper().readValue(call.body(), Event.class))
          .isEqualTo(event("dead-lettered", "Refused café.csv."));
      assertThat(Files.readAllLines(folder.resolve("events.jsonl")))
          .hasSize(1)
          .allMatch(line -> line.startsWith("{\"type\":\"loaded\""));
    }
  }

  @Test
  void aFailedSendIsTriedAgainAndOrderIsKept() throws Exception {
    AtomicInteger calls = new AtomicInteger();
    try (Webhook hook = new Webhook(() -> calls.incrementAndGet() == 1 ? 503 : 200)) {
      Alerts alerts = start("alerts: { pager: { to: '%s' } }".formatted(hook.url("/")));
      raise("outage");
      raise("recovered");
      alerts.awaitSent();
      assertThat(hook.calls)
          .extracting(Webhook.Call::event)
          .containsExactly("outage", "outage", "recovered");
      assertThat(alerts.all().get(0).sent()).isEqualTo(2);
      assertThat(alerts.all().get(0).failure()).isEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {Webhook.SILENCE, 302, 404})
  void anEventThatCannotBeSentIsCountedAsLostAndItsUrlIsNotShown(int status) throws Exception {
    try (Webhook hook = new Webhook(() -> status)) {
      Alerts alerts =
          start(
              "alerts: { pager: { to: '%s', retries: 0, timeout: %s } }"
                  .formatted(hook.url("/s3cret"), status == Webhook.SILENCE ? "300ms" : "1m"));
      raise("late");
      alerts.awaitSent();
      assertThat(alerts.all().get(0).lost()).isEqualTo(1);
      assertThat(alerts.all().get(0).failure())
          .hasValue(
              status == Webhook.SILENCE
                  ? "no answer within 300ms"
                  : "the server answered " + status);
      assertThat(context.getEndpointRegistry().keySet().toString()).doesNotContain("s3cret");
    }
  }

  @Test
  void anAlertThatHangsHoldsUpNeitherTheSenderNorOtherAlertsNorAUsersRoute() throws Exception {
    try (Webhook stuck = new Webhook(() -> Webhook.SILENCE)) {
      Alerts alerts =
          start(
              "alerts: { stuck: { to: '%s', timeout: 1h }, other: { to: 'mock:other' } }"
                  .formatted(stuck.url("/")));
      org.apache.camel.builder.RouteBuilder.addRoutes(
          context, routes -> routes.from("seda:alerts?pollTimeout=50").to("mock:own"));
      for (int i = 0; i < 3; i++) {
        raise("late");
      }
      eventually(() -> {
        assertThat(stuck.calls).hasSize(1);
        assertThat(alerts.all().get(1).sent()).isEqualTo(3);
        assertThat(getMockEndpoint("mock:own").getReceivedCounter()).isEqualTo(3);
      });
    }
  }

  @Test
  void noPieceOfAUrlIsLoggedAtAnyLevel() throws Exception {
    var camelLog = (ch.qos.logback.classic.Logger) LoggerFactory.getLogger("org.apache.camel");
    PrintStream console = System.err;
    ByteArrayOutputStream log = new ByteArrayOutputStream();
    try (Webhook hook = new Webhook(() -> 500)) {
      Alerts alerts =
          start(
              "alerts: { pager: { to: '%s', retries: 0 } }"
                  .formatted(hook.url("/s3cret?sig=s3cret%2Bkey")));
      System.setErr(new PrintStream(log, true, UTF_8));
      camelLog.setLevel(ch.qos.logback.classic.Level.TRACE);
      raise("late");
      alerts.awaitSent();
    } finally {
      camelLog.setLevel(null);
      System.setErr(console);
    }
    assertThat(log.toString(UTF_8))
        .contains("TRACE", "the server answered 500")
        .doesNotContain("s3cret");
  }

  @Test
  void aFullQueueLosesEventsRatherThanMemory() throws Exception {
    Alert alert = start("alerts: { pager: { to: 'mock:pager' } }").all().get(0);
    long admitted = IntStream.range(0, 1500).filter(i -> alert.admit("late")).count();
    assertThat(List.of(admitted, alert.lost())).containsExactly(1000L, 500L);
  }

  @ParameterizedTest
  @ValueSource(strings = {"hooks.example/s3cret", "pigeon://s3cret"})
  void aUriThatCanNeverWorkStopsTheStart(String uri) {
    assertThatThrownBy(() -> start("alerts: { pager: { to: '%s' } }".formatted(uri)))
        .hasMessageContaining("alerts.pager.to")
        .hasMessageNotContaining("s3cret");
  }
}
