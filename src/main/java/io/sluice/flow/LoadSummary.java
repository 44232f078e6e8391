package io.sluice.flow;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/**
 * A finished load, small enough to keep.
 *
 * @param partsRead the parts that Redshift's load history says COPY read, if it says so yet
 * @param notes what a person would ask about, such as why a mostly numeric column is text
 */
public record LoadSummary(
    String loadId,
    String feed,
    String table,
    Instant finished,
    String firstName,
    Totals totals,
    int parts,
    OptionalLong partsRead,
    Map<Phase, Duration> times,
    List<String> notes) {
  public Duration time() {
    return times.values().stream().reduce(Duration.ZERO, Duration::plus);
  }
}
