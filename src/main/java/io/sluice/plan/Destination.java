package io.sluice.plan;

import static java.util.stream.Collectors.toSet;

import io.sluice.model.Mode;
import io.sluice.model.SluiceException;
import io.sluice.model.TableName;
import io.sluice.schema.Column;
import io.sluice.schema.ColumnMatcher;
import io.sluice.schema.ColumnNames;
import io.sluice.schema.ColumnType;
import io.sluice.schema.RowRules;
import io.sluice.schema.Table;
import io.sluice.schema.ValueSettings;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A table, or the lack of one, as a feed's settings see it. It binds files' columns to slots. */
final class Destination {
  private static final int MOST_BINDINGS_KEPT = 256;

  final TableName name;
  final @Nullable Table table;
  final PlanSettings settings;

  private final Map<String, Column> existing = new LinkedHashMap<>();
  private final ColumnMatcher columns;
  private final ColumnMatcher configured;
  private final Set<String> keys = new HashSet<>();
  private final Set<String> added = new HashSet<>();
  private final Map<String, ColumnType> decided;
  private final Map<List<String>, Binding> headerBindings = new ConcurrentHashMap<>();
  private final Map<List<String>, Binding> keyBindings = new ConcurrentHashMap<>();
  private final RowRules rules;

  /**
   * Reads the settings against the table.
   *
   * @param decided the types that an earlier pass inferred
   * @throws SluiceException if the settings do not fit the table
   */
  Destination(Preparation.Request request, Map<String, ColumnType> decided) {
    this.name = request.tableName();
    this.table = request.table().orElse(null);
    this.settings = request.settings();
    this.decided = decided;
    for (Column column : table == null ? List.<Column>of() : table.columns()) {
      existing.put(column.name(), column);
    }
    this.columns = new ColumnMatcher(existing.keySet());
    this.configured = new ColumnMatcher(settings.columns().keySet());
    this.rules =
        table == null ? settings.rules() : new RulesCheck(table, settings, columns).resolved();
    for (String key : keyColumns()) {
      keys.add(identity(key));
    }
    for (AddedColumn column : settings.added()) {
      added.add(columnFor(column.name()));
    }
  }

  /** The rules, with the table's names if there is a table. */
  RowRules rules() {
    return rules;
  }

  /** The columns in which no row may be NULL, whatever the table allows. */
  List<String> keyColumns() {
    List<String> names = new ArrayList<>(rules.keys());
    if (rules.mode() == Mode.UPSERT && names.isEmpty()) {
      names.addAll(settings.primaryKey());
    }
    if (rules.mode() == Mode.UPSERT && names.isEmpty()) {
      throw SluiceException.blocked(
          "An upsert into the new table " + name + " needs keys. Set keys.");
    }
    names.addAll(rules.replaceWhere());
    rules.latestBy().ifPresent(names::add);
    names.addAll(table == null ? settings.primaryKey() : List.of());
    return names;
  }

  /** What two spellings of a column share: in a new table, names are not settled yet. */
  String identity(String column) {
    return table == null ? ColumnNames.essence(column) : column;
  }

  /** The table's column that a setting names, or the name that it would get. */
  String columnFor(String setting) {
    return columns.find(setting).orElse(ColumnNames.legal(setting));
  }

  Optional<String> mark() {
    return rules.deleteWhen().isEmpty()
        ? Optional.empty()
        : rules.deleteWhen().get().mark().map(this::columnFor);
  }

  Collection<Column> columns() {
    return existing.values();
  }

  Slot slot(String column) {
    return slot(column, null);
  }

  private Slot slot(String column, @Nullable ColumnType chosen) {
    Column known = existing.get(column);
    boolean key = !keys.isEmpty() && keys.contains(identity(column));
    if (known == null || table == null) {
      return new Slot(
          column,
          chosen != null ? chosen : decided.get(column),
          null,
          false,
          key ? Slot.Need.KEY : Slot.Need.OPTIONAL);
    }
    // Redshift cannot alter a column that has a default or is part of a key.
    boolean widens =
        known.type().kind() == ColumnType.Kind.VARCHAR
            && settings.evolution().widens(table)
            && known.filler() == Column.Filler.NULL
            && !table.primaryKey().contains(column);
    return new Slot(
        column,
        known.type(),
        known,
        widens,
        key ? Slot.Need.KEY : known.nullable() ? Slot.Need.OPTIONAL : Slot.Need.NOT_NULL);
  }

  /** Safe for workers to call side by side. */
  Binding bind(List<String> headers, boolean keyed) {
    Map<List<String>, Binding> kept = keyed ? keyBindings : headerBindings;
    Binding binding = kept.get(headers);
    if (binding == null) {
      binding = new Binder(headers, keyed).bind();
      if (kept.size() < MOST_BINDINGS_KEPT) {
        kept.put(headers, binding);
      }
    }
    return binding;
  }

