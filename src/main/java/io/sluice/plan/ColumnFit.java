package io.sluice.plan;

import static java.util.Objects.requireNonNull;

import io.sluice.format.Records;
import io.sluice.model.Fault;
import io.sluice.schema.Column;
import io.sluice.schema.ColumnMatcher;
import io.sluice.schema.ColumnType;
import io.sluice.schema.RowRules;
import io.sluice.schema.Table;
import io.sluice.settings.Spelling;
import io.sluice.warehouse.TableSql;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides whether the columns that a file brings are ones that its table can take. */
final class ColumnFit {
  private final Destination destination;
  private final String file;
  private final Supply supply;
  private final boolean keyed;
  private final List<Fault> faults = new ArrayList<>();

  private ColumnFit(Destination destination, String file, Supply supply, boolean keyed) {
    this.keyed = keyed;
    this.destination = destination;
    this.file = file;
    this.supply = supply;
  }

  static List<Fault> faults(Destination destination, String file, Supply supply, boolean keyed) {
    ColumnFit fit = new ColumnFit(destination, file, supply, keyed);
    fit.checkClashes();
    fit.checkNeeded();
    if (destination.table != null) {
      fit.checkAgainst(destination.table);
    }
    int columns =
        destination.columns().size()
            + supply.newSlots().size()
            + (destination.table == null && destination.mark().isPresent() ? 1 : 0);
    if (columns > Records.MAX_COLUMNS) {
      fit.faults.add(Records.tooManyColumns(file, 0).fault());
    }
    if (fit.faults.isEmpty() && supply.slots.size() == destination.settings.added().size()) {
      fit.fault(
          null,
          "no-columns",
          "none of the file's columns is loaded",
          "Check the header, and the settings that skip or ignore columns.");
    }
    return fit.faults;
  }

  private void checkClashes() {
    for (String header : supply.clashes) {
      fault(
          header,
          "reserved-column",
          "the file has a column that Redshift or the feed fills itself",
          "Set column."
              + header
              + ".skip to leave it out, or column."
              + header
              + ".rename to load it elsewhere.");
    }
  }

  private void checkNeeded() {
    Set<String> needed = new LinkedHashSet<>(destination.keyColumns());
    needed.addAll(destination.table == null ? destination.settings.designColumns() : List.of());
    ColumnMatcher supplied = new ColumnMatcher(needed.isEmpty() ? Set.of() : supply.slots.keySet());
    for (String column : needed) {
      Optional<String> found =
          destination.table == null
              ? supplied.find(column)
              : Optional.of(column).filter(supply.slots::containsKey);
      if (found.isEmpty()) {
        fault(
            column,
            "missing-column",
            "the file lacks this column, which the feed uses as a key",
            "Add it to the file, or rename one of its columns to it.");
      } else if (supply
              .typeOf(requireNonNull(supply.slots.get(found.get())), destination.settings)
              .kind()
          == ColumnType.Kind.SUPER) {
        fault(
            column,
            "wrong-type",
            "the column holds nested values, and a SUPER column cannot be a key",
            "Use another column as the key.");
      }
    }
    Optional<RowRules.DeleteWhen> deleteWhen = destination.rules().deleteWhen();
    if (deleteWhen.isPresent() && !supply.hasDeleteColumn && !keyed) {
      fault(
          deleteWhen.get().column(),
          "missing-column",
          "the file lacks this column, which says whether a row is a delete",
          "Add it to the file, or correct deleteWhen.column.");
    }
  }

  private void checkAgainst(Table table) {
    List<String> lacking = new ArrayList<>();
    String mark = destination.mark().orElse(null);
    for (Column column : table.columns()) {
      if (!supply.slots.containsKey(column.name())
          && column.filler() == Column.Filler.NULL
          && !column.name().equals(mark)) {
        lacking.add(column.name());
        if (destination.slot(column.name()).need() == Slot.Need.NOT_NULL) {
          fault(
              column.name(),
              "missing-column",
              "the file lacks this column, which is NOT NULL and has no default",
              "Add it to the file, or give it a value under add.constants.");
        }
      } else if (column.filler() == Column.Filler.DEFAULT && isMisspelled(column.name())) {
        lacking.add(column.name());
      }
    }
    List<Slot> fresh = supply.newSlots();
    fresh.removeIf(slot ->
        destination.settings.added().stream()
            .anyMatch(added -> destination.columnFor(added.name()).equals(slot.name())));
    List<String> brought = new ArrayList<>(supply.ignored);
    fresh.forEach(slot -> brought.add(slot.name()));
    Evolution evolution = destination.settings.evolution();
    if (!lacking.isEmpty() && !brought.isEmpty() && !evolution.allowMissingAndNew()) {
      fault(
          brought.getFirst(),
          "renamed-column",
          "the file lacks "
              + listed(lacking)
              + " and brings "
              + listed(brought)
              + ", which looks like a rename",
          "If it is one, set column."
              + brought.getFirst()
              + ".rename to "
              + Spelling.nearest(brought.getFirst(), lacking).orElse(lacking.getFirst())
              + ". If not, set evolve.allowMissingAndNew.");
    }
    for (Slot slot : evolution.addsTo(table) ? List.<Slot>of() : fresh) {
      fault(
          slot.name(),
          "unknown-column",
          table.name() + " has no such column",
          "Set evolve.newColumns to add or ignore, or add it: "
              + TableSql.addColumn(
                  table.name(), slot.name(), supply.typeOf(slot, destination.settings))
              + ";");
    }
  }

  /**
   * Files often leave out a column with a default, so only a name much like it hints at a rename.
   */
  private boolean isMisspelled(String column) {
    return !supply.slots.containsKey(column)
        && Spelling.nearest(column, supply.newSlots().stream().map(Slot::name).toList()).isPresent()
        && column.length() > 4;
  }

  static String listed(List<String> names) {
    int shown = Math.min(names.size(), 5);
    return String.join(", ", names.subList(0, shown))
        + (shown < names.size() ? " and " + (names.size() - shown) + " more" : "");
  }

  private void fault(@Nullable String column, String cause, String reason, String fix) {
    faults.add(new Fault(file, 0, column, null, cause, reason, fix));
  }
}
