package io.sluice.plan;

import io.sluice.schema.ValueSettings;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where each column of a file goes. After the file's own columns come those that Sluice adds, and
 * then the required ones that a block of keyed records happens to lack.
 *
 * @param fields one for each column that is loaded
 * @param merges pairs of columns, from and into, whose keys are spellings of one name
 * @param deleteColumn the column that {@code deleteWhen} looks at, or -1
 * @param slots by name, in the order of the fields
 * @param ignored the file's columns that the table lacks and the feed ignores
 * @param clashes the file's columns that only Sluice or Redshift may fill
 */
record Binding(
    int fileWidth,
    int width,
    List<Field> fields,
    List<Merge> merges,
    int deleteColumn,
    Map<String, Slot> slots,
    List<String> ignored,
    List<String> clashes) {

  /**
   * A column of the records and its place in the table.
   *
   * @param datesFirst whether it has a date format of its own
   */
  record Field(
      int column,
      String header,
      Slot slot,
      ValueSettings values,
      boolean datesFirst,
      @Nullable AddedColumn added) {}

  record Merge(int from, int into, String name) {}
}
