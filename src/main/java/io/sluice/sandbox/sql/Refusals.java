package io.sluice.sandbox.sql;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** What PostgreSQL would accept in a query and Redshift would not. */
final class Refusals {
  private static final List<String[]> PHRASES =
      Stream.of(
              "on conflict",
              "returning",
              "is distinct from",
              "is not distinct from",
              "distinct on",
              "for update",
              "for share",
              "filter ( where",
              "lateral (",
              "tablesample",
              "array [",
              ":: json",
              ":: jsonb",
              ":: uuid",
              ":: bytea")
          .map(phrase -> phrase.split(" "))
          .toList();
  private static final Set<String> FUNCTIONS =
      Words.of(
          """
          array_agg clock_timestamp concat_ws currval format gen_random_uuid json_agg nextval
          pg_blocking_pids set_config setval string_agg to_regclass unnest
          """);
  private static final Set<String> PROVISIONED_ONLY =
      Words.of("stv_slices stl_load_commits stl_load_errors");

  private Refusals() {}

  static void check(Token verb, List<Token> query, boolean serverless) {
    Cursor cursor = new Cursor(query);
    Token before = Token.END;
    int depth = 0;
    while (!cursor.atEnd()) {
      checkPhrases(cursor);
      Token token = cursor.next();
      depth += token.nesting();
      boolean call = token.kind() == Token.Kind.WORD && cursor.sees("(");
      if (token.is("values") && call && (depth > 0 || !(verb.is("insert") || verb.is("merge")))) {
        throw SqlError.unsupported("VALUES as a table");
      }
      if (call && !before.is("into") && isMissingFunction(token, verb)) {
        throw new SqlError("42883", "function " + token.value() + " does not exist in Redshift");
      }
      if (token.isAny(Words.NEVER_IN_QUERIES) && !before.is(".") && !before.is("as")) {
        throw SqlError.syntax(token.value());
      }
      if (serverless && token.isName() && PROVISIONED_ONLY.contains(token.value())) {
        throw new SqlError("42501", "permission denied for relation " + token.value());
      }
      before = token;
    }
  }

  private static void checkPhrases(Cursor cursor) {
    for (String[] phrase : PHRASES) {
      if (cursor.sees(phrase)) {
        throw SqlError.unsupported(String.join(" ", phrase).toUpperCase(Locale.ROOT));
      }
    }
  }

  private static boolean isMissingFunction(Token name, Token verb) {
    return name.isAny(FUNCTIONS)
        || (name.value().startsWith("pg_") && name.value().contains("_advisory_"))
        // It runs on the leader node only, so it cannot fill a table.
        || (name.is("generate_series") && !verb.is("select"));
  }
}
