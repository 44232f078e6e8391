package io.sluice.warehouse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UserSqlTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "commit",
        "SELECT 1; END",
        "/* tidy */ TRUNCATE t",
        "-- first\n truncate t",
        "ALTER TABLE a APPEND FROM b",
        "alter table \"a b\" alter column \"c\" type varchar(9)",
        "CALL p()",
        "vacuum",
        "SELECT '\\''; ROLLBACK"
      })
  void aStatementThatEndsTheTransactionIsRefused(String script) {
    assertThatThrownBy(() -> UserSql.inTransaction(script)).hasMessageContaining("sql.afterCommit");
  }

  @Test
  void wordsInLiteralsNamesAndCommentsMeanNothing() {
    assertThat(
            UserSql.inTransaction(
                "UPDATE t SET \"a;commit\" = 'it''s; TRUNCATE' -- ; end\n; SELECT CASE WHEN a THEN 1 END;"))
        .hasSize(2);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "maxerror 5",
        "COMPUPDATE OFF TRUNCATECOLUMNS",
        "NULL AS 'x'",
        "IGNOREHEADER 1",
        "STATUPDATE ON; COMMIT",
        "NOLOAD",
        "CREDENTIALS 'x'"
      })
  void copyOptionsThatBreakAPromiseAreRefused(String options) {
    assertThatThrownBy(() -> UserSql.copyOptions(options, false))
        .isInstanceOf(IllegalArgumentException.class);
  }

  @Test
  void aFileLoadedAsItIsMayBeDescribed() {
    assertThat(UserSql.copyOptions("TIMEFORMAT 'auto' NULL AS 'MAXERROR'", true))
        .isEqualTo("TIMEFORMAT 'auto' NULL AS 'MAXERROR'");
  }
}
