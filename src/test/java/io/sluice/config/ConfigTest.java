package io.sluice.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.settings.Mistakes;
import io.sluice.settings.Secret;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConfigTest {
  private static final String SHARED =
      "warehouse: { url: 'jdbc:redshift://c.x.eu-west-1.redshift.amazonaws.com:5439/dev', password: '{{file:password}}' }\nstaging: { url: s3://bucket/sluice }\n";

  @TempDir Path folder;

  private Config config(String yaml) throws IOException {
    return Config.read(Files.writeString(folder.resolve("sluice.yaml"), yaml));
  }

  @Test
  void aFeedNeedsOnlyItsSourceAndTableAndInheritsTheDefaults() throws IOException {
    FeedSettings feed =
        config(
                "defaults: { batch: { maxWait: 30s, maxFiles: 5 } }\nfeeds:\n  orders: { from: inbox, table: Sales.Orders, batch: { maxFiles: 7 } }")
            .feeds(List.of())
            .working()
            .getFirst();

    assertThat(feed.table()).hasToString("sales.orders");
    assertThat(feed.batch().maxWait()).hasSeconds(30);
    assertThat(feed.batch().maxFiles()).isEqualTo(7);
  }

  @Test
  void everyMistakeIsListedWithItsLine() throws IOException {
    Config config =
        config(
            "feeds:\n  a:\n    from: in\n    tabel: t\n  b:\n    from: in\n    table: t\n    mode: overwrite\n    batch: { maxWait: soon }\n");

    assertThatThrownBy(() -> config.feeds(List.of()))
        .hasMessageContainingAll(
            "sluice.yaml:4:5: feeds.a.tabel is not a setting; did you mean \"table\"?",
            "feeds.a.table is missing",
            "sluice.yaml:9:14: feeds.b.batch.maxWait is wrong",
            "feeds.b.snapshot is missing");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          mode: overwrite, snapshot: file, overwrite: { method: truncate } | must be delete in a feed
          mode: overwrite, snapshot: group                                 | ready.groupMarker
          onMatch: skip                                                    | needs mode: upsert
          sql: { after: COMMIT }                                           | sql.afterCommit
          copy: { options: MAXERROR 9 }                                    | drop or change data
          asIs: true, mode: upsert                                         | cannot upsert
          """)
  void wrongCombinationsAreRefusedBeforeAnythingRuns(String settings, String why)
      throws IOException {
    Config config = config("feeds: { a: { from: in, table: t, " + settings + " } }");

    assertThatThrownBy(() -> config.feeds(List.of())).hasMessageContaining(why);
  }

  @Test
  void aBrokenFileInTheFeedsFolderBlocksOnlyItself() throws IOException {
    Path feeds = Files.createDirectory(folder.resolve("feeds.d"));
    Files.writeString(feeds.resolve("good.yaml"), "from: in\ntable: t\n");
    Files.writeString(feeds.resolve("torn.yaml"), "from: [in\ntable: t\n");

    Config.Feeds read = config(SHARED).feeds(List.of());

    assertThat(read.working()).extracting(FeedSettings::name).containsExactly("good");
    assertThat(read.broken().get("torn")).singleElement().asString().contains("torn.yaml:2");
  }

  @Test
  void aSecretInAFileIsReadAgainWhenItRotates() throws IOException {
    Secret password = config(SHARED).setup().warehouse().password().orElseThrow();

    Files.writeString(folder.resolve("password"), "first-password\n");
    assertThat(password.reveal()).isEqualTo("first-password");
    Files.writeString(folder.resolve("password"), "second-password\n");
    assertThat(password.reveal()).isEqualTo("second-password");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "warehouse: { password: \"marked-secret }",
        "warehouse: { password: [marked-secret] }",
        "warehouse: { url: 'postgres://u:marked-secret@host' }"
      })
  void aMistakeNeverQuotesAValue(String yaml) {
    assertThatThrownBy(() -> config(yaml).setup())
        .isInstanceOf(Mistakes.class)
        .hasMessageNotContaining("marked-secret");
  }

  @ParameterizedTest
  @CsvSource({
    "jdbc:redshift://c.x.eu-west-1.redshift.amazonaws.com:5439/dev, eu-west-1",
    "jdbc:redshift:iam://w.123456789012.us-gov-west-1.redshift-serverless.amazonaws.com:5439/dev, us-gov-west-1",
    "jdbc:redshift:iam://cluster:ap-southeast-2/dev, ap-southeast-2"
  })
  void theWarehousesRegionIsReadFromItsUrl(String url, String region) throws IOException {
    assertThat(
            config("warehouse: { url: '" + url + "' }\nstaging: { url: s3://bucket }")
                .setup()
                .warehouse()
                .region())
        .contains(region);
  }

  @Test
  void aCommandsSettingsGoOverTheFeeds() throws IOException {
    Config config = config("feeds: { a: { from: in, table: t, batch: { maxFiles: 3 } } }");

    FeedSettings feed =
        config.forCommand(
            Optional.of("a"), Map.of("mode", "upsert", "keys", "[x, y]", "batch.maxWait", "1m"));

    assertThat(feed.plan().rules().keys()).containsExactly("x", "y");
    assertThat(feed.batch())
        .extracting(BatchSettings::maxFiles, BatchSettings::maxWait)
        .containsExactly(3, Duration.ofMinutes(1));
  }
}
