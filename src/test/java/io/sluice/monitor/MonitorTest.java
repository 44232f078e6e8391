package io.sluice.monitor;

import static io.sluice.monitor.Instance.JMX;
import static io.sluice.monitor.Instance.eventually;
import static io.sluice.monitor.Instance.send;
import static io.sluice.monitor.Instance.sql;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.cli.Cli;
import io.sluice.flow.Phase;
import io.sluice.sandbox.Injected;
import io.sluice.sandbox.Sandboxes;
import io.sluice.sandbox.WarehouseFaults;
import io.sluice.settings.Form;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.management.MBeanAttributeInfo;
import javax.management.MBeanOperationInfo;
import javax.management.ObjectName;
import org.apache.camel.ServiceStatus;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MonitorTest {
  private static final String TOKEN = "T0SECRETPATH";

  private static Webhook webhook;
  private static Instance sluice;
  private final WarehouseFaults warehouse = Sandboxes.faults(Sandboxes.provisioned()).warehouse();

  @BeforeAll
  static void start(@TempDir Path folder) throws IOException {
    webhook = new Webhook(() -> 500);
    Files.writeString(
        Files.createDirectory(folder.resolve("feeds.d")).resolve("typo.yaml"),
        "{ from: typo, tabel: ops.typo }");
    sluice =
        Instance.start(
            folder,
            """
            alerts:
              chat: { to: "%s", retries: 0 }
            feeds:
              counted: { from: counted, table: ops.counted, rejects: { maxRows: 1 } }
              paused: { from: paused, table: ops.paused }
              patient: { from: patient, table: ops.patient, batch: { maxWait: 1h } }
              refused: { from: refused, table: ops.refused, mode: upsert, keys: [id] }
              down: { from: down, table: ops.down }
              keyed: { from: keyed, table: ops.keyed }
              silent: { from: silent, table: ops.silent, expectEvery: 1s }
              rates: { from: rates, table: ops.rates }
            """
                .formatted(webhook.url("/hooks/" + TOKEN)));
  }

  @AfterEach
  void clearFaults() {
    warehouse.clear();
  }

  @AfterAll
  static void stop() throws Exception {
    sluice.close();
    webhook.close();
    assertThat(JMX.queryNames(new ObjectName("io.sluice:*"), null)).isEmpty();
  }

  @Test
  void thePageTheBeanAndTheMetricsCountAlikeWithoutAskingTheWarehouse() throws Exception {
    sql("CREATE TABLE ops.counted (id INT)");
    sluice.drop("counted", "a.csv", "id\n1\n2\nthree\n");
    sluice.await("counted", "RowsLoaded", 2L);
    sluice.await("counted", "DeadLetters", 1);
    List<String> statements = warehouse.recordStatements();

    assertThat(sluice.attribute("counted", "RowsRejected")).isEqualTo(1L);
    assertThat(Instant.parse((String) sluice.attribute("counted", "LastLoad"))).isInThePast();
    assertThat(sluice.get("metrics"))
        .contains(
            "sluice_rows_loaded_total{feed=\"counted\"} 2.0",
            "sluice_rows_rejected_total{feed=\"counted\"} 1.0",
            "sluice_files_total{feed=\"counted\",outcome=\"partial\"} 1.0",
            "sluice_dead_letters{feed=\"counted\"} 1.0",
            "jvm_memory_used_bytes");
    assertThat(sluice.get(""))
        .contains("1 of 3 rows set aside", "<code>three</code>", "class=\"phase-copy\"");
    sluice.get("health/ready");
    assertThat(statements).isEmpty();
  }

  @Test
  void everyPhaseHasAColourAndARowInTheManual() throws Exception {
    for (Phase phase : Phase.values()) {
      assertThat(sluice.get("")).contains(".phase-" + Form.spelling(phase) + " {");
      assertThat(Path.of("docs/monitoring.md"))
          .content()
          .contains("| `" + Form.spelling(phase) + "` |");
    }
  }

  @Test
  void aRunThatEndsSendsItsAlertsFirst(@TempDir Path folder) throws Exception {
    Files.writeString(Files.createDirectory(folder.resolve("in")).resolve("a.csv"), "id\n10\n");
    try (Webhook hook = new Webhook(() -> 200)) {
      Path config =
          Files.writeString(
              folder.resolve("sluice.yaml"),
              Sandboxes.provisioned().configYaml()
                  + """
                  alerts: { all: { to: "%s", events: loaded } }
                  feeds: { once: { from: in, table: ops.once, ready: { settle: 0s, poll: 50ms } } }
                  """
                      .formatted(hook.url("/")));
      Cli.run("run", "--once", "--config", config).ending(0);
      assertThat(hook.calls)
          .singleElement()
          .satisfies(call -> assertThat(call.body()).contains("\"rowsLoaded\":1"));
    }
  }

  @Test
  void theManualListsEveryMetricAndNoOther() throws Exception {
    Function<String, Set<String>> names =
        text ->
            Pattern.compile("\\bsluice_[a-z_]+")
                .matcher(text)
                .results()
                .map(found -> found.group())
                .collect(toSet());
    assertThat(names.apply(Files.readString(Path.of("docs/monitoring.md"))))
        .isEqualTo(names.apply(sluice.get("metrics")));
  }

  @Test
  void aPauseLetsTheRunningLoadFinishAndHoldsLaterFilesUntilResume() throws Exception {
    Injected slowCopy = warehouse.pause("^COPY");
    sluice.drop("paused", "a.csv", "id\n10\n");
    eventually(() -> assertThat(slowCopy.fired()).isPositive());
    assertThat(sluice.get("")).contains("<progress", "1 part staged");

    sluice.press("paused", "pause");
    assertThat(sluice.attribute("paused", "State")).isEqualTo("paused");
    sluice.drop("paused", "b.csv", "id\n20\n");
    warehouse.clear();
    eventually(() ->
        assertThat(sluice.service().camel().getRouteController().getRouteStatus("drain-paused"))
            .isEqualTo(ServiceStatus.Suspended));
    sluice.await("paused", "WaitingFiles", 1L);
    assertThat(sluice.attribute("paused", "WaitingBytes")).isEqualTo(6L);
    assertThat(sluice.press("paused", "flush")).contains("paused");
    assertThat(sluice.get("")).contains("tag paused", ">resume</a>");
    assertThat(sql("SELECT id FROM ops.paused")).containsExactly("10");

    sluice.press("paused", "resume");
    sluice.await("paused", "RowsLoaded", 2L);
    sluice.await("paused", "State", "idle");
  }

  @ParameterizedTest
  @ValueSource(strings = {"watch-patient", "drain-patient"})
  void aFeedWhoseRouteWasStoppedShowsAsPausedAndResumes(String route) throws Exception {
    long loaded = (Long) sluice.attribute("patient", "FilesLoaded");
    assertThat(
            exec("org.apache.camel:context=sluice,type=routes,name=\\'" + route + "\\'", "stop()"))
        .contains("\"status\":200");
    assertThat(sluice.attribute("patient", "State")).isEqualTo("paused");
    sluice.press("patient", "resume");

    sluice.drop("patient", route + ".csv", "id\n10\n");
    sluice.await("patient", "State", "waiting");
    sluice.press("patient", "flush");
    sluice.await("patient", "FilesLoaded", loaded + 1);
  }

  @Test
  void aDeadLetterIsShownAsTextAndReplayedOnlyOnPurposeOverNewerRows() throws Exception {
    sql("CREATE TABLE ops.refused (id INT, note VARCHAR(5))");
    sluice.drop("refused", "<i>{{up}}.csv", "id,note\n1,<script>x\n");
    sluice.await("refused", "DeadLetters", 1);
    String id = sluice.service().feeds().named("refused").source().deadLetters().getFirst().id();
    assertThat(sluice.get(""))
        .contains("&lt;i&gt;{{up}}.csv", "&lt;script&gt;x", id)
        .doesNotContain("<script", "<i>");
    sluice.drop("refused", "newer.csv", "id,note\n1,new\n");
    sluice.await("refused", "FilesLoaded", 1L);
    sql("ALTER TABLE ops.refused ALTER COLUMN note TYPE VARCHAR(50)");

    assertThat(sluice.replay("refused", "other", false)).contains("no such dead letter");
    assertThat(sluice.press("refused", "replayAll")).contains("was not replayed");
    assertThat(sluice.replay("refused", id, true)).contains("waits for its next attempt");
    sluice.await("refused", "FilesLoaded", 2L);
    sluice.await("refused", "DeadLetters", 0);
    assertThat(sql("SELECT note FROM ops.refused")).containsExactly("<script>x");
  }

  @Test
  void anOutageShowsWithItsCauseAndFailsNoProbe() throws Exception {
    warehouse.fail("ledger", "08006", "the cluster is paused").always();
    sluice.drop("down", "a.csv", "id\n10\n");
    sluice.await("down", "State", "outage");
    assertThat(sluice.get("")).contains("the cluster is paused", ">flush</a>");
    assertThat(sluice.get("metrics"))
        .contains("sluice_feed_state{feed=\"down\",state=\"outage\"} 1.0");
    for (String probe : List.of("health/live", "health/ready")) {
      assertThat(send(sluice.anonymous(probe)))
          .satisfies(answer ->
              assertThat(answer.statusCode() + answer.body()).isEqualTo("200{\"status\":\"UP\"}"));
    }
    warehouse.clear();
    sluice.press("down", "flush");
    sluice.await("down", "RowsLoaded", 1L);
  }

  @Test
  void brokenAndLateFeedsAndFailingAlertsNeedAttention() throws Exception {
    assertThat(sluice.attribute("typo", "State")).isEqualTo("broken");
    assertThat(sluice.attribute("typo", "Cause"))
        .asString()
        .contains("typo.yaml:1", "did you mean");
    assertThatThrownBy(() -> sluice.press("typo", "flush"))
        .rootCause()
        .hasMessageContaining("Correct its file");
    sluice.await("silent", "Late", true);
    eventually(() ->
        assertThat(sluice.get(""))
            .contains(
                "tag broken", "No file has come for", "alerts.chat", "the server answered 500"));
    assertThat(webhook.calls).extracting(Webhook.Call::event).contains("blocked", "late");
  }

  @Test
  void noSecretIsInAnyBeanMetricPageOrAlert() throws Exception {
    String key = Sandboxes.provisioned().secretKey();
    StringBuilder shown = new StringBuilder();
    Set<ObjectName> tracers =
        JMX.queryNames(new ObjectName("org.apache.camel:name=BacklogTracer,*"), null);
    for (ObjectName tracer : tracers) {
      JMX.setAttribute(tracer, new javax.management.Attribute("Enabled", true));
    }
    List<String> statements = warehouse.recordStatements();
    warehouse.fail("^COPY", "42601", "syntax error near " + key).always();
    sluice.drop("keyed", "a.csv", "id\n10\n");
    sluice.await("keyed", "State", "blocked");
    eventually(
        () -> assertThat(webhook.calls).anyMatch(call -> call.body().contains("syntax error")));
    assertThat(statements).anyMatch(statement -> statement.contains(key));

    for (ObjectName bean : JMX.queryNames(null, null)) {
      if (Set.of("org.apache.camel", "io.sluice").contains(bean.getDomain())) {
        shown
            .append(bean)
            .append(
                JMX.getAttributes(
                    bean,
                    Stream.of(JMX.getMBeanInfo(bean).getAttributes())
                        .map(MBeanAttributeInfo::getName)
                        .toArray(String[]::new)));
        for (MBeanOperationInfo operation : JMX.getMBeanInfo(bean).getOperations()) {
          if (operation.getSignature().length == 0
              && operation
                  .getName()
                  .matches("(dump(All|Routes?As(Xml|Yaml))|list|browse|endpointStat|extended).*")) {
            shown.append(JMX.invoke(bean, operation.getName(), null, null));
          }
        }
      }
    }
    shown
        .append(sluice.get(""))
        .append(sluice.get("metrics"))
        .append(webhook.calls.stream().map(Webhook.Call::body).toList());
    for (String secret :
        List.of(
            key, TOKEN, Sandboxes.provisioned().password(), sluice.monitor().login().password())) {
      assertThat(shown.indexOf(secret))
          .as(() ->
              shown.substring(Math.max(0, shown.indexOf(secret) - 400), shown.indexOf(secret) + 99))
          .isNegative();
    }
    assertThat(List.of("syntax error near ***", "alert-chat", "sql:statement"))
        .allMatch(shown.toString()::contains);
    warehouse.clear();
    sluice.press("keyed", "flush");
    sluice.await("keyed", "RowsLoaded", 1L);
  }

  @Test
  void theManualsFetchingRouteFillsATable() throws Exception {
    try (Webhook bank = new Webhook(() -> 200)) {
      RoutesManualTest.load(sluice.service().camel(), "fetch-rates", bank.url("/rates.csv"));
      sluice.await("rates", "RowsLoaded", 1L);
    }
    assertThat(sql("SELECT currency FROM ops.rates")).containsExactly("EUR");
  }

  private static String exec(String bean, String operation) throws Exception {
    return send(sluice.jolokia(
            "{'type':'exec','mbean':'" + bean + "','operation':'" + operation + "'}"))
        .body();
  }
}
