package io.sluice.plan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.sluice.format.Records;
import io.sluice.schema.Cells;
import io.sluice.schema.Cleaning;
import io.sluice.schema.Column;
import io.sluice.schema.ColumnType;
import io.sluice.schema.Conversion;
import io.sluice.schema.Evidence;
import io.sluice.schema.Findings;
import io.sluice.schema.Inference;
import io.sluice.schema.Misfit;
import io.sluice.schema.ThousandsPoints;
import io.sluice.schema.ValueKind;
import io.sluice.schema.ValueSettings;
import io.sluice.warehouse.TableSql;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/** Checks a run of records against their slots, one column at a time, and leaves them plain. */
final class RecordsCheck {
  private static final int SHOWN_BYTES = 200;
  private static final ColumnType ANY_TEXT = ColumnType.varchar(ColumnType.MAX_VARCHAR);
  private static final Misfit NULL_KEY =
      new Misfit(
          "null-key",
          "the value is empty, but the feed uses this column as a key",
          "Give the row a value.");
  private static final Misfit NULL_VALUE =
      new Misfit(
          "null-value",
          "the value is empty, but the column is NOT NULL",
          "Give the row a value, or let the column be NULL.");
  private static final Misfit REPEATED =
      new Misfit(
          "repeated-key",
          "the record has two keys that both mean this column",
          "Remove one, or set rename for it.");

  final RowMarks marks = new RowMarks();

  private final Destination destination;
  private final Entry entry;
  private final Binding binding;
  private final Records records;
  private final Cells cells;
  private final IntToLongFunction lines;
  private final Map<String, Long> changes;
  private final Findings findings = new Findings();
  private final IdentityHashMap<ValueSettings, Conversion> conversions = new IdentityHashMap<>();
  private final BitSet unreadable = new BitSet();

  RecordsCheck(
      Destination destination,
      Entry entry,
      Binding binding,
      Records records,
      Map<String, Long> changes) {
    this.destination = destination;
    this.entry = entry;
    this.binding = binding;
    this.records = records;
    this.cells = records.cells();
    this.changes = changes;
    this.lines = records::line;
  }

  void run() {
    addColumns();
    merge();
    for (Records.Rejection rejection : records.rejections()) {
      marks.reject(rejection.row());
      unreadable.set(rejection.row());
    }
    blankRejected();
    findDeletes();
    List<Binding.Field> observed = new ArrayList<>();
    for (Binding.Field field : binding.fields()) {
      ColumnType type = field.slot().widens() ? null : typeOf(field);
      if (type == null) {
        observed.add(field);
      } else {
        clean(field).fit(cells, field.column(), type);
        finish(field, type);
      }
    }
    if (records.wantsOriginals()) {
      // Rows that are set aside have no say in a column's type or length.
      blankRejected();
    }
    for (Binding.Field field : observed) {
      observe(field);
      finish(field, field.slot().type());
    }
  }

  /** The slot's type, or else the one that the file states, unless the values must size it. */
  private @Nullable ColumnType typeOf(Binding.Field field) {
    if (field.slot().type() != null) {
      return field.slot().type();
    }
    ColumnType declared = declared(field);
    if (declared == null || declared.isText() || declared.kind() == ColumnType.Kind.VARBYTE) {
      return null;
    }
    entry.supply.learn(field.slot().name(), Evidence.of(declared));
    return declared;
  }

  private @Nullable ColumnType declared(Binding.Field field) {
    AddedColumn added = field.added();
    if (added == null) {
      return entry.layout.declaredTypes().get(field.header());
    }
    boolean isName =
        added.origin() == AddedColumn.Origin.SOURCE_FILE
            || added.origin() == AddedColumn.Origin.LOAD_ID;
    return isName ? ANY_TEXT : null;
  }

  @SuppressWarnings("ReferenceEquality") // Evidence that has not grown is the same object.
  private void observe(Binding.Field field) {
    Conversion conversion = clean(field);
    Evidence known = entry.supply.evidence(field.slot().name());
    ColumnType declared = declared(field);
    if (field.slot().widens()) {
      conversion.fit(cells, field.column(), ANY_TEXT);
      entry.supply.learn(field.slot().name(), Inference.lengths(cells, field.column()));
      return;
    }
    Evidence start = declared == null ? known : known.join(Evidence.of(declared));
    Evidence found =
        Inference.observe(conversion, cells, field.column(), start, field.datesFirst(), lines);
    if (found != known) {
      entry.supply.learn(field.slot().name(), found);
    }
  }

