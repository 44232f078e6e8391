package io.sluice.plan;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.sluice.format.Block;
import io.sluice.format.Records;
import io.sluice.format.Refusal;
import io.sluice.format.Scratch;
import io.sluice.format.Text;
import io.sluice.model.Fault;
import io.sluice.model.Mode;
import io.sluice.parts.Part;
import io.sluice.schema.Cells;
import io.sluice.schema.Misfit;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** A worker's job: parse one block, check its records and write the good ones to a part. */
final class BlockCheck implements Callable<BlockCheck> {
  /** A block has fewer rows than this, so its number and a row's make an order for the batch. */
  private static final int ROW_BITS = 31;

  private static final ThreadLocal<Records> RECORDS = ThreadLocal.withInitial(Records::new);
  private static final ThreadLocal<RowWriter> WRITER = ThreadLocal.withInitial(RowWriter::new);

  final Tally tally = new Tally();

  /** The columns of keyed records, by the line on which each run of them starts. */
  final Map<Long, Binding> keyedBindings = new LinkedHashMap<>();

  @Nullable Refusal refusal;
  @Nullable Path rejectedRows;
  boolean endsShort;

  private final Output output;
  private final Entry entry;
  private final Block block;
  private final long number;
  private long sourceBytes;

  /**
   * A job for a block.
   *
   * @param number grows with delivery and line order
   * @param sourceBytes what the block took of its file
   */
  BlockCheck(Output output, Entry entry, Block block, long number, long sourceBytes) {
    this.output = output;
    this.entry = entry;
    this.block = block;
    this.number = number;
    this.sourceBytes = sourceBytes;
  }

  @Override
  public BlockCheck call() throws IOException, InterruptedException {
    Records records = RECORDS.get();
    try (block) {
      boolean more = true;
      while (more && !output.isCancelled()) {
        records.reset(entry.layout, output.destination.settings.rejects().allowsAny());
        try {
          more = block.fill(records);
        } catch (Refusal found) {
          refusal = found;
          entry.delivery.doomed = true;
          break;
        }
        check(records, more);
      }
    }
    output.skip(sourceBytes);
    return this;
  }

  private void check(Records records, boolean more) throws IOException, InterruptedException {
    endsShort = records.traits().endsShort();
    if (records.traits().blankRows() > 0) {
      tally.changes.merge("blank rows skipped", (long) records.traits().blankRows(), Long::sum);
    }
    if (records.size() == 0) {
      return;
    }
    Binding binding = entry.binding;
    if (binding == null) {
      binding = output.destination.bind(records.columns(), true);
      keyedBindings.put(records.line(0), binding);
    }
    RecordsCheck check =
        new RecordsCheck(output.destination, entry, binding, records, tally.changes);
    check.run();
    RowMarks marks = check.marks;
    int rejected = marks.rejectedCount();
    entry.delivery.countRejected(rejected);
    if (!entry.delivery.doomed && rejected < records.size()) {
      write(records, binding, marks, more);
      entry.delivery.countRejected(marks.rejectedCount() - rejected);
    }
    if (entry.delivery.doomed && entry.delivery.wroteRows) {
      output.spoil();
    }
    tally.rows += records.size();
    tally.rejected += marks.rejectedCount();
    if (marks.rejectedCount() > 0) {
      report(records, marks);
    }
  }

  /**
   * Runs even when no part is written, since it finds rows that are too long and a marker's clash.
   */
  private void write(Records records, Binding binding, RowMarks marks, boolean more)
      throws IOException, InterruptedException {
    PartForm form = output.form(entry.layout, binding);
    markNulls(records.cells(), binding, form);
    RowWriter writer = WRITER.get();
    int rejected = marks.rejectedCount();
    boolean upsert = output.destination.rules().mode() == Mode.UPSERT;
    writer.write(records, binding, form, marks, upsert ? (number << ROW_BITS) + tally.rows : -1);
    int rows = records.size() - marks.rejectedCount();
    if (rows == 0 || (marks.rejectedCount() > rejected && !records.wantsOriginals())) {
      return;
    }
    long rowsLeft = block.storedRows() - tally.rows;
    long share =
        more && rowsLeft > 0
            ? (long) ((double) sourceBytes * records.size() / rowsLeft)
            : sourceBytes;
    sourceBytes -= share;
    entry.delivery.wroteRows = true;
    Part.Span span =
        new Part.Span(
            entry.delivery.delivery.id(),
            entry.layout.name(),
            records.line(0),
            records.line(records.size() - 1),
            rows);
    output.write(writer.bytes(), writer.length(), span, share);
  }

  /** Sees to it that, where COPY could mistake them, NULL is the marker and no text is. */
  private void markNulls(Cells cells, Binding binding, PartForm form) {
    byte[] marker = form.nullMarker().getBytes(US_ASCII);
    for (Binding.Field field : binding.fields()) {
      boolean mayBeEmptyText =
          entry.layout.typed()
              || field.slot().need() == Slot.Need.NOT_NULL
              || !field.values().emptyIsNull();
      boolean alone = form.columns().size() == 1;
      if (alone || (field.slot().mayHoldText() && (marker.length > 0 || mayBeEmptyText))) {
        markNulls(cells, field.column(), marker);
      }
    }
  }

  private void markNulls(Cells cells, int column, byte[] marker) {
    for (int row = 0; row < cells.rows(); row++) {
      long cell = cells.get(row, column);
      if (Cells.isNull(cell)) {
        cells.markChanged(row);
      } else if (cells.holds(cell, marker)) {
        output.markerClashed();
      }
    }
  }

  private void report(Records records, RowMarks marks) throws IOException {
    records.rejections().sort(Comparator.comparingInt(Records.Rejection::row));
    for (Records.Rejection rejection : records.rejections()) {
      Misfit misfit = rejection.misfit();
      tally.add(
          new Fault(
              entry.layout.name(),
              records.line(rejection.row()),
              rejection.column(),
              rejection.value(),
              misfit.cause(),
              misfit.reason(),
              misfit.fix()));
    }
    if (entry.delivery.doomed || !output.writesParts()) {
      return;
    }
    ByteArrayOutputStream originals = new ByteArrayOutputStream();
    for (int row = marks.nextRejected(0); row >= 0; row = marks.nextRejected(row + 1)) {
      byte[] bytes = records.cells().bytes();
      int start = Cells.start(records.originalOf(row));
      int end = start + Cells.length(records.originalOf(row));
      originals.write(bytes, start, end - start);
      if (end == start || (bytes[end - 1] != '\n' && bytes[end - 1] != '\r')) {
        originals.write('\n');
      }
    }
    rejectedRows =
        rejectedRows == null ? Scratch.newFile(output.scratch, ".rejected") : rejectedRows;
    try (FileChannel file = FileChannel.open(rejectedRows, StandardOpenOption.APPEND)) {
      ByteBuffer text =
          Text.restored(originals.toByteArray(), originals.size(), entry.layout.charset());
      while (text.hasRemaining()) {
        file.write(text);
      }
    }
  }

  void deleteRejectedRows() {
    if (rejectedRows != null) {
      Scratch.delete(rejectedRows);
    }
  }
}
