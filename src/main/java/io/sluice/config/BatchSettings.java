package io.sluice.config;

import io.sluice.settings.Form;
import io.sluice.settings.Section;
import java.time.Duration;
import java.util.Optional;

/** When a feed's waiting deliveries become a batch, and how many COPYs load it. */
public record BatchSettings(
    int maxFiles, long maxBytes, Duration maxWait, int copies, Optional<Long> maxCopyBytes) {
  public static final int MAX_DELIVERIES = 10_000;

  static BatchSettings read(Section feed) {
    Section batch = feed.section("batch");
    Section copy = feed.section("copy");
    BatchSettings settings =
        new BatchSettings(
            batch.get(
                "maxFiles",
                Form.whole(1, MAX_DELIVERIES),
                MAX_DELIVERIES,
                "A batch closes at this many deliveries."),
            batch.get(
                "maxBytes",
                Form.BYTES,
                64L << 30,
                "A batch closes at this many bytes as delivered. A larger delivery loads alone."),
            batch.get(
                "maxWait",
                Form.DURATION,
                Duration.ofSeconds(5),
                "A batch closes when its oldest delivery has waited this long."),
            copy.get(
                "batches",
                Form.whole(1, 1000),
                1,
                "Cuts each load into this many manifests of equal bytes, run one after another in its transaction."),
            copy.optional(
                "maxBytes",
                Form.BYTES,
                "Cuts a load into as many manifests as it takes to keep each near this many compressed bytes."));
    if (settings.maxCopyBytes.filter(bytes -> bytes < 1).isPresent()) {
      copy.refuse("maxBytes", "must be above 0");
    }
    return settings;
  }

  /** How many COPYs load this many staged bytes. */
  public int copiesFor(long bytes) {
    return (int)
        Math.min(
            Integer.MAX_VALUE,
            Math.max(copies, maxCopyBytes.map(max -> Math.ceilDiv(bytes, max)).orElse(1L)));
  }
}
