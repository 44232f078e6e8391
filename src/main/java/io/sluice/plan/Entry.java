package io.sluice.plan;

import static java.util.Objects.requireNonNullElse;

import io.sluice.format.Layout;
import io.sluice.format.Refusal;
import io.sluice.model.SourceFile;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One file, or one entry of an archive, while its blocks are being checked. */
final class Entry {
  final DeliveryCheck delivery;
  final Layout layout;

  /** The reading thread adds its columns; workers add only evidence. */
  final Supply supply = new Supply();

  /** The values of the added columns that are the same in every row, by column name. */
  final Map<String, String> constants = new HashMap<>();

  /** Null if each block has its own. */
  final @Nullable Binding binding;

  long rows;

  /** A worker has found that it cannot be read any further. */
  boolean broken;

  /** For each NOT NULL column with a default, the first line of a keyed block that lacks it. */
  final Map<String, Long> firstLacking = new HashMap<>();

  /**
   * Starts an entry.
   *
   * @throws Refusal if its path does not give the columns that the feed takes from it
   */
  Entry(
      DeliveryCheck delivery,
      SourceFile file,
      Layout layout,
      Destination destination,
      Preparation.Request request) {
    this.delivery = delivery;
    this.layout = layout;
    this.binding = layout.isKeyed() ? null : destination.bind(layout.columns(), false);
    if (binding != null) {
      supply.add(binding);
    }
    for (AddedColumn column : request.settings().added()) {
      constants.put(
          column.name(),
          switch (column.origin()) {
            case SOURCE_FILE -> layout.name();
            case SOURCE_LINE -> "";
            case LOAD_ID -> request.loadId();
            case LOAD_TIME -> request.loadTime().truncatedTo(ChronoUnit.MICROS).toString();
            case CONSTANT -> column.argument();
            case PATH -> fromPath(column, file);
          });
    }
  }

  private String fromPath(AddedColumn column, SourceFile file) {
    Pattern pattern = column.path().orElseThrow();
    for (String path : List.of(file.name(), layout.name())) {
      Matcher found = pattern.matcher(path);
      if (found.find()) {
        return requireNonNullElse(found.group(column.argument()), "");
      }
    }
    throw Refusal.of(
        layout.name(),
        0,
        "path-mismatch",
        "the path does not match " + pattern + ", from which the feed fills columns",
        "Rename the file, or correct add.fromPath.");
  }
}
