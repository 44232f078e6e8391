package io.sluice.plan;

import io.sluice.schema.ColumnType;
import io.sluice.schema.ValueSettings;
import io.sluice.settings.Form;
import io.sluice.settings.Section;
import java.util.Optional;

/**
 * What a feed says about one column of its files.
 *
 * @param type its type when Sluice creates or adds it
 */
public record ColumnSettings(
    Optional<ColumnType> type, Optional<String> rename, boolean skip, ValueSettings values) {
  static ColumnSettings read(Section column, ValueSettings feedValues) {
    ColumnSettings settings =
        new ColumnSettings(
            column.optional(
                "type",
                Form.parsed(ColumnType::parse),
                "The type that this column gets when Sluice creates it, in place of the inferred one."),
            column.optional("rename", Form.TEXT, "The table's name for this column of the file."),
            column.get("skip", Form.FLAG, false, "Leaves this column of the file out of the load."),
            ValueSettings.read(column, feedValues));
    if (settings.skip && (settings.type.isPresent() || settings.rename.isPresent())) {
      column.refuse("skip", "leaves the column out, so it cannot have a type or a new name");
    }
    return settings;
  }
}
