package io.sluice.warehouse;

import static java.util.Objects.requireNonNullElse;

import io.sluice.model.SluiceException;
import io.sluice.model.TableName;
import io.sluice.schema.Column;
import io.sluice.schema.ColumnType;
import io.sluice.schema.Table;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What Redshift's catalog says about tables. */
public final class Catalog {
  private static final String TABLE =
      "pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace";
  private static final String COLUMNS =
      """
      SELECT a.attname, format_type(a.atttypid, a.atttypmod), a.attnotnull, pg_get_expr(d.adbin, d.adrelid),
        obj_description(c.oid, 'pg_class'), pg_get_constraintdef(k.oid), c.relkind
      FROM %s
      JOIN pg_catalog.pg_attribute a ON a.attrelid = c.oid
      LEFT JOIN pg_catalog.pg_attrdef d ON d.adrelid = c.oid AND d.adnum = a.attnum
      LEFT JOIN pg_catalog.pg_constraint k ON k.conrelid = c.oid AND k.contype = 'p'
      WHERE %s AND a.attnum > 0 AND NOT a.attisdropped
      ORDER BY a.attnum\
      """;
  private static final Pattern KEY_COLUMN =
      Pattern.compile("[(,] ?(?:\"((?:[^\"]|\"\")+)\"|([^\",()]+))");

  private final Warehouse warehouse;

  private record Row(Column column, String comment, String primaryKey, String kind) {}

  public Catalog(Warehouse warehouse) {
    this.warehouse = warehouse;
  }

  public Optional<Table> describe(TableName name) {
    List<Row> rows =
        warehouse.query(COLUMNS.formatted(TABLE, named(name)), (row, number) -> read(row));
    if (rows.isEmpty()) {
      return Optional.empty();
    }
    Row first = rows.getFirst();
    if (!first.kind().equals("r")) {
      throw SluiceException.blocked(name + " is a view, not a table. Name the table behind it.");
    }
    List<String> primaryKey =
        KEY_COLUMN
            .matcher(first.primaryKey())
            .results()
            .map(key -> key.group(1) == null ? key.group(2) : key.group(1).replace("\"\"", "\""))
            .toList();
    return Optional.of(
        new Table(
            name,
            rows.stream().map(Row::column).toList(),
            primaryKey,
            first.comment().startsWith(TableSql.CREATED_BY_SLUICE)));
  }

  /** The columns as the running load's own transaction finds them. */
  public List<Column> columnsInLoad(TableName name) {
    return warehouse.queryInLoad(
        COLUMNS.formatted(TABLE, named(name)), (row, number) -> read(row).column());
  }

  /** Looks first, since even IF NOT EXISTS needs a right that a loading user may lack. */
  public void ensureSchema(String schema) {
    ensure(() -> hasSchema(schema), "CREATE SCHEMA IF NOT EXISTS " + Quoting.name(schema));
  }

  void ensureTable(TableName table, String definition) {
    if (id(table).isEmpty()) {
      ensureSchema(table.schema());
      ensure(
          () -> id(table).isPresent(),
          "CREATE TABLE IF NOT EXISTS " + Quoting.name(table) + definition);
    }
  }

  boolean hasSchema(String schema) {
    return warehouse.count(
            "SELECT COUNT(*) FROM pg_catalog.pg_namespace WHERE nspname = "
                + Quoting.literal(schema))
        > 0;
  }

  Optional<Long> id(TableName table) {
    return warehouse
        .query(
            "SELECT c.oid FROM " + TABLE + " WHERE " + named(table),
            (row, number) -> row.getLong(1))
        .stream()
        .findFirst();
  }

  private void ensure(BooleanSupplier exists, String create) {
    try {
      if (!exists.getAsBoolean()) {
        warehouse.execute(new Sql(create));
      }
    } catch (RuntimeException e) {
      // Two that create it at once can both pass IF NOT EXISTS, and one then fails.
      if (!exists.getAsBoolean()) {
        throw e;
      }
    }
  }

  private static String named(TableName table) {
    return "n.nspname = "
        + Quoting.literal(table.schema())
        + " AND c.relname = "
        + Quoting.literal(table.name());
  }

  private static Row read(ResultSet row) throws SQLException {
    return new Row(
        new Column(
            row.getString(1),
            ColumnType.parse(row.getString(2)),
            !row.getBoolean(3),
            filler(row.getString(4))),
        requireNonNullElse(row.getString(5), ""),
        requireNonNullElse(row.getString(6), ""),
        row.getString(7));
  }

  private static Column.Filler filler(@Nullable String expression) {
    if (expression == null) {
      return Column.Filler.NULL;
    }
    if (expression.startsWith("\"identity\"(")) {
      return Column.Filler.IDENTITY;
    }
    return expression.startsWith("default_identity(")
        ? Column.Filler.IDENTITY_BY_DEFAULT
        : Column.Filler.DEFAULT;
  }
}
