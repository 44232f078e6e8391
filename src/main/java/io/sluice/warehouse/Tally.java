package io.sluice.warehouse;

import io.sluice.model.SluiceException;

/** Reconciles the counts of one transaction. What it throws rolls the transaction back. */
public final class Tally {
  private long copied;
  private long noted;

  public void reconcile(Sql sql, long count) {
    switch (sql.expectation()) {
      case Sql.Anything() -> {}
      case Sql.Copied(var written) -> {
        require(count, written.orElse(count), "COPY loaded");
        copied += count;
      }
      case Sql.Noted() -> noted = count;
      case Sql.AsNoted() -> require(count, noted, "The table took");
      case Sql.AsCopied() -> require(count, copied, "The table took");
      case Sql.HalfOfNoted() -> {
        if (count == 0 || count * 2 < noted) {
          throw new SluiceException(
              SluiceException.Kind.REFUSED,
              "a snapshot of %d rows would replace %d".formatted(count, noted),
              null);
        }
      }
    }
  }

  public void requireCopied(long rows) {
    require(copied, rows, "COPY loaded");
  }

  public long copied() {
    return copied;
  }

  private static void require(long count, long expected, String what) {
    // JDBC's update count is an int, and says only "many" past that.
    boolean beyondJdbc =
        count == java.sql.Statement.SUCCESS_NO_INFO && expected > Integer.MAX_VALUE;
    if (count != expected && !beyondJdbc) {
      throw SluiceException.blocked(
          "%s %d rows where %d were expected, so the load was rolled back. If this repeats, look at copy.options and sql.before."
              .formatted(what, count, expected));
    }
  }
}
