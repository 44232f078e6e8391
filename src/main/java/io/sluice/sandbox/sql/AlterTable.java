package io.sluice.sandbox.sql;

import java.util.List;
import java.util.Locale;

/** ALTER TABLE, which in Redshift makes one change a statement, and few kinds of change. */
final class AlterTable {
  private final Printer printer;
  private final String table;
  private final Cursor in;

  /** Reads what follows the word TABLE. */
  AlterTable(Cursor statement, Printer printer) {
    this.printer = printer;
    table = printer.name(statement.qualifiedName());
    in = new Cursor(statement.until(next -> next.sees(",")));
    statement.expectEnd();
  }

  Plan.Sql translate() {
    if (in.accept("add")) {
      return CreateTable.seesConstraint(in)
          ? change("ADD " + CreateTable.constraint(in, printer))
          : addColumn();
    }
    if (in.accept("alter")) {
      return alterColumn();
    }
    if (in.sees("drop") || in.sees("rename") || in.sees("owner", "to")) {
      if (in.sees("drop", "column", "if")) {
        throw SqlError.syntax("exists");
      }
      return change(printer.print(in.rest()));
    }
    throw SqlError.notImitated("ALTER TABLE " + in.word().toUpperCase(Locale.ROOT));
  }

  private Plan.Sql addColumn() {
    in.accept("column");
    if (in.sees("if", "not")) {
      throw SqlError.syntax("not");
    }
    ColumnDefinition column = new ColumnDefinition(in, printer);
    if (column.has(
        "identity", "generated", "primary", "unique", "references", "distkey", "sortkey")) {
      throw SqlError.unsupported("ALTER TABLE ADD COLUMN with a key or IDENTITY");
    }
    if (column.has("not") && !column.has("default")) {
      throw new SqlError(
          "42601",
          "ALTER TABLE ADD COLUMN defined as NOT NULL must have a non-null default expression");
    }
    return new Plan.Sql(
        column.type.preparations(), "ALTER TABLE " + table + " ADD COLUMN " + column.sql());
  }

  private Plan.Sql alterColumn() {
    in.accept("column");
    String column = printer.name(in.name());
    if (!in.accept("type")) {
      throw SqlError.notImitated("Any ALTER of a column but TYPE");
    }
    DeclaredType type = DeclaredType.read(in);
    in.expectEnd();
    if (!type.is("varchar")) {
      throw SqlError.unsupported("Altering a column to a type other than VARCHAR");
    }
    String check =
        "SELECT pg_sandbox.check_widening("
            + Lexer.literal(table)
            + ", "
            + Lexer.literal(column)
            + ", "
            + type.length()
            + ")";
    return new Plan.Sql(
        List.of(check),
        "ALTER TABLE " + table + " ALTER COLUMN " + column + " TYPE " + type.sql(),
        Plan.Scope.ALONE,
        false);
  }

  private Plan.Sql change(String change) {
    return new Plan.Sql("ALTER TABLE " + table + " " + change, Plan.Scope.TRANSACTION);
  }
}
