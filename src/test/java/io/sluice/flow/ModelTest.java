package io.sluice.flow;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.sandbox.Sandbox;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Random files, batched at random, must leave the table that applying each row in turn leaves. */
class ModelTest {
  private static final int FILES = 8;

  enum Way {
    APPEND(""),
    UPSERT("mode: upsert, keys: id"),
    LATEST("mode: upsert, keys: id, latestBy: at"),
    SKIP("mode: upsert, keys: id, onMatch: skip"),
    DELETE("mode: upsert, keys: id, deleteWhen: { column: op, values: D }"),
    DELETE_LATEST("mode: upsert, keys: id, latestBy: at, deleteWhen: { column: op, values: D }"),
    MARK("mode: upsert, keys: id, deleteWhen: { column: op, values: D, mark: gone }"),
    MARK_LATEST(
        "mode: upsert, keys: id, latestBy: at, deleteWhen: { column: op, values: D, mark: gone }"),
    OVERWRITE("mode: overwrite, snapshot: file, overwrite: { allowShrink: true }"),
    REPLACE("mode: overwrite, snapshot: file, replaceWhere: id");

    final String settings;

    Way(String settings) {
      this.settings = settings;
    }

    boolean has(String setting) {
      return settings.contains(setting);
    }
  }

  /** In a file, {@code extra} is null where the file lacks that column. */
  record Row(int id, int at, String v, Integer extra, boolean gone) {}

  static Stream<Arguments> runs() {
    int seeds = Integer.getInteger("sluice.model.seeds", 1);
    return Stream.of(Sandbox.Kind.values())
        .flatMap(kind ->
            Stream.of(Way.values())
                .flatMap(way ->
                    IntStream.range(0, seeds)
                        .mapToObj(seed ->
                            Arguments.of(
                                kind,
                                way,
                                seed * 100 + kind.name().length() * 10 + way.name().length()))));
  }

  @ParameterizedTest
  @MethodSource("runs")
  void theTableEqualsTheModel(Sandbox.Kind kind, Way way, int seed) {
    Random random = new Random(seed);
    TestFeed feed =
        Rig.on(kind)
            .newFeed(way.settings)
            .withTable(
                "id INT NOT NULL, at INT, v VARCHAR(20), extra INT DEFAULT 7"
                    + (way.has("mark") ? ", gone BOOLEAN" : ""));
    List<Row> model = new ArrayList<>();

    for (int file = 0; file < FILES; file++) {
      boolean whole = random.nextInt(3) > 0;
      boolean bad = random.nextInt(6) == 0;
      List<Row> rows = new ArrayList<>();
      for (int row = random.nextInt(6); row >= 0; row--) {
        rows.add(
            new Row(
                random.nextInt(5),
                random.nextInt(6),
                "f" + file + "r" + row,
                whole ? Integer.valueOf(random.nextInt(5)) : null,
                way.has("deleteWhen") && random.nextInt(3) == 0));
      }
      feed.deliver(file + ".csv", csv(way, rows, whole, bad));
      if (!bad) {
        apply(way, rows, model);
      }
      if (random.nextInt(4) == 0) {
        feed.load();
      }
    }
    feed.load();

    assertThat(feed.rows()).isEqualTo(model.stream().map(row -> text(way, row)).sorted().toList());
    assertThat(feed.ledger()).hasSize(FILES);
  }

  private static void apply(Way way, List<Row> file, List<Row> table) {
    if (way.has("overwrite")) {
      table.removeIf(
          old -> way == Way.OVERWRITE || file.stream().anyMatch(row -> row.id == old.id));
    }
    // Within one file, the greatest latestBy of a key is known even after a delete.
    Map<Integer, Integer> newest = new HashMap<>();
    for (Row row : file) {
      Row old =
          way.has("upsert")
              ? table.stream().filter(other -> other.id == row.id).findFirst().orElse(null)
              : null;
      boolean stale =
          way.has("latestBy")
              && (row.at < newest.getOrDefault(row.id, 0) || (old != null && row.at < old.at));
      if (stale || (old != null && way == Way.SKIP)) {
        continue;
      }
      newest.put(row.id, row.at);
      table.remove(old);
      int keptExtra = old == null ? 7 : old.extra;
      if (!row.gone) {
        table.add(new Row(row.id, row.at, row.v, requireNonNullElse(row.extra, keptExtra), false));
      } else if (way == Way.MARK_LATEST || (way == Way.MARK && old != null)) {
        table.add(
            new Row(
                row.id,
                way == Way.MARK ? old.at : row.at,
                old == null ? "NULL" : old.v,
                keptExtra,
                true));
      }
    }
  }

  private static String csv(Way way, List<Row> rows, boolean whole, boolean bad) {
    boolean op = way.has("deleteWhen");
    StringBuilder text =
        new StringBuilder("id,at,v" + (whole ? ",extra" : "") + (op ? ",op" : "") + "\n");
    for (Row row : rows) {
      text.append(
          (bad ? "x" : "")
              + row.id
              + ","
              + row.at
              + ","
              + row.v
              + (whole ? "," + row.extra : "")
              + (op ? (row.gone ? ",D" : ",U") : "")
              + "\n");
    }
    return text.toString();
  }

  private static String text(Way way, Row row) {
    return row.id
        + "|"
        + row.at
        + "|"
        + row.v
        + "|"
        + row.extra
        + (way.has("mark") ? (row.gone ? "|t" : "|f") : "");
  }
}
