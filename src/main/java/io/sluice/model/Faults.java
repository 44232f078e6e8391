package io.sluice.model;

import static java.util.stream.Collectors.joining;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The first faults of a delivery in source order, and the count of all of them by cause. */
public record Faults(List<Fault> first, Map<String, Long> countsByCause) {
  public static final int MAX_LISTED = 100;
  public static final Faults NONE = new Faults(List.of(), Map.of());

  public Faults {
    first = List.copyOf(first);
    countsByCause = Collections.unmodifiableMap(new TreeMap<>(countsByCause));
  }

  public static Faults of(Fault fault) {
    return new Faults(List.of(fault), Map.of(fault.cause(), 1L));
  }

  public long count() {
    return countsByCause.values().stream().mapToLong(Long::longValue).sum();
  }

  /** A line for each listed fault, then the counts if there are several. */
  public String text() {
    StringBuilder text = new StringBuilder();
    first.forEach(fault -> text.append(fault.text()).append('\n'));
    if (count() > 1) {
      text.append(
              "%d faults%s: "
                  .formatted(
                      count(),
                      count() > first.size() ? ", the first " + first.size() + " listed" : ""))
          .append(
              countsByCause.entrySet().stream()
                  .map(cause -> cause.getValue() + " " + cause.getKey())
                  .collect(joining(", ")))
          .append('\n');
    }
    return text.toString();
  }
}
