package io.sluice.warehouse;

import static java.util.stream.Collectors.joining;

import io.sluice.schema.Column;
import io.sluice.schema.RowRules;
import io.sluice.schema.Table;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Applies a stage's rows by key. The table ends as if the rows had been applied one at a time, so
 * it does not matter how deliveries fell into batches.
 */
public final class Upsert {
  private final Target target;
  private final Stage stage;
  private final RowRules rules;
  private final Optional<String> mark;
  private final List<Sql> statements = new ArrayList<>();

  private Upsert(Target target, Stage stage) {
    this.target = target;
    this.stage = stage;
    this.rules = target.rules();
    this.mark = rules.deleteWhen().flatMap(RowRules.DeleteWhen::mark);
  }

  /**
   * Whether a deleted key can vanish with its {@code latestBy}. A late older row then comes back in
   * a batch of its own but not in a shared one, so such a feed takes one delivery at a time.
   */
  public static boolean forgetsDeletes(RowRules rules, Optional<Table> table) {
    return rules.latestBy().isPresent()
        && rules.deleteWhen().isPresent()
        && (rules.deleteWhen().get().mark().isEmpty()
            || table.filter(existing -> !takesTombstones(existing, rules)).isPresent());
  }

  static List<Sql> apply(Target target, Stage stage, WriteSettings.OnMatch onMatch) {
    Upsert upsert = new Upsert(target, stage);
    if (onMatch == WriteSettings.OnMatch.SKIP) {
      upsert.keepOnePerKey("", stage.order());
      upsert.insertNewKeys();
    } else {
      upsert.keepWinners();
      upsert.write();
      upsert.mark.ifPresent(upsert::markDeleted);
    }
    return upsert.statements;
  }

  private void keepWinners() {
    rules.latestBy().ifPresent(this::dropStale);
    String lastFirst =
        rules.latestBy().map(column -> Quoting.name(column) + " DESC NULLS LAST, ").orElse("")
            + stage.order()
            + " DESC";
    if (rules.deleteWhen().isEmpty()) {
      keepOnePerKey("", lastFirst);
    } else if (mark.isEmpty()) {
      add(
          "DELETE FROM %s USING %s\nWHERE %s AND %s"
              .formatted(target.name(), stage.name(), keysMatch(), stage.column(stage.delete())));
      keepOnePerKey("", lastFirst);
      add("DELETE FROM %s WHERE %s".formatted(stage.name(), stage.delete()));
    } else {
      // A marked row keeps its last values, so a key keeps its last write and a mark after it.
      keepOnePerKey(", " + stage.delete(), lastFirst);
      dropWhere(
          stage.delete() + ", " + rank("", lastFirst), stage.delete() + " AND sluice_rank > 1");
    }
  }

  private void dropStale(String latestBy) {
    if (rules.deleteWhen().isPresent()) {
      dropWhere(
          "%s AS sluice_own, MAX(%s) OVER (PARTITION BY %s ORDER BY %s ROWS UNBOUNDED PRECEDING) AS sluice_newest"
              .formatted(
                  Quoting.name(latestBy),
                  Quoting.name(latestBy),
                  Quoting.names(rules.keys()),
                  stage.order()),
          older("sluice_own", "sluice_newest"));
    }
    add(
        "DELETE FROM %s USING %s\nWHERE %s\n  AND %s"
            .formatted(
                stage.name(),
                target.name(),
                keysMatch(),
                older(stage.column(latestBy), target.column(latestBy))));
  }

  private void keepOnePerKey(String alsoBy, String winnerFirst) {
    dropWhere(rank(alsoBy, winnerFirst), "sluice_rank > 1");
  }

  private String rank(String alsoBy, String order) {
    return "ROW_NUMBER() OVER (PARTITION BY %s%s ORDER BY %s) AS sluice_rank"
        .formatted(Quoting.names(rules.keys()), alsoBy, order);
  }

  private void dropWhere(String fields, String condition) {
    add(
        "DELETE FROM %1$s WHERE %2$s IN (\n  SELECT %2$s FROM (\n    SELECT %2$s, %3$s\n    FROM %1$s) AS ranked\n  WHERE %4$s)"
            .formatted(stage.name(), stage.order(), fields, condition));
  }

