package io.sluice.sandbox.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** A place in a run of tokens. Whatever is not as expected is a syntax error. */
public final class Cursor {
  private final List<Token> tokens;
  private int at;

  Cursor(List<Token> tokens) {
    this.tokens = tokens;
  }

  public boolean atEnd() {
    return at == tokens.size();
  }

  /** Whether these keywords and symbols come next. */
  public boolean sees(String... texts) {
    for (int i = 0; i < texts.length; i++) {
      if (at + i >= tokens.size() || !tokens.get(at + i).is(texts[i])) {
        return false;
      }
    }
    return true;
  }

  /** Moves past these keywords and symbols if they come next. */
  public boolean accept(String... texts) {
    boolean seen = sees(texts);
    at += seen ? texts.length : 0;
    return seen;
  }

  public void expect(String... texts) {
    for (String text : texts) {
      if (!accept(text)) {
        throw unexpected();
      }
    }
  }

  public String word() {
    return next(Token.Kind.WORD);
  }

  public String string() {
    return next(Token.Kind.STRING);
  }

  public long integer() {
    String sign = accept("-") ? "-" : "";
    String digits = next(Token.Kind.NUMBER);
    try {
      return Long.parseLong(sign + digits);
    } catch (NumberFormatException e) {
      throw SqlError.syntax(digits);
    }
  }

  /** A name that may have a schema before it. */
  public List<String> qualifiedName() {
    List<String> parts = new ArrayList<>();
    do {
      parts.add(name());
    } while (accept("."));
    return parts;
  }

  /** Names in parentheses. */
  public List<String> names() {
    List<String> names = new ArrayList<>();
    expect("(");
    do {
      names.add(name());
    } while (accept(","));
    expect(")");
    return names;
  }

  String name() {
    if (!peek().isName() || Words.isReserved(peek())) {
      throw unexpected();
    }
    return next().value();
  }

  Token peek() {
    return atEnd() ? Token.END : tokens.get(at);
  }

  Token next() {
    if (atEnd()) {
      throw unexpected();
    }
    return tokens.get(at++);
  }

  /** The tokens up to the end, or up to the first outside parentheses and CASE where stop holds. */
  List<Token> until(Predicate<Cursor> stop) {
    int start = at;
    int depth = 0;
    while (!atEnd() && (depth > 0 || !stop.test(this))) {
      Token token = next();
      depth += token.is("case") ? 1 : token.is("end") ? -1 : token.nesting();
    }
    return tokens.subList(start, at);
  }

  /** The tokens within the parentheses that come next. */
  List<Token> group() {
    expect("(");
    List<Token> inside = until(next -> next.sees(")"));
    expect(")");
    return inside;
  }

  List<Token> rest() {
    return until(next -> false);
  }

  void expectEnd() {
    if (!atEnd()) {
      throw unexpected();
    }
  }

  SqlError unexpected() {
    // A literal may be a secret.
    return SqlError.syntax(peek().kind() == Token.Kind.STRING ? "'...'" : peek().value());
  }

  private String next(Token.Kind kind) {
    if (peek().kind() != kind) {
      throw unexpected();
    }
    return next().value();
  }
}
