package io.sluice.sandbox.sql;

import java.util.List;
import java.util.Set;

/** DELETE and MERGE, whose grammar is narrower than PostgreSQL's: their target has no alias. */
final class Changes {
  private Changes() {}

  static Plan.Sql delete(Cursor in, Printer printer) {
    in.accept("from");
    String target = printer.name(in.qualifiedName());
    if (!in.atEnd() && !in.sees("using") && !in.sees("where")) {
      throw in.unexpected();
    }
    return new Plan.Sql(
        "DELETE FROM " + target + " " + printer.print(in.rest()), Plan.Scope.TRANSACTION);
  }

  static Plan.Sql merge(Cursor in, Printer printer) {
    in.expect("into");
    List<String> name = in.qualifiedName();
    String target = printer.name(name);
    in.expect("using");
    List<Token> sourceTokens = in.until(next -> next.sees("on"));
    if (reads(sourceTokens, name)) {
      throw SqlError.unsupported("A MERGE whose source reads its target");
    }
    String source = printer.print(sourceTokens);
    in.expect("on");
    String match =
        printer.print(in.until(next -> next.sees("when") || next.sees("remove", "duplicates")));
    if (in.accept("remove", "duplicates")) {
      in.expectEnd();
      return new Plan.Sql(
          List.of("DELETE FROM " + target + " USING " + source + " WHERE " + match),
          "INSERT INTO " + target + " SELECT * FROM " + source);
    }
    in.expect("when", "matched", "then");
    String matched = printer.print(action(in, "update", "delete"));
    in.expect("when", "not", "matched", "then");
    String unmatched = printer.print(action(in, "insert"));
    in.expectEnd();
    return new Plan.Sql(
        "MERGE INTO %s USING %s ON %s WHEN MATCHED THEN %s WHEN NOT MATCHED THEN %s"
            .formatted(target, source, match, matched, unmatched),
        Plan.Scope.TRANSACTION);
  }

  private static List<Token> action(Cursor in, String... verbs) {
    if (!in.peek().isAny(Set.of(verbs))) {
      throw in.unexpected();
    }
    return in.until(next -> next.sees("when"));
  }

  private static boolean reads(List<Token> source, List<String> table) {
    Cursor in = new Cursor(source);
    for (boolean tableNext = true; !in.atEnd(); ) {
      if (tableNext && in.peek().isName() && !Words.isReserved(in.peek())) {
        if (in.qualifiedName().equals(table)) {
          return true;
        }
        tableNext = false;
      } else {
        tableNext = in.next().isAny(Set.of("from", "join"));
      }
    }
    return false;
  }
}
