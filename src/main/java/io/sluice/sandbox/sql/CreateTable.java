package io.sluice.sandbox.sql;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** CREATE TABLE. Distribution and sort keys are checked, then left out. */
final class CreateTable {
  private final Printer printer;
  private final Consumer<List<Token>> checkQuery;
  private final Map<String, DeclaredType> columns = new HashMap<>();
  private final List<String> distKeys = new ArrayList<>();
  private final List<String> sortKeys = new ArrayList<>();
  private String distStyle = "";
  private boolean copiesColumns;

  CreateTable(Printer printer, Consumer<List<Token>> checkQuery) {
    this.checkQuery = checkQuery;
    this.printer = printer;
  }

  /** Translates what follows the word TABLE. */
  Plan.Sql translate(Cursor in, boolean temporary) {
    StringBuilder sql = new StringBuilder(temporary ? "CREATE TEMP TABLE " : "CREATE TABLE ");
    sql.append(in.accept("if", "not", "exists") ? "IF NOT EXISTS " : "");
    sql.append(printer.name(in.qualifiedName()));
    List<Token> elements = in.sees("(") ? in.group() : List.of();
    readAttributes(in);
    if (in.accept("as")) {
      copiesColumns = true;
      sql.append(elements.isEmpty() ? "" : " (" + printer.print(elements) + ")");
      List<Token> query = in.rest();
      if (query.isEmpty()) {
        throw in.unexpected();
      }
      checkQuery.accept(query);
      sql.append(" AS ").append(printer.print(query));
    } else {
      in.expectEnd();
      sql.append(elements(new Cursor(elements)));
    }
    checkKeys();
    return new Plan.Sql(
        columns.values().stream().flatMap(type -> type.preparations().stream()).distinct().toList(),
        sql.toString());
  }

  static boolean seesConstraint(Cursor in) {
    return in.peek().isAny(Set.of("constraint", "primary", "unique", "foreign", "check"));
  }

  /** A foreign key becomes a check that always holds, as Redshift enforces none. */
  static String constraint(Cursor in, Printer printer) {
    String sql = in.accept("constraint") ? "CONSTRAINT " + printer.name(in.name()) + " " : "";
    if (in.accept("foreign", "key")) {
      sql += "CHECK (true OR " + printer.list(in.names()) + " IS NULL)";
      in.expect("references");
      in.qualifiedName();
      if (in.sees("(")) {
        in.names();
      }
    } else if (in.accept("primary", "key")) {
      sql += "PRIMARY KEY " + printer.list(in.names());
    } else if (in.accept("unique")) {
      sql += "UNIQUE " + printer.list(in.names());
    } else {
      throw in.sees("check") ? SqlError.unsupported("A CHECK constraint") : in.unexpected();
    }
    in.expectEnd();
    return sql;
  }

  private String elements(Cursor in) {
    StringJoiner sql = new StringJoiner(", ", " (", ")");
    do {
      sql.add(element(new Cursor(in.until(next -> next.sees(",")))));
    } while (in.accept(","));
    return sql.toString();
  }

  private String element(Cursor in) {
    if (seesConstraint(in)) {
      return constraint(in, printer);
    }
    if (in.accept("like")) {
      copiesColumns = true;
      String sql = "LIKE " + printer.name(in.qualifiedName()) + " INCLUDING CONSTRAINTS";
      sql += in.accept("including", "defaults") ? " INCLUDING DEFAULTS" : "";
      in.accept("excluding", "defaults");
      in.expectEnd();
      return sql;
    }
    ColumnDefinition column = new ColumnDefinition(in, printer);
    columns.put(column.name, column.type);
    if (column.has("distkey")) {
      distKeys.add(column.name);
    }
    if (column.has("sortkey")) {
      sortKeys.add(column.name);
    }
    return column.sql();
  }

  private void readAttributes(Cursor in) {
    while (!in.atEnd() && !in.sees("as")) {
      String word = in.word();
      switch (word) {
        case "backup" -> oneOf(in, "yes no");
        case "encode" -> in.expect("auto");
        case "diststyle" -> distStyle = oneOf(in, "auto even key all");
        case "distkey" -> distKeys.addAll(in.names());
        case "sortkey" -> sortKeys.addAll(in.accept("auto") ? List.of() : in.names());
        case "compound", "interleaved" -> {
          in.expect("sortkey");
          sortKeys.addAll(in.names());
          refuseIf(
              word.equals("interleaved") && sortKeys.size() > 8,
              "An interleaved sort key has at most 8 columns");
        }
        default -> throw SqlError.syntax(word);
      }
    }
  }

  private void checkKeys() {
    refuseIf(distKeys.size() > 1, "A table has only one DISTKEY column");
    refuseIf(
        !distKeys.isEmpty() && !distStyle.isEmpty() && !distStyle.equals("key"),
        "DISTKEY needs DISTSTYLE KEY");
    refuseIf(distKeys.isEmpty() && distStyle.equals("key"), "DISTSTYLE KEY needs a DISTKEY");
    refuseIf(sortKeys.size() > 400, "A sort key has at most 400 columns");
    for (String key : Stream.concat(distKeys.stream(), sortKeys.stream()).toList()) {
      DeclaredType type = columns.get(key);
      refuseIf(
          type == null && !copiesColumns,
          "column \"" + key + "\" specified as distkey/sortkey is not in the table");
      refuseIf(
          type != null && type.is("super"),
          "SUPER column \"" + key + "\" cannot be a distkey or sortkey");
    }
  }

  private static String oneOf(Cursor in, String words) {
    if (!in.peek().isAny(Words.of(words))) {
      throw in.unexpected();
    }
    return in.word();
  }

  private static void refuseIf(boolean wrong, String message) {
    if (wrong) {
      throw new SqlError("42P16", message);
    }
  }
}
