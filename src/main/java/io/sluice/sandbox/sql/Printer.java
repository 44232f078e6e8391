package io.sluice.sandbox.sql;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Set;

/** Writes tokens as PostgreSQL's SQL, with stand-ins for Redshift's functions and long names. */
final class Printer {
  /** Functions that PostgreSQL has too, with other answers. */
  private static final Set<String> REPLACED =
      Words.of(
          "char_length format_type json_serialize json_typeof left len length pg_terminate_backend");

  private static final Set<String> TAKE_A_DATE_PART = Words.of("dateadd datediff");
  private static final Set<String> CATALOG =
      Words.of(
          """
          has_schema_privilege has_table_privilege information_schema pg_attribute pg_catalog
          pg_class pg_constraint pg_namespace pg_tables pg_views regclass
          """);

  private final Context context;

  Printer(Context context) {
    this.context = context;
  }

  static boolean readsCatalog(List<Token> tokens) {
    return tokens.getFirst().isAny(Set.of("select", "with"))
        && tokens.stream().anyMatch(token -> token.isAny(CATALOG));
  }

  String name(String name) {
    return context.names().quoted(name);
  }

  String name(List<String> parts) {
    return context.names().quoted(parts);
  }

  String list(List<String> names) {
    return names.stream().map(this::name).collect(joining(", ", "(", ")"));
  }

  String print(List<Token> tokens) {
    boolean catalog = !tokens.isEmpty() && readsCatalog(tokens);
    StringBuilder sql = new StringBuilder();
    for (int i = 0; i < tokens.size(); i++) {
      Token token = tokens.get(i);
      sql.append(token.spaced() ? " " : "");
      if (token.is("pg_catalog") && at(tokens, i + 1).is(".") && isReplaced(tokens, i + 2)) {
        i++;
        continue;
      }
      sql.append(
          switch (token.kind()) {
            case WORD -> word(tokens, i);
            case QUOTED -> name(token.value());
            case STRING -> Lexer.literal(catalog ? withAliases(tokens, i) : token.value());
            case SYMBOL -> token.is("(") ? "(" + sessionState(at(tokens, i - 1)) : token.value();
            case NUMBER -> token.value();
          });
    }
    return sql.toString();
  }

  private String word(List<Token> tokens, int i) {
    String word = tokens.get(i).value();
    Token before = at(tokens, i - 1);
    if (isReplaced(tokens, i)) {
      return "pg_sandbox." + word;
    }
    if (before.is("(") && at(tokens, i - 2).isAny(TAKE_A_DATE_PART)) {
      return Lexer.literal(word);
    }
    return switch (word) {
      case "max" ->
          before.is("(")
                  && at(tokens, i + 1).is(")")
                  && at(tokens, i - 2).isAny(Set.of("varchar", "varying"))
              ? "65535"
              : word;
      case "nvl" -> at(tokens, i + 1).is("(") ? "coalesce" : word;
      case "sysdate" -> "localtimestamp";
      case "minus" -> "except";
      default -> context.names().stored(word).equals(word) ? word : name(word);
    };
  }

  private static boolean isReplaced(List<Token> tokens, int i) {
    Token token = at(tokens, i);
    boolean table =
        at(tokens, i - 1).is("into")
            || (at(tokens, i - 1).is(".") && !at(tokens, i - 2).is("pg_catalog"));
    return token.is("pg_attrdef") || (token.isAny(REPLACED) && at(tokens, i + 1).is("(") && !table);
  }

  /** The adapter knows these answers, and passes them to functions that hand them back. */
  private String sessionState(Token function) {
    if (function.is("pg_last_copy_count")) {
      return Long.toString(context.lastCopyCount());
    }
    return function.is("pg_last_copy_id") ? Integer.toString(context.lastCopyId()) : "";
  }

  /** In a catalog query a literal may be a name, or a table's name written as in SQL. */
  private String withAliases(List<Token> tokens, int i) {
    String text = tokens.get(i).value();
    boolean argument = at(tokens, i - 1).is("(") || at(tokens, i - 1).is(",");
    if (at(tokens, i + 2).is("regclass")
        || (argument
            && isWithin("has_table_privilege", tokens, i)
            && at(tokens, i + 1).is(",")
            && at(tokens, i + 3).is(")"))) {
      return print(Lexer.tokens(text));
    }
    boolean compared = at(tokens, i - 1).is("=") || argument;
    return compared && !text.contains("://") && Names.cut(text, Names.MAX_BYTES).equals(text)
        ? context.names().stored(text)
        : text;
  }

  private static boolean isWithin(String function, List<Token> tokens, int i) {
    int depth = 0;
    while (i >= 0 && depth < 1) {
      depth += tokens.get(i--).nesting();
    }
    return at(tokens, i).is(function);
  }

  private static Token at(List<Token> tokens, int i) {
    return i >= 0 && i < tokens.size() ? tokens.get(i) : Token.END;
  }
}
