package io.sluice.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.sluice.flow.Event;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.component.mock.MockEndpoint;
import org.apache.camel.support.PluginHelper;
import org.apache.camel.support.ResourceHelper;
import org.apache.camel.test.junit6.CamelTestSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the routes that docs/routes.md shows, as they are printed there. */
class RoutesManualTest extends CamelTestSupport {
  /** Adds an example, with {@code place} for the environment variable that it names. */
  static void load(CamelContext camel, String id, String place) throws Exception {
    String yaml = example("docs/routes.md", "id: " + id).replaceAll("\\{\\{env:\\w+}}", place);
    PluginHelper.getRoutesLoader(camel).loadRoutes(ResourceHelper.fromString(id + ".yaml", yaml));
  }

  static String example(String page, String holding) throws IOException {
    return Pattern.compile("```yaml\n(.*?)```", Pattern.DOTALL)
        .matcher(Files.readString(Path.of(page)))
        .results()
        .map(block -> block.group(1))
        .filter(block -> block.contains(holding))
        .findFirst()
        .orElseThrow();
  }

  static void loadOwn(CamelContext camel, String file) throws Exception {
    PluginHelper.getRoutesLoader(camel)
        .loadRoutes(ResourceHelper.resolveResource(camel, "file:routes/" + file));
  }

  static Event event(String type, String message) {
    return new Event(
        type, "2026-03-01T03:00:00Z", "orders", "sales.orders", message, Map.of("rowsLoaded", 2));
  }

  @Override
  protected RouteBuilder createRouteBuilder() {
    return new RouteBuilder() {
      @Override
      public void configure() {
        from("direct:deliver").convertBodyTo(String.class).to("mock:deliver");
      }
    };
  }

  @Test
  void aFetchedFileIsDeliveredUnderTheDaysName() throws Exception {
    MockEndpoint deliver = getMockEndpoint("mock:deliver");
    deliver.expectedBodiesReceived("currency,rate\nEUR,1.08\n");
    deliver.expectedHeaderReceived("SluiceFeed", "rates");
    deliver.message(0).header(Exchange.FILE_NAME).regex("rates-\\d{4}-\\d\\d-\\d\\d\\.csv");
    try (Webhook bank = new Webhook(() -> 200)) {
      load(context, "fetch-rates", bank.url("/rates.csv"));
      deliver.assertIsSatisfied();
    }
  }

  @Test
  void aSharedFolderIsSortedIntoFeeds(@TempDir Path folder) throws Exception {
    MockEndpoint deliver = getMockEndpoint("mock:deliver");
    deliver.expectedHeaderValuesReceivedInAnyOrder("SluiceFeed", "refunds", "orders");
    Files.writeString(folder.resolve("a.csv"), "refund_id,amount\n1,2\n");
    Files.writeString(folder.resolve("b.csv"), "order_id,amount\n1,2\n");
    Files.writeString(folder.resolve("c.csv.part"), "order_id,am");
    load(context, "sort-exports", folder.toString());
    deliver.assertIsSatisfied();
    Instance.eventually(() -> assertThat(folder.toFile().list()).containsExactly("c.csv.part"));
  }

  @Test
  void aDeadLetterBecomesAChatMessage() throws Exception {
    try (Webhook chat = new Webhook(() -> 200)) {
      loadOwn(context, "events.yaml");
      load(context, "tell-chat", chat.url("/hook?key=1"));
      template.sendBody("direct:event", event("loaded", "Loaded 2 rows."));
      template.sendBody(
          "direct:event", event("dead-lettered", "Refused \"${café}\".csv, line 2 (it's long)"));
      Instance.eventually(() -> assertThat(chat.calls).hasSize(1));
      assertThat(new ObjectMapper().readValue(chat.calls.getFirst().body(), Object.class))
          .isEqualTo(Map.of("text", "orders: Refused \"${café}\".csv, line 2 (it's long)"));
    }
  }
}
