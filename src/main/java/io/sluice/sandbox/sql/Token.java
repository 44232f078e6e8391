package io.sluice.sandbox.sql;

import java.util.Set;

/**
 * One token of a statement.
 *
 * @param value a name after folding, a literal after unescaping, or else the text as written
 * @param spaced whether white space or a comment came before it
 */
record Token(Kind kind, String value, boolean spaced) {
  enum Kind {
    WORD,
    QUOTED,
    STRING,
    NUMBER,
    SYMBOL
  }

  static final Token END = new Token(Kind.SYMBOL, "end of input", true);

  /** Whether this is the given keyword or symbol. A quoted name or a literal never is. */
  boolean is(String text) {
    return kind != Kind.QUOTED && kind != Kind.STRING && value.equals(text);
  }

  boolean isAny(Set<String> words) {
    return kind == Kind.WORD && words.contains(value);
  }

  boolean isName() {
    return kind == Kind.WORD || kind == Kind.QUOTED;
  }

  /** How this token changes the depth of parentheses. */
  int nesting() {
    return is("(") ? 1 : is(")") ? -1 : 0;
  }
}