  private final class Binder {
    private final List<String> headers;
    private final boolean keyed;
    private final List<Binding.Field> fields = new ArrayList<>();
    private final List<Binding.Merge> merges = new ArrayList<>();
    private final Map<String, Slot> slots = new LinkedHashMap<>();
    private final List<String> ignored = new ArrayList<>();
    private final List<String> clashes = new ArrayList<>();
    private int width;

    Binder(List<String> headers, boolean keyed) {
      this.headers = headers;
      this.keyed = keyed;
      this.width = headers.size();
    }

    Binding bind() {
      List<String> renamed = new ArrayList<>();
      List<String> spellings = keyed ? headers : configured.namesFor(headers);
      List<@Nullable ColumnSettings> chosen = new ArrayList<>();
      for (int i = 0; i < headers.size(); i++) {
        ColumnSettings own =
            keyed ? settingsOf(headers.get(i)) : settings.columns().get(spellings.get(i));
        chosen.add(own);
        renamed.add(own == null ? headers.get(i) : own.rename().orElse(headers.get(i)));
      }
      List<String> names =
          keyed
              ? renamed.stream().map(Destination.this::columnFor).toList()
              : columns.namesFor(renamed);
      int deleteColumn = deleteColumn(names);
      for (int i = 0; i < headers.size(); i++) {
        ColumnSettings own =
            chosen.get(i) != null ? chosen.get(i) : settings.columns().get(names.get(i));
        boolean onlyDeletes =
            deleteColumn >= 0
                && names.get(i).equals(names.get(deleteColumn))
                && !existing.containsKey(names.get(i));
        if (keyed && names.indexOf(names.get(i)) < i) {
          merges.add(new Binding.Merge(i, names.indexOf(names.get(i)), headers.get(i)));
        } else if (!onlyDeletes && (own == null || !own.skip())) {
          bindColumn(i, names.get(i), own);
        }
      }
      for (AddedColumn column : settings.added()) {
        add(width++, column.name(), columnFor(column.name()), settingsOf(column.name()), column);
      }
      if (keyed) {
        bindAbsentRequired();
      }
      return new Binding(
          headers.size(), width, fields, merges, deleteColumn, slots, ignored, clashes);
    }

    private @Nullable ColumnSettings settingsOf(String header) {
      return configured.find(header).map(settings.columns()::get).orElse(null);
    }

    private int deleteColumn(List<String> names) {
      if (rules.deleteWhen().isEmpty()) {
        return -1;
      }
      String wanted = rules.deleteWhen().get().column();
      int named = new ColumnMatcher(Set.copyOf(names)).find(wanted).map(names::indexOf).orElse(-1);
      int found =
          named >= 0
              ? named
              : new ColumnMatcher(Set.copyOf(headers))
                  .find(wanted)
                  .map(headers::indexOf)
                  .orElse(-1);
      return found < 0 ? -1 : names.indexOf(names.get(found));
    }

    private void bindColumn(int column, String slotName, @Nullable ColumnSettings own) {
      Column known = existing.get(slotName);
      if (added.contains(slotName)
          || slotName.equals(mark().orElse(null))
          || (known != null && known.filler() == Column.Filler.IDENTITY)) {
        clashes.add(headers.get(column));
      } else if (known == null
          && table != null
          && settings.evolution().newColumns() == Evolution.NewColumns.IGNORE) {
        ignored.add(slotName);
      } else {
        add(column, headers.get(column), slotName, own, null);
      }
    }

    /** So that each record without a required key is refused, wherever the blocks are cut. */
    private void bindAbsentRequired() {
      Set<String> present =
          slots.keySet().stream().map(Destination.this::identity).collect(toSet());
      List<String> required = new ArrayList<>(keyColumns());
      existing.values().stream()
          .filter(column -> !column.nullable() && column.filler() == Column.Filler.NULL)
          .map(Column::name)
          .filter(column -> !column.equals(mark().orElse(null)))
          .forEach(required::add);
      for (String column : new LinkedHashSet<>(required)) {
        if (!present.contains(identity(column))) {
          fields.add(
              new Binding.Field(
                  width++, column, slot(columnFor(column)), settings.values(), false, null));
        }
      }
    }

    private void add(
        int column,
        String header,
        String slotName,
        @Nullable ColumnSettings own,
        @Nullable AddedColumn origin) {
      Slot slot = slot(slotName, own == null ? null : own.type().orElse(null));
      ValueSettings values =
          own != null ? own.values() : origin == null ? settings.values() : ValueSettings.DEFAULTS;
      boolean datesFirst =
          own != null && !own.values().dateFormat().equals(settings.values().dateFormat());
      slots.put(slotName, slot);
      fields.add(new Binding.Field(column, header, slot, values, datesFirst, origin));
    }
  }
}