  private void write() {
    Map<String, String> values = values(target.columnNames(), "FALSE");
    String rows = mark.isPresent() ? only("NOT " + stage.delete()) : stage.name();
    if (values.size() == target.table().columns().size()) {
      add("DELETE FROM %s USING %s\nWHERE %s".formatted(target.name(), rows, keysMatch()));
      insert(values, rows);
    } else if (rules.keys().containsAll(values.keySet())) {
      insertNewKeys();
    } else {
      merge(values, rows);
      verify(target.columns(), rows, "");
    }
  }

  private void markDeleted(String column) {
    List<String> known =
        Stream.concat(rules.keys().stream(), rules.latestBy().stream()).distinct().toList();
    Map<String, String> values = values(known, "TRUE");
    String rows = only(stage.delete());
    if (rules.latestBy().isPresent() && takesTombstones(target.table(), rules)) {
      merge(values, rows);
      verify(List.of(), rows, " AND " + target.column(column));
    } else {
      add(
          "UPDATE %s SET %s\nFROM %s\nWHERE %s"
              .formatted(target.name(), assignments(values), rows, keysMatch()));
    }
  }

  private void insertNewKeys() {
    add("DELETE FROM %s USING %s\nWHERE %s".formatted(stage.name(), target.name(), keysMatch()));
    insert(values(target.columnNames(), "FALSE"), stage.name());
  }

  private void insert(Map<String, String> values, String rows) {
    statements.add(Sql.noteCount(rows));
    statements.add(
        new Sql(
            "INSERT INTO %s (%s)\nSELECT %s\nFROM %s"
                .formatted(
                    target.name(),
                    Quoting.names(List.copyOf(values.keySet())),
                    String.join(", ", values.values()),
                    rows),
            new Sql.AsNoted()));
  }

  private void merge(Map<String, String> values, String rows) {
    add(
        "MERGE INTO %s USING %s\nON %s\nWHEN MATCHED THEN UPDATE SET %s\nWHEN NOT MATCHED THEN INSERT (%s)\n  VALUES (%s)"
            .formatted(
                target.name(),
                rows,
                keysMatch(),
                assignments(values),
                Quoting.names(List.copyOf(values.keySet())),
                String.join(", ", values.values())));
  }

  /** Redshift documents no count for MERGE, so the rows are looked for in the table. */
  private void verify(List<Column> columns, String rows, String also) {
    String sameValues =
        columns.stream()
            .filter(column ->
                !rules.keys().contains(column.name())
                    && !column.type().sql().equalsIgnoreCase("SUPER"))
            .map(column -> "\n  AND " + stage.same(column.name()))
            .collect(joining());
    statements.add(Sql.noteCount(rows));
    statements.add(
        new Sql(
            "SELECT COUNT(DISTINCT %s) FROM %s JOIN %s\nON %s%s%s"
                .formatted(
                    stage.column(stage.order()),
                    rows,
                    target.name(),
                    keysMatch(),
                    sameValues,
                    also),
            new Sql.AsNoted()));
  }

  /** The expression for each column that is written. */
  private Map<String, String> values(List<String> columns, String marked) {
    Map<String, String> values = new LinkedHashMap<>();
    columns.forEach(column -> values.put(column, stage.column(column)));
    mark.ifPresent(column -> values.put(column, marked));
    return values;
  }

  private String assignments(Map<String, String> values) {
    return values.entrySet().stream()
        .filter(value -> !rules.keys().contains(value.getKey()))
        .map(value -> Quoting.name(value.getKey()) + " = " + value.getValue())
        .collect(joining(", "));
  }

  private String only(String condition) {
    return "(SELECT * FROM %1$s WHERE %2$s) AS %1$s".formatted(stage.name(), condition);
  }

  private String keysMatch() {
    return stage.matches(rules.keys());
  }

  private static String older(String own, String other) {
    return "(%1$s < %2$s OR (%1$s IS NULL AND %2$s IS NOT NULL))".formatted(own, other);
  }

  /** Whether a row can hold just a key, its {@code latestBy} and the mark. */
  private static boolean takesTombstones(Table table, RowRules rules) {
    Set<String> given = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    given.addAll(rules.keys().isEmpty() ? table.primaryKey() : rules.keys());
    rules.latestBy().ifPresent(given::add);
    rules.deleteWhen().flatMap(RowRules.DeleteWhen::mark).ifPresent(given::add);
    return table.columns().stream()
        .allMatch(column ->
            column.nullable()
                || column.filler() != Column.Filler.NULL
                || given.contains(column.name()));
  }

  private void add(String statement) {
    statements.add(new Sql(statement));
  }
}
