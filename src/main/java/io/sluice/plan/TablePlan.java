package io.sluice.plan;

import static java.util.Objects.requireNonNull;

import io.sluice.model.Mode;
import io.sluice.schema.Column;
import io.sluice.schema.ColumnMatcher;
import io.sluice.schema.ColumnType;
import io.sluice.schema.Evidence;
import io.sluice.schema.RowRules;
import io.sluice.schema.Table;
import io.sluice.schema.TableChange;
import io.sluice.schema.TableDesign;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Works out the table that a batch needs, and how to get there from the one that exists. */
final class TablePlan {
  private final Destination destination;
  private final PlanSettings settings;
  private final Supply supply;
  private final Map<String, Column> columns = new LinkedHashMap<>();
  private final Map<String, ColumnType> newTypes = new HashMap<>();
  private final List<Column> added = new ArrayList<>();
  private final List<Column> widened = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();
  private final ColumnMatcher supplied;
  private boolean needsRewriting;

  TablePlan(Destination destination, Supply supply) {
    this.destination = destination;
    this.settings = destination.settings;
    this.supply = supply;
    this.supplied =
        new ColumnMatcher(
            destination.table == null && !keysOfNewTable().isEmpty()
                ? supply.slots.keySet()
                : Set.of());
    for (Column column : destination.columns()) {
      columns.put(column.name(), widen(column));
    }
    List<String> primaryKey = destination.table == null ? named(settings.primaryKey()) : List.of();
    for (Slot slot : supply.newSlots()) {
      add(slot, primaryKey.contains(slot.name()));
    }
    Optional<String> mark = destination.mark();
    if (mark.isPresent() && !columns.containsKey(mark.get()) && !supply.slots.isEmpty()) {
      add(new Column(mark.get(), ColumnType.of(ColumnType.Kind.BOOLEAN), true, Column.Filler.NULL));
    }
    if (!supply.ignored.isEmpty()) {
      notes.add("Left out, as the table lacks them: " + String.join(", ", supply.ignored) + ".");
    }
  }

  private List<String> keysOfNewTable() {
    List<String> names = settings.designColumns();
    names.addAll(destination.keyColumns());
    return names;
  }

  private Column widen(Column column) {
    Evidence evidence = supply.evidence(column.name());
    if (evidence.longest() <= column.type().size()) {
      return column;
    }
    Column wider =
        new Column(column.name(), evidence.varchar(1), column.nullable(), column.filler());
    widened.add(wider);
    return wider;
  }

  private void add(Slot slot, boolean inPrimaryKey) {
    ColumnType type = supply.typeOf(slot, settings);
    newTypes.put(slot.name(), type);
    add(new Column(slot.name(), type, !inPrimaryKey, Column.Filler.NULL));
    if (slot.type() != null) {
      return;
    }
    Evidence evidence = supply.evidence(slot.name());
    needsRewriting |= evidence.needsRewriting() || (type.isText() && settings.keepsEmptyText());
    Evidence.Doubt doubt = evidence.doubt();
    if (doubt != null && type.isText()) {
      notes.add(
          "Column "
              + slot.name()
              + " is text because of \""
              + doubt.value()
              + "\" on line "
              + doubt.line()
              + ": "
              + doubt.why());
    }
  }

  private void add(Column column) {
    columns.put(column.name(), column);
    added.add(column);
  }

  /** Whether values went into the parts in a form that their final type does not take. */
  boolean needsRewriting() {
    return needsRewriting;
  }

  Map<String, ColumnType> newTypes() {
    return newTypes;
  }

  List<String> notes() {
    return notes;
  }

  Prepared prepared(List<Checked> deliveries, PartForm form, List<String> earlierNotes) {
    Set<String> allNotes = new LinkedHashSet<>(earlierNotes);
    allNotes.addAll(notes);
    List<Column> loaded = new ArrayList<>();
    for (String name : supply.slots.isEmpty() ? List.<String>of() : form.columns()) {
      loaded.add(requireNonNull(columns.get(name)));
    }
    Optional<Table> table = table();
    return new Prepared(
        List.copyOf(deliveries),
        table,
        change(table),
        List.copyOf(loaded),
        rules(),
        form.nullMarker(),
        List.copyOf(allNotes));
  }

  private Optional<Table> table() {
    Table before = destination.table;
    List<Column> all = List.copyOf(columns.values());
    if (before != null) {
      return Optional.of(
          new Table(before.name(), all, before.primaryKey(), before.createdBySluice()));
    }
    return all.isEmpty()
        ? Optional.empty()
        : Optional.of(new Table(destination.name, all, named(settings.primaryKey()), true));
  }

  private TableChange change(Optional<Table> table) {
    if (added.isEmpty() && widened.isEmpty()) {
      return new TableChange.None();
    }
    if (destination.table != null) {
      return new TableChange.Alter(List.copyOf(added), List.copyOf(widened));
    }
    TableDesign design = settings.design();
    return new TableChange.Create(
        table.orElseThrow(),
        new TableDesign(
            design.distStyle(),
            named(design.distKey()),
            design.sortStyle(),
            named(design.sortKey())));
  }

  private RowRules rules() {
    RowRules rules = destination.rules();
    if (destination.table != null) {
      return rules;
    }
    boolean byPrimaryKey = rules.mode() == Mode.UPSERT && rules.keys().isEmpty();
    return new RowRules(
        rules.mode(),
        named(byPrimaryKey ? settings.primaryKey() : rules.keys()),
        named(rules.latestBy()),
        rules.deleteWhen().isEmpty()
            ? Optional.empty()
            : Optional.of(
                new RowRules.DeleteWhen(
                    rules.deleteWhen().get().column(),
                    rules.deleteWhen().get().values(),
                    destination.mark())),
        named(rules.replaceWhere()));
  }

  /** The new table's names for the columns that settings name. */
  private List<String> named(List<String> names) {
    List<String> found = new ArrayList<>();
    for (String name : names) {
      found.add(supplied.find(name).orElse(name));
    }
    return List.copyOf(found);
  }

  private Optional<String> named(Optional<String> name) {
    return name.isEmpty() ? name : supplied.find(name.get()).or(() -> name);
  }
}
