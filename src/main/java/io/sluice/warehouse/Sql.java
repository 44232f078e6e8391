package io.sluice.warehouse;

import io.sluice.model.Masking;
import java.util.OptionalLong;

/** A statement, and what its count must be for the load to go on. */
public record Sql(String text, Expectation expectation) {
  /** The count is the one value of a query, or the rows that a statement changed. */
  public sealed interface Expectation {}

  record Anything() implements Expectation {}

  /** The rows that a COPY loaded; {@code written} is empty for files that Sluice did not read. */
  record Copied(OptionalLong written) implements Expectation {}

  /** Kept for a later statement to be compared with. */
  record Noted() implements Expectation {}

  record AsNoted() implements Expectation {}

  record AsCopied() implements Expectation {}

  /** A snapshot's rows, where the noted count is of the rows that it replaces. */
  record HalfOfNoted() implements Expectation {}

  Sql(String text) {
    this(text, new Anything());
  }

  static Sql noteCount(String from) {
    return new Sql("SELECT COUNT(*) FROM " + from, new Noted());
  }

  @Override
  public String toString() {
    return Masking.apply(text);
  }
}
