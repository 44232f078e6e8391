package io.sluice.sandbox.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Redshift's lexical rules: backslashes escape in literals, and even quoted names fold. */
public final class Lexer {
  private static final int MAX_STATEMENT_BYTES = 16 << 20;
  private static final Pattern DOLLAR_TAG = Pattern.compile("\\$([A-Za-z_]\\w*)?\\$");
  private static final Pattern NUMBER = Pattern.compile("\\d+(\\.\\d*)?([eE][+-]?\\d+)?");

  private final String sql;
  private int at;

  private Lexer(String sql) {
    this.sql = sql;
  }

  /** The text of each statement that is not empty. */
  public static List<String> statements(String sql) {
    Lexer lexer = new Lexer(sql);
    List<String> statements = new ArrayList<>();
    int start = -1;
    while (lexer.skipSpace()) {
      int tokenStart = lexer.at;
      if (!lexer.next(true).is(";")) {
        start = start < 0 ? tokenStart : start;
      } else if (start >= 0) {
        statements.add(sql.substring(start, tokenStart));
        start = -1;
      }
    }
    if (start >= 0) {
      statements.add(sql.substring(start));
    }
    return statements;
  }

  static List<Token> tokens(String statement) {
    if (statement.getBytes(UTF_8).length > MAX_STATEMENT_BYTES) {
      throw new SqlError(
          "42601", "Statement is too large. Maximum Allowed: " + MAX_STATEMENT_BYTES + " bytes");
    }
    Lexer lexer = new Lexer(statement);
    List<Token> tokens = new ArrayList<>();
    for (int end = 0; lexer.skipSpace(); end = lexer.at) {
      tokens.add(lexer.next(lexer.at > end));
    }
    return tokens;
  }

  /**
   * The literal that stands for this text, in Redshift and in the PostgreSQL behind the adapter.
   */
  public static String literal(String text) {
    return "'" + text.replace("\\", "\\\\").replace("'", "''") + "'";
  }

  /** Moves past white space and comments, and says whether a token follows. */
  private boolean skipSpace() {
    while (at < sql.length()) {
      if (sql.charAt(at) <= ' ') {
        at++;
      } else if (sql.startsWith("--", at)) {
        int end = sql.indexOf('\n', at);
        at = end < 0 ? sql.length() : end;
      } else if (sql.startsWith("/*", at)) {
        skipBlockComment();
      } else {
        return true;
      }
    }
    return false;
  }

  private void skipBlockComment() {
    int depth = 0;
    do {
      int nesting = sql.startsWith("/*", at) ? 1 : sql.startsWith("*/", at) ? -1 : 0;
      take("/* comment");
      at += Math.abs(nesting);
      depth += nesting;
    } while (depth > 0);
  }

  private Token next(boolean spaced) {
    char first = sql.charAt(at);
    if (first == '\'') {
      return new Token(Token.Kind.STRING, quoted('\'', "quoted string"), spaced);
    }
    if (first == '"') {
      return name(Token.Kind.QUOTED, quoted('"', "quoted identifier"), spaced);
    }
    if (startsName(first)) {
      return name(Token.Kind.WORD, word(), spaced);
    }
    if (isDigit(first)) {
      return new Token(Token.Kind.NUMBER, match(NUMBER), spaced);
    }
    String tag = first == '$' ? match(DOLLAR_TAG) : "";
    if (!tag.isEmpty()) {
      return new Token(Token.Kind.STRING, dollarQuoted(tag), spaced);
    }
    String symbol = sql.startsWith("::", at) ? "::" : String.valueOf(first);
    at += symbol.length();
    return new Token(Token.Kind.SYMBOL, symbol, spaced);
  }

  private static Token name(Token.Kind kind, String name, boolean spaced) {
    return new Token(kind, Names.cut(Ascii.toLowerCase(name), Names.MAX_BYTES), spaced);
  }

  private String word() {
    int start = at;
    while (at < sql.length()
        && (startsName(sql.charAt(at)) || isDigit(sql.charAt(at)) || sql.charAt(at) == '$')) {
      at++;
    }
    return sql.substring(start, at);
  }

  private String match(Pattern pattern) {
    Matcher matcher = pattern.matcher(sql).region(at, sql.length());
    String text = matcher.lookingAt() ? matcher.group() : "";
    at += text.length();
    return text;
  }

  private String dollarQuoted(String tag) {
    int end = sql.indexOf(tag, at);
    if (end < 0) {
      throw new SqlError("42601", "unterminated dollar-quoted string");
    }
    String text = sql.substring(at, end);
    at = end + tag.length();
    return text;
  }

  private String quoted(char quote, String what) {
    StringBuilder text = new StringBuilder();
    at++;
    while (true) {
      char next = take(what);
      if (next == '\\' && quote == '\'') {
        text.append(escaped(take(what)));
      } else if (next != quote) {
        text.append(next);
      } else if (at < sql.length() && sql.charAt(at) == quote) {
        text.append(take(what));
      } else {
        return text.toString();
      }
    }
  }

  private char escaped(char first) {
    if (!isOctal(first)) {
      int control = "bfnrt".indexOf(first);
      return control < 0 ? first : "\b\f\n\r\t".charAt(control);
    }
    int code = first - '0';
    for (int digits = 1; digits < 3 && at < sql.length() && isOctal(sql.charAt(at)); digits++) {
      code = code * 8 + sql.charAt(at++) - '0';
    }
    return (char) code;
  }

  private char take(String within) {
    if (at >= sql.length()) {
      throw new SqlError("42601", "unterminated " + within);
    }
    return sql.charAt(at++);
  }

  private static boolean startsName(char c) {
    return Ascii.isLowerCase(c) || Ascii.isUpperCase(c) || c == '_' || c > 127;
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  private static boolean isOctal(char c) {
    return c >= '0' && c <= '7';
  }
}
