package io.sluice.sandbox.sql;

import java.util.List;

/** What the adapter does for one statement. */
public sealed interface Plan {
  /** The statements that open and close a transaction. */
  enum Boundary implements Plan {
    BEGIN,
    BEGIN_READ_ONLY,
    COMMIT,
    ROLLBACK
  }

  /** A COPY, with the cursor after its first word. */
  record Copy(Cursor rest) implements Plan {}

  /**
   * SQL for PostgreSQL.
   *
   * @param preparations run first, their results unseen
   * @param readsCatalog whether its rows may hold the aliases of long names
   */
  record Sql(List<String> preparations, String text, Scope scope, boolean readsCatalog)
      implements Plan {
    Sql(String text, Scope scope) {
      this(List.of(), text, scope, false);
    }

    Sql(List<String> preparations, String text) {
      this(preparations, text, Scope.TRANSACTION, false);
    }
  }

  /** How a statement stands to the transaction. */
  enum Scope {
    TRANSACTION,
    /** Reads no table, so it should not start the snapshot. */
    NO_TABLE,
    /** Refused inside a transaction. */
    ALONE,
    /** Commits the open transaction. */
    COMMITS
  }
}
