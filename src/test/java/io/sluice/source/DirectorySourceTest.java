package io.sluice.source;

import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.model.Delivery;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class DirectorySourceTest extends ArchivedContract {
  @Override
  Path root() {
    return temp.resolve(".in ${x} {{y}}?a=b#é");
  }

  @Override
  List<String> baseSettings() {
    return List.of("from=" + root());
  }

  @Test
  void aFeedCanBeWatchedAfterTheContextHasStarted() throws Exception {
    send("a.csv", "x");
    try (org.apache.camel.CamelContext camel = camel()) {
      camel.start();
      Source source = open(camel);
      source.watch();
      assertThat(awaitOne(source).name()).isEqualTo("a.csv");
      assertThat(camel.getRoute("watch-orders").getEndpoint().getEndpointUri())
          .doesNotContain(temp.getFileName().toString());
    }
  }

  @Test
  void rowsAddedBetweenACrashAndTheArchiveAreFoundByTheLedgersSize() throws Exception {
    send("a.csv", "n\n1\n");
    Delivery loaded = awaitOne(watched());
    stopAll();
    append(loaded, "2\n");
    Source restarted = watched();
    soon().until(() -> restarted.waiting(1).deliveries() == 1);
    restarted.archive(restarted.waiting(1).oldest(), delivery -> loaded.bytes());
    assertThat(text(restarted.sweep(TABLE, FORMAT).get(0).open("files/a.csv"))).isEqualTo("n\n2\n");
  }
}
