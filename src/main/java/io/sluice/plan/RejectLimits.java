package io.sluice.plan;

import io.sluice.settings.Form;
import io.sluice.settings.Section;
import java.util.Optional;

/**
 * How many bad rows a delivery may have and still load its good ones. Each limit that is set holds.
 */
public record RejectLimits(Optional<Integer> maxRows, Optional<Double> maxPercent) {
  static RejectLimits read(Section rejects) {
    return new RejectLimits(
        rejects.optional(
            "maxRows",
            Form.whole(0, Integer.MAX_VALUE),
            "Loads the good rows of a delivery that has at most this many bad ones."),
        rejects.optional(
            "maxPercent",
            Form.parsed(RejectLimits::percent),
            "Loads the good rows of a delivery in which at most this percentage is bad."));
  }

  public boolean allowsAny() {
    return (maxRows.isPresent() || maxPercent.isPresent())
        && maxRows.orElse(1) > 0
        && maxPercent.orElse(1.0) > 0;
  }

  /** Whether this many are too many, however long the delivery proves to be. */
  boolean exceededBy(long rejected) {
    return rejected > 0 && (!allowsAny() || (maxRows.isPresent() && rejected > maxRows.get()));
  }

  boolean exceededBy(long rejected, long read) {
    return exceededBy(rejected) || 100.0 * rejected > maxPercent.orElse(100.0) * read;
  }

  private static Double percent(String text) {
    if (!text.matches("\\d{1,3}(\\.\\d+)?") || Double.parseDouble(text) > 100) {
      throw new IllegalArgumentException("expected a number from 0 to 100");
    }
    return Double.valueOf(text);
  }
}