  private Conversion clean(Binding.Field field) {
    Cleaning.apply(cells, field.column(), field.values(), records.traits().mayHoldNul(), findings);
    ColumnType type = field.slot().type();
    if (entry.layout.pointsInDoubt()
        && field.added() == null
        && (type == null || !field.slot().mayHoldText())) {
      ThousandsPoints.refuse(cells, field.column(), field.values(), findings);
    }
    Conversion conversion = conversions.get(field.values());
    if (conversion == null) {
      conversion = new Conversion(field.values(), findings);
      conversions.put(field.values(), conversion);
    }
    return conversion;
  }

  private void finish(Binding.Field field, @Nullable ColumnType type) {
    Slot.Need need = field.slot().need();
    if (type != null
        && type.isText()
        && need != Slot.Need.KEY
        && (need == Slot.Need.NOT_NULL || !field.values().emptyIsNull())) {
      Cleaning.keepEmptyText(cells, field.column());
    }
    if (need != Slot.Need.OPTIONAL) {
      refuseNulls(field.column(), need == Slot.Need.KEY);
    }
    for (Findings.Refused refused : findings.drain(field.slot().name(), changes)) {
      reject(
          refused.row(),
          field.header(),
          cells.get(refused.row(), field.column()),
          withAdvice(refused, field));
    }
  }

  private void refuseNulls(int column, boolean key) {
    for (int row = 0; row < cells.rows(); row++) {
      if (Cells.isNull(cells.get(row, column))
          && !unreadable.get(row)
          && (key || !marks.isDeleted(row))) {
        findings.refuse(row, key ? NULL_KEY : NULL_VALUE);
      }
    }
  }

  private Misfit withAdvice(Findings.Refused refused, Binding.Field field) {
    Misfit misfit = refused.misfit();
    Column column = field.slot().existing();
    int length = Cells.length(cells.get(refused.row(), field.column()));
    if (!misfit.cause().equals(Misfit.TOO_LONG)
        || column == null
        || column.type().kind() != ColumnType.Kind.VARCHAR
        || length > ColumnType.MAX_VARCHAR) {
      return misfit;
    }
    return new Misfit(
        misfit.cause(),
        misfit.reason(),
        "Shorten the value, set cut or evolve.widen, or widen the column: "
            + TableSql.widen(destination.name, column.name(), ColumnType.varchar(length))
            + ";");
  }

  private void reject(int row, String column, long cell, Misfit misfit) {
    int start = Cells.start(cell);
    String value =
        cells.text(Cells.untyped(start, start + Math.min(Cells.length(cell), SHOWN_BYTES)));
    records.reject(
        new Records.Rejection(
            row, column, Cells.length(cell) > SHOWN_BYTES ? value + "..." : value, misfit));
    marks.reject(row);
  }

  private void blankRejected() {
    for (int row = marks.nextRejected(0); row >= 0; row = marks.nextRejected(row + 1)) {
      Arrays.fill(cells.grid(), row * cells.width(), (row + 1) * cells.width(), Cells.NULL);
      unreadable.set(row);
    }
  }

  private void addColumns() {
    if (binding.width() == binding.fileWidth()) {
      return;
    }
    cells.addColumns(binding.width() - binding.fileWidth());
    for (Binding.Field field : binding.fields()) {
      AddedColumn added = field.added();
      if (added != null) {
        long constant =
            cells.store(ValueKind.UNTYPED, requireNonNull(entry.constants.get(added.name())));
        boolean isLine = added.origin() == AddedColumn.Origin.SOURCE_LINE;
        for (int row = 0; row < cells.rows(); row++) {
          cells.set(
              row,
              field.column(),
              isLine ? cells.store(ValueKind.UNTYPED, Long.toString(records.line(row))) : constant);
        }
      }
    }
  }

  private void merge() {
    for (Binding.Merge merge : binding.merges()) {
      for (int row = 0; row < cells.rows(); row++) {
        long cell = cells.get(row, merge.from());
        if (cell != Cells.NULL && cells.get(row, merge.into()) != Cells.NULL) {
          reject(row, merge.name(), cell, REPEATED);
        } else if (cell != Cells.NULL) {
          cells.set(row, merge.into(), cell);
        }
      }
    }
  }

  /** A delete needs only its keys, and senders fill the rest with anything. */
  private void findDeletes() {
    if (binding.deleteColumn() < 0) {
      return;
    }
    for (String word : destination.rules().deleteWhen().orElseThrow().values()) {
      byte[] value = word.getBytes(UTF_8);
      for (int row = 0; row < cells.rows(); row++) {
        if (!marks.isDeleted(row)
            && cells.holds(cells.trimmed(cells.get(row, binding.deleteColumn())), value)) {
          marks.delete(row);
          blankAllButKeys(row);
        }
      }
    }
  }

  private void blankAllButKeys(int row) {
    for (Binding.Field field : binding.fields()) {
      if (field.slot().need() != Slot.Need.KEY && field.added() == null) {
        cells.replace(row, field.column(), Cells.NULL);
      }
    }
  }
}
