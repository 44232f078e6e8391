package io.sluice.sandbox.redshift;

import io.sluice.sandbox.sql.Plan;
import io.sluice.sandbox.sql.SqlError;

/**
 * A session's transaction. PostgreSQL's begins only when a statement needs it, and its snapshot
 * only when one reads or writes. Statements sent together in autocommit share one.
 */
final class Transaction {
  private final Backend backend;
  private boolean explicit;
  private boolean readOnly;
  private boolean begun;
  private boolean failed;

  Transaction(Backend backend) {
    this.backend = backend;
  }

  /** Acts on BEGIN, COMMIT or ROLLBACK, and returns the tag to answer with. */
  String cross(Plan.Boundary boundary) {
    if (boundary == Plan.Boundary.BEGIN || boundary == Plan.Boundary.BEGIN_READ_ONLY) {
      refuseIfFailed();
      explicit = true;
      readOnly = boundary == Plan.Boundary.BEGIN_READ_ONLY;
      return "BEGIN";
    }
    String verb = failed ? "ROLLBACK" : boundary.name();
    explicit = false;
    readOnly = false;
    failed = false;
    end(verb);
    return verb;
  }

  void within(Plan.Scope scope, Runnable statement) {
    refuseIfFailed();
    if (scope == Plan.Scope.ALONE && (explicit || begun)) {
      throw new SqlError(
          "25001", "VACUUM and ALTER TABLE ALTER COLUMN cannot run inside a transaction block");
    }
    if (!begun && (scope == Plan.Scope.TRANSACTION || scope == Plan.Scope.COMMITS)) {
      backend.run("BEGIN ISOLATION LEVEL REPEATABLE READ" + (readOnly ? " READ ONLY" : ""));
      begun = true;
    }
    statement.run();
    if (scope == Plan.Scope.COMMITS) {
      end("COMMIT");
    }
  }

  void commitIfImplicit() {
    if (!explicit) {
      end("COMMIT");
    }
  }

  void fail() {
    failed = explicit;
    end("ROLLBACK");
  }

  /** The letter for ReadyForQuery. */
  byte status() {
    return (byte) (failed ? 'E' : explicit ? 'T' : 'I');
  }

  private void refuseIfFailed() {
    if (failed) {
      throw new SqlError(
          "25P02",
          "current transaction is aborted, commands ignored until end of transaction block");
    }
  }

  private void end(String verb) {
    if (begun) {
      begun = false;
      backend.run(verb);
    }
  }
}
