package io.sluice.model;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import java.util.Random;

/** Names one attempt at one batch. Ids sort by time. */
public record LoadId(String text) {
  public static final String PATTERN = "\\d{8}t\\d{6}-[0-9a-f]{12}";

  public static LoadId at(Instant time) {
    String second =
        time.truncatedTo(ChronoUnit.SECONDS)
            .toString()
            .replace("-", "")
            .replace(":", "")
            .replace("Z", "")
            .replace('T', 't');
    return new LoadId(
        second + "-" + HexFormat.of().toHexDigits(new Random().nextLong()).substring(4));
  }

  @Override
  public String toString() {
    return text;
  }
}
