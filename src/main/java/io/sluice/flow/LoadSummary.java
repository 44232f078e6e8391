package io.sluice.flow;

import io.sluice.settings.Form;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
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
  /** The time of each phase, under the names that users read. */
  public Map<String, Long> millis() {
    Map<String, Long> millis = new LinkedHashMap<>();
    times.forEach((phase, time) -> millis.put(Form.spelling(phase), time.toMillis()));
    return millis;
  }

  public Duration time() {
    return times.values().stream().reduce(Duration.ZERO, Duration::plus);
  }
}
