package io.sluice.warehouse;

import static java.util.stream.Collectors.joining;

import io.sluice.model.Mode;
import java.util.ArrayList;
import java.util.List;

/**
 * The temporary table that COPY fills when rows cannot go straight to the target. Its columns are
 * spelled out, since LIKE would bring NOT NULL and IDENTITY along.
 */
final class Stage {
  private final Target target;
  private final String name;

  Stage(Target target, String loadId) {
    this.target = target;
    this.name = "stage_" + Quoting.digest(target.name() + loadId).substring(0, 8);
  }

  String name() {
    return name;
  }

  /** The name of the field that grows with delivery and line order. */
  String order() {
    return unused("sluice_order");
  }

  /** The name of the field that is true where {@code deleteWhen} matches. */
  String delete() {
    return unused("sluice_delete");
  }

  String column(String column) {
    return name + "." + Quoting.name(column);
  }

  List<Sql> fill(Copies copies, String options) {
    List<String> names = new ArrayList<>(target.columnNames());
    List<String> definitions =
        new ArrayList<>(target.columns().stream().map(TableSql::definition).toList());
    if (target.rules().mode() == Mode.UPSERT) {
      names.addAll(List.of(order(), delete()));
      definitions.addAll(List.of(order() + " BIGINT", delete() + " BOOLEAN"));
    }
    List<Sql> statements = new ArrayList<>();
    statements.add(new Sql("CREATE TEMP TABLE " + name + TableSql.body(definitions)));
    statements.addAll(copies.intoTemporary(name, names, options));
    return statements;
  }

  /** Plain equality keeps it a hash join; rows with a null key or partition never get this far. */
  String matches(List<String> columns) {
    return columns.stream()
        .map(key -> target.column(key) + " = " + column(key))
        .collect(joining(" AND "));
  }

  /** A condition that a column is equal here and in the target, or NULL in both. */
  String same(String column) {
    String equal = target.column(column) + " = " + column(column);
    boolean nullable =
        target.table().columns().stream().anyMatch(c -> c.name().equals(column) && c.nullable());
    return nullable
        ? "(%s OR (%s IS NULL AND %s IS NULL))"
            .formatted(equal, target.column(column), column(column))
        : equal;
  }

  Sql insertAll() {
    String columns = Quoting.names(target.columnNames());
    return new Sql(
        "INSERT INTO %s (%s)\nSELECT %s FROM %s".formatted(target.name(), columns, columns, name),
        new Sql.AsCopied());
  }

  Sql drop() {
    return new Sql("DROP TABLE " + name);
  }

  private String unused(String wanted) {
    return target.columnNames().contains(wanted) ? unused(wanted + "_") : wanted;
  }
}
