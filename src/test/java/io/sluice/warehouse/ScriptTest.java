package io.sluice.warehouse;

import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.Golden;
import io.sluice.config.Config;
import io.sluice.config.FeedSettings;
import io.sluice.model.S3Url;
import io.sluice.model.TableName;
import io.sluice.parts.Codec;
import io.sluice.schema.Column;
import io.sluice.schema.ColumnType;
import io.sluice.schema.Table;
import io.sluice.schema.TableChange;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The statements of each mode, kept in docs/sql where a Redshift user can read them. */
class ScriptTest {
  private static final TableName NAME = new TableName("sales", "orders");
  private static final List<Column> COLUMNS =
      List.of(
          column("order_id", "BIGINT", false),
          column("day", "DATE", true),
          column("status", "VARCHAR(32)", true),
          column("updated_at", "TIMESTAMP", true));

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          append              | all    |
          append-new-table    | create | create.distKey=order_id create.distStyle=key create.sortKey=day
          append-new-column   | alter  | lock=true sql.after=ANALYZE copy.options=READRATIO
          upsert              | all    | mode=upsert keys=order_id latestBy=updated_at
          upsert-some-columns | some   | mode=upsert keys=order_id
          upsert-delete       | all    | mode=upsert keys=order_id deleteWhen.column=op deleteWhen.values=D
          upsert-mark         | mark   | mode=upsert keys=order_id latestBy=updated_at deleteWhen.column=op deleteWhen.values=D deleteWhen.mark=deleted
          upsert-skip         | all    | mode=upsert keys=order_id onMatch=skip
          overwrite           | all    | mode=overwrite
          overwrite-truncate  | all    | mode=overwrite overwrite.method=truncate
          overwrite-cascade   | anew   | mode=overwrite overwrite.method=cascade
          replace-where       | all    | mode=overwrite replaceWhere=day
          """)
  void eachModeRunsTheStatementsOnRecord(String name, String shape, String assignments)
      throws IOException {
    Map<String, String> settings = new HashMap<>(Map.of("table", NAME.toString()));
    if (assignments != null) {
      Stream.of(assignments.split(" "))
          .forEach(pair -> settings.put(pair.split("=", 2)[0], pair.split("=", 2)[1]));
    }
    settings.replace("sql.after", "UPDATE sales.loaded SET at = GETDATE()");
    settings.replace("copy.options", "COMPUPDATE OFF");
    FeedSettings feed = Config.none().forCommand(Optional.empty(), settings);
    List<Column> all =
        shape.equals("mark")
            ? Stream.concat(COLUMNS.stream(), Stream.of(column("deleted", "BOOLEAN", true)))
                .toList()
            : COLUMNS;
    Table table = new Table(NAME, all, List.of(), true);
    TableChange change =
        switch (shape) {
          case "create", "anew" -> new TableChange.Create(table, feed.plan().design());
          case "alter" -> new TableChange.Alter(List.of(COLUMNS.get(3)), List.of(COLUMNS.get(2)));
          default -> new TableChange.None();
        };
    Target target =
        new Target(
            table,
            !shape.equals("create"),
            change,
            shape.equals("some") ? List.of(COLUMNS.get(0), COLUMNS.get(2)) : COLUMNS,
            feed.plan().rules());
    Copies copies =
        new Copies(
            List.of(
                new Copies.Source(
                    S3Url.parse("s3://bucket/sluice/orders/LOAD/manifest.json"),
                    OptionalLong.of(1000))),
            CopyFormat.plain(Codec.ZSTD, ""),
            CopyAccess.DEFAULT_ROLE);

    Golden.assertSame(
        "docs/sql/" + name + ".sql", Script.of(target, copies, feed.write(), "LOAD").text());
  }

  @Test
  void regionIsNamedOnlyWhenTheBucketIsElsewhere() {
    assertThat(CopyAccess.DEFAULT_ROLE.between(Optional.of("us-east-1"), "eu-west-1").clauses())
        .isEqualTo("IAM_ROLE default REGION 'eu-west-1'");
    assertThat(CopyAccess.DEFAULT_ROLE.between(Optional.of("eu-west-1"), "eu-west-1").clauses())
        .isEqualTo("IAM_ROLE default");
    assertThat(CopyAccess.DEFAULT_ROLE.between(Optional.empty(), "eu-west-1").clauses())
        .isEqualTo("IAM_ROLE default");
  }

  @Test
  void keysAreSentButNeverShown() {
    Sql copy =
        new Sql(
            "COPY "
                + CopyAccess.keys("AKIAMARKEDID", "marked/secret", Optional.of("marked-token"))
                    .clauses());

    assertThat(copy.text()).contains("AKIAMARKEDID", "marked/secret", "marked-token");
    assertThat(copy.toString())
        .isEqualTo("COPY ACCESS_KEY_ID '***' SECRET_ACCESS_KEY '***' SESSION_TOKEN '***'");
  }

  @Test
  void theHostNameIsVerifiedUnlessTheUrlSaysOtherwise() {
    assertThat(Warehouse.driverProperties("jdbc:redshift://host:5439/dev", Duration.ofHours(1)))
        .containsEntry("sslmode", "verify-full");
    assertThat(
            Warehouse.driverProperties(
                "jdbc:redshift://host:5439/dev?ssl=false", Duration.ofHours(1)))
        .doesNotContainKey("sslmode");
  }

  private static Column column(String name, String type, boolean nullable) {
    return new Column(name, ColumnType.parse(type), nullable, Column.Filler.NULL);
  }
}
