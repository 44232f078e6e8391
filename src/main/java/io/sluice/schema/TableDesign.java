package io.sluice.schema;

import java.util.List;
import java.util.Optional;

/** How a new table is spread and sorted. */
public record TableDesign(
    Optional<DistStyle> distStyle,
    Optional<String> distKey,
    SortStyle sortStyle,
    List<String> sortKey) {

  public enum DistStyle {
    AUTO,
    EVEN,
    KEY,
    ALL
  }

  public enum SortStyle {
    COMPOUND,
    INTERLEAVED
  }
}
