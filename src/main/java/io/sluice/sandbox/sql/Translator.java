package io.sluice.sandbox.sql;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;

/** Decides, from its first words, what becomes of one Redshift statement. */
public final class Translator {
  private static final Set<String> PLAIN_OBJECTS = Words.of("default group schema table user view");
  private static final Set<String> SHARED_SETTINGS =
      Words.of(
          """
          all application_name authorization characteristics client_encoding datestyle
          extra_float_digits search_path seed statement_timeout time timezone
          """);
  private static final Set<String> IGNORED_SETTINGS =
      Words.of(
          "analyze_threshold_percent enable_result_cache_for_session query_group transaction wlm_query_slot_count");

  private final Context context;
  private final List<Token> tokens;
  private final Cursor in;
  private final Printer printer;

  private Translator(String statement, Context context) {
    this.context = context;
    tokens = Lexer.tokens(statement);
    in = new Cursor(tokens);
    printer = new Printer(context);
  }

  public static Plan translate(String statement, Context context) {
    return new Translator(statement, context).plan();
  }

  private Plan plan() {
    String verb = in.sees("(") ? "select" : in.word();
    return switch (verb) {
      case "begin", "start" ->
          in.rest().stream().anyMatch(token -> token.is("only"))
              ? Plan.Boundary.BEGIN_READ_ONLY
              : Plan.Boundary.BEGIN;
      case "commit", "end" -> end(Plan.Boundary.COMMIT);
      case "rollback", "abort" -> end(Plan.Boundary.ROLLBACK);
      case "select", "with", "insert", "update", "explain", "declare" -> query();
      case "delete" -> Changes.delete(checked(), printer);
      case "merge" -> Changes.merge(checked(), printer);
      case "copy" -> new Plan.Copy(in);
      case "create" -> create();
      case "alter" ->
          in.accept("table") ? new AlterTable(in, printer).translate() : onPlainObject(verb);
      case "drop" -> onPlainObject(verb);
      case "comment", "grant", "revoke", "show", "fetch", "close" -> asWritten();
      case "set", "reset" -> setting();
      case "lock" -> lock();
      case "truncate" -> truncate();
      case "analyze", "analyse" -> analyze();
      case "vacuum" -> vacuum();
      case "savepoint", "release" -> throw SqlError.unsupported("SAVEPOINT");
      default -> throw SqlError.notImitated("The statement " + verb.toUpperCase(Locale.ROOT));
    };
  }

  private Plan end(Plan.Boundary boundary) {
    if (!in.accept("work")) {
      in.accept("transaction");
    }
    if (in.sees("to")) {
      throw SqlError.unsupported("SAVEPOINT");
    }
    in.expectEnd();
    return boundary;
  }

  private Cursor checked() {
    check(tokens);
    return in;
  }

  private void check(List<Token> query) {
    Refusals.check(tokens.getFirst(), query, context.serverless());
  }

  private Plan query() {
    boolean catalog = Printer.readsCatalog(tokens);
    if (!(context.psql() && tokens.stream().anyMatch(token -> token.is("pg_catalog")))) {
      checked();
    }
    boolean noTable =
        tokens.getFirst().is("select")
            && tokens.stream().noneMatch(token -> token.is("from") || token.is("into"));
    return new Plan.Sql(
        List.of(),
        printer.print(tokens),
        noTable ? Plan.Scope.NO_TABLE : Plan.Scope.TRANSACTION,
        catalog);
  }

  private Plan create() {
    in.accept("local");
    boolean temporary = in.accept("temp") || in.accept("temporary");
    if (in.accept("table")) {
      return new CreateTable(printer, this::check).translate(in, temporary);
    }
    in.accept("or", "replace");
    if (in.sees("view")) {
      checked();
    }
    return onPlainObject("create");
  }

  private Plan onPlainObject(String verb) {
    if (!in.peek().isAny(PLAIN_OBJECTS)) {
      throw SqlError.notImitated((verb + " " + in.word()).toUpperCase(Locale.ROOT));
    }
    return asWritten();
  }

  private Plan asWritten() {
    return new Plan.Sql(printer.print(tokens), Plan.Scope.TRANSACTION);
  }

  private Plan setting() {
    if (!in.accept("session")) {
      in.accept("local");
    }
    if (in.peek().isAny(SHARED_SETTINGS)) {
      return asWritten();
    }
    if (in.peek().isAny(IGNORED_SETTINGS)) {
      return new Plan.Sql("SET sandbox.ignored = ''", Plan.Scope.NO_TABLE);
    }
    throw new SqlError(
        "42704", "unrecognized configuration parameter \"" + in.peek().value() + "\"");
  }

  private Plan lock() {
    in.accept("table");
    StringJoiner tables = new StringJoiner(", ", "LOCK ", "");
    do {
      tables.add(printer.name(in.qualifiedName()));
    } while (in.accept(","));
    in.expectEnd();
    return new Plan.Sql(tables.toString(), Plan.Scope.TRANSACTION);
  }

  private Plan truncate() {
    in.accept("table");
    String table = printer.name(in.qualifiedName());
    in.expectEnd();
    return new Plan.Sql("TRUNCATE " + table, Plan.Scope.COMMITS);
  }

  private Plan analyze() {
    in.accept("verbose");
    String table = in.atEnd() ? "" : printer.name(in.qualifiedName());
    String columns = in.sees("(") ? printer.list(in.names()) : "";
    if (!in.accept("predicate", "columns")) {
      in.accept("all", "columns");
    }
    in.expectEnd();
    return new Plan.Sql("ANALYZE " + table + columns, Plan.Scope.TRANSACTION);
  }

  private Plan vacuum() {
    if (in.accept("sort") || in.accept("delete")) {
      in.expect("only");
    } else if (in.peek().isAny(Set.of("full", "reindex", "recluster"))) {
      in.next();
    }
    String table = in.atEnd() || in.sees("to") ? "" : printer.name(in.qualifiedName());
    if (in.accept("to")) {
      in.integer();
      in.expect("percent");
    }
    in.accept("boost");
    in.expectEnd();
    return new Plan.Sql("VACUUM " + table, Plan.Scope.ALONE);
  }
}
