package io.sluice.plan;

import io.sluice.format.Layout;
import io.sluice.model.Mode;
import io.sluice.schema.Column;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;

/**
 * The columns of the parts and their word for NULL. Both must be chosen before the first row is
 * written, so the first pass guesses them from that row's file.
 *
 * @param nullMarker empty while no value is empty text, which lets most rows be copied as they are
 */
record PartForm(List<String> columns, String nullMarker) {
  private static final String USUAL_MARKER = "@NULL@";

  static PartForm guess(Destination destination, Layout layout, Binding binding) {
    Set<String> columns = new LinkedHashSet<>(binding.slots().keySet());
    if (layout.isKeyed() && destination.rules().mode() != Mode.UPSERT) {
      // Keys that turn up late then cost no second pass.
      for (Column column : destination.columns()) {
        if (destination.slot(column.name()).isNullWhenAbsent()) {
          columns.add(column.name());
        }
      }
    }
    // A lone NULL would be an empty line, which COPY refuses.
    boolean marked = layout.typed() || columns.size() == 1;
    for (Binding.Field field : binding.fields()) {
      marked |=
          field.slot().mayHoldText()
              && (field.slot().need() == Slot.Need.NOT_NULL || !field.values().emptyIsNull());
    }
    return new PartForm(List.copyOf(columns), marked ? USUAL_MARKER : "");
  }

  /**
   * The form for another pass.
   *
   * @param markerClashed whether some text was the same as the marker
   */
  PartForm corrected(List<String> needed, boolean markerClashed) {
    if (nullMarker.isEmpty()) {
      return new PartForm(needed, markerClashed || needed.size() == 1 ? unusedMarker() : "");
    }
    return new PartForm(needed, markerClashed ? unusedMarker() : nullMarker);
  }

  private static String unusedMarker() {
    return "@NULL" + Long.toHexString(ThreadLocalRandom.current().nextLong()) + "@";
  }
}
