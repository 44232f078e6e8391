package io.sluice.sandbox.redshift;

import io.sluice.sandbox.copy.CopyCommand;
import io.sluice.sandbox.copy.TargetColumn;
import io.sluice.sandbox.sql.Lexer;
import io.sluice.sandbox.sql.Names;
import io.sluice.sandbox.sql.SqlError;
import java.util.List;

/** The table that a COPY fills, and its columns in the COPY's order. */
record CopyTarget(String table, long id, List<TargetColumn> columns) {
  private record Declared(TargetColumn column, boolean hasDefault, boolean alwaysGenerated) {
    static Declared of(List<String> row) {
      return new Declared(
          TargetColumn.of(
              row.get(0), row.get(1), Integer.parseInt(row.get(2)), row.get(3).equals("t")),
          row.get(4).equals("t") || !row.get(5).isEmpty(),
          row.get(5).equals("a"));
    }
  }

  static CopyTarget find(CopyCommand command, Backend backend, Names names) {
    String table = names.quoted(command.table());
    // This also checks that the table exists and that the user may insert.
    backend.run("LOCK " + table + " IN ROW EXCLUSIVE MODE");
    List<List<String>> rows = backend.query(columnsQuery(table));
    if (rows.isEmpty()) {
      throw SqlError.internal(
          "1018",
          "Relation " + command.tableName() + " does not exist in this transaction's snapshot");
    }
    if (command.has("STATUPDATE") && rows.get(0).get(7).equals("f")) {
      throw new SqlError(
          "42501",
          "only table or database owner can use STATUPDATE on \"" + command.tableName() + "\"");
    }
    return new CopyTarget(
        table,
        Long.parseLong(rows.get(0).get(6)),
        choose(command, rows.stream().map(Declared::of).toList()));
  }

  private static List<TargetColumn> choose(CopyCommand command, List<Declared> all) {
    boolean explicitIds = command.has("EXPLICIT_IDS");
    List<Declared> chosen =
        command.columns().isEmpty()
            ? all.stream().filter(column -> explicitIds || !column.alwaysGenerated()).toList()
            : command.columns().stream().map(name -> named(name, all, command)).toList();
    for (Declared declared : all) {
      boolean listed = chosen.contains(declared);
      String name = declared.column().name();
      if (declared.alwaysGenerated() && listed != explicitIds) {
        throw new SqlError(
            "0A000",
            "identity column \""
                + name
                + "\" must be in the column list with EXPLICIT_IDS, and only then");
      }
      if (!listed && declared.column().notNull() && !declared.hasDefault()) {
        throw new SqlError(
            "42601", "NOT NULL column without DEFAULT must be included in column list", name);
      }
    }
    return chosen.stream().map(Declared::column).toList();
  }

  private static Declared named(String name, List<Declared> all, CopyCommand command) {
    return all.stream()
        .filter(declared -> declared.column().name().equals(name))
        .findFirst()
        .orElseThrow(() ->
            new SqlError(
                "42703",
                "column \""
                    + name
                    + "\" of relation \""
                    + command.tableName()
                    + "\" does not exist"));
  }

  private static String columnsQuery(String table) {
    return """
    SELECT attname, typname, atttypmod, attnotnull, atthasdef, attidentity, c.oid, pg_has_role(relowner, 'USAGE')
    FROM pg_class c JOIN pg_attribute ON attrelid = c.oid JOIN pg_type t ON t.oid = atttypid
    WHERE c.oid = %s::regclass AND attnum > 0 ORDER BY attnum
    """
        .formatted(Lexer.literal(table));
  }
}
