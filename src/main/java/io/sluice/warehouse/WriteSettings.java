package io.sluice.warehouse;

import io.sluice.model.Mode;
import io.sluice.schema.RowRules;
import io.sluice.settings.Form;
import io.sluice.settings.Section;
import java.util.List;
import java.util.function.Function;

/** A feed's choices about the statements that write its table. */
public record WriteSettings(
    OnMatch onMatch,
    Method method,
    boolean allowShrink,
    List<String> before,
    List<String> after,
    List<String> afterCommit,
    boolean lock,
    String copyOptions) {
  public enum OnMatch {
    UPDATE,
    SKIP
  }

  /** How an overwrite gets rid of the old rows. */
  public enum Method {
    DELETE(""),
    TRUNCATE(
        "TRUNCATE commits and releases the gate: readers see an empty table until the load ends, and a failure leaves it empty."),
    DROP(
        "The table is dropped and made anew from the files: its grants, defaults and keys are lost, and readers wait."),
    CASCADE(
        "The table is dropped with the views on it, and made anew from the files: grants, defaults and keys are lost, and readers wait.");

    private final String cost;

    Method(String cost) {
      this.cost = cost;
    }

    public String cost() {
      return cost;
    }

    public boolean drops() {
      return this == DROP || this == CASCADE;
    }
  }

  public static WriteSettings read(Section feed, RowRules rules, boolean asIs) {
    Section overwrite = feed.section("overwrite");
    Section sql = feed.section("sql");
    WriteSettings settings =
        new WriteSettings(
            feed.get(
                "onMatch",
                Form.oneOf(OnMatch.class),
                OnMatch.UPDATE,
                "What an upsert does with a key that the table has: `update` its row, or `skip` it, so that the first row wins."),
            overwrite.get(
                "method",
                Form.oneOf(Method.class),
                Method.DELETE,
                "How an overwrite removes the old rows. Only `load` may use `truncate`, `drop` or `cascade`."),
            overwrite.get(
                "allowShrink",
                Form.FLAG,
                false,
                "Lets a snapshot have no rows, or fewer than half the table's."),
            statements(
                sql,
                "before",
                UserSql::inTransaction,
                "Statements to run in the load's transaction, before COPY."),
            statements(
                sql,
                "after",
                UserSql::inTransaction,
                "Statements to run in the load's transaction, once the rows are in."),
            statements(
                sql,
                "afterCommit",
                UserSql::split,
                "Statements to run after the commit, such as ANALYZE or VACUUM. A failure is only logged."),
            feed.get(
                "lock",
                Form.FLAG,
                false,
                "Also locks the table for the load, which makes its readers wait."),
            feed.section("copy")
                .optional(
                    "options",
                    Form.parsed(text -> UserSql.copyOptions(text, asIs)),
                    "More COPY options, such as `COMPUPDATE OFF`. Those that drop or change data are refused.")
                .orElse(""));
    if (settings.onMatch == OnMatch.SKIP
        && (rules.mode() != Mode.UPSERT
            || rules.latestBy().isPresent()
            || rules.deleteWhen().isPresent())) {
      feed.refuse("onMatch", "skip needs mode: upsert, with no latestBy and no deleteWhen");
    }
    if (settings.method != Method.DELETE
        && (rules.mode() != Mode.OVERWRITE || !rules.replaceWhere().isEmpty())) {
      overwrite.refuse("method", "needs mode: overwrite, with no replaceWhere");
    }
    return settings;
  }

  private static List<String> statements(
      Section sql, String key, Function<String, List<String>> parser, String description) {
    return sql.optional(key, Form.parsed(parser).list(), description).orElse(List.of()).stream()
        .flatMap(List::stream)
        .toList();
  }
}
