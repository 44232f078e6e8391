package io.sluice.schema;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** What checking one column of a block turned up. */
public final class Findings {
  /** The ways in which a value may change, each of which is counted. */
  public enum Change {
    NULLED("read as NULL"),
    CUT("cut"),
    ROUNDED("rounded"),
    TRIMMED("trimmed"),
    CLEANED("NUL removed");

    private final String words;

    Change(String words) {
      this.words = words;
    }
  }

  /** A value that does not fit, which is still in its cell. */
  public record Refused(int row, Misfit misfit) {}

  private final List<Refused> refused = new ArrayList<>();
  private final Map<Change, Long> changes = new EnumMap<>(Change.class);

  public void refuse(int row, Misfit misfit) {
    refused.add(new Refused(row, misfit));
  }

  void count(Change change, int values) {
    if (values > 0) {
      changes.merge(change, (long) values, Long::sum);
    }
  }

  /** Hands over all that was found in a column, and starts afresh for the next. */
  public List<Refused> drain(String column, Map<String, Long> counts) {
    if (!changes.isEmpty()) {
      changes.forEach(
          (change, values) -> counts.merge(change.words + " in " + column, values, Long::sum));
      changes.clear();
    }
    List<Refused> all = refused.isEmpty() ? List.of() : List.copyOf(refused);
    refused.clear();
    return all;
  }
}
