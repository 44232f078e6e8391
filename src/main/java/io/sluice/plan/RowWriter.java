package io.sluice.plan;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.sluice.format.Block;
import io.sluice.format.Records;
import io.sluice.schema.Cells;
import io.sluice.schema.Misfit;
import io.sluice.schema.Words;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Writes checked records in the plain form, copying from the source all that it can. */
final class RowWriter {
  private static final long COMMAS = ',' * Words.ONES;
  private static final long QUOTES = '"' * Words.ONES;

  private static final byte[] KEPT = ",f".getBytes(US_ASCII);
  private static final byte[] DELETED = ",t".getBytes(US_ASCII);
  private static final Misfit TOO_LONG =
      new Misfit(
          "record-too-long",
          "the row is longer than 4 MiB as Redshift would get it, which is its limit",
          "Shorten its values.");

  private byte[] out = new byte[Block.BYTES + Block.BYTES / 2];
  private byte[] result = out;
  private int length;
  private byte[] marker = new byte[0];

  /** The buffer that the last rows went to. */
  byte[] bytes() {
    return result;
  }

  int length() {
    return length;
  }

  /**
   * Writes the rows that are not rejected.
   *
   * @param firstOrder in an upsert, the first row's place in the batch; otherwise -1
   */
  void write(Records records, Binding binding, PartForm form, RowMarks marks, long firstOrder) {
    Cells cells = records.cells();
    int[] sources = sources(binding, form);
    int copied =
        records.traits().plain() && startsWithFile(sources, binding.fileWidth())
            ? binding.fileWidth()
            : 0;
    if (copied == sources.length
        && firstOrder < 0
        && records.traits().contiguous()
        && !cells.anyChanged()
        && marks.rejectedCount() == 0) {
      long last = records.originalOf(records.size() - 1);
      result = cells.bytes();
      length = Cells.start(last) + Cells.length(last);
      return;
    }
    marker = form.nullMarker().getBytes(US_ASCII);
    length = 0;
    for (int row = 0; row < records.size(); row++) {
      if (marks.isRejected(row)) {
        continue;
      }
      int start = length;
      boolean verbatim = copied > 0 && !cells.isChanged(row);
      if (verbatim) {
        copy(cells.bytes(), records.originalOf(row));
      }
      writeCells(cells, row, sources, verbatim ? copied : 0);
      if (firstOrder >= 0) {
        writeOrder(firstOrder + row, marks.isDeleted(row));
      } else {
        length--;
      }
      out[length++] = '\n';
      if (length - start > Records.MAX_RECORD_BYTES) {
        length = start;
        records.reject(new Records.Rejection(row, null, null, TOO_LONG));
        marks.reject(row);
      }
    }
    result = out;
  }

  /** For each column of the parts, the column of the records that fills it, or -1. */
  private static int[] sources(Binding binding, PartForm form) {
    List<Binding.Field> fields = binding.fields();
    int[] sources = new int[form.columns().size()];
    Map<String, Integer> byName = new HashMap<>();
    for (int i = 0; i < sources.length; i++) {
      String column = form.columns().get(i);
      if (i < fields.size() && fields.get(i).slot().name().equals(column)) {
        sources[i] = fields.get(i).column();
      } else {
        for (Binding.Field field : byName.isEmpty() ? fields : List.<Binding.Field>of()) {
          byName.put(field.slot().name(), field.column());
        }
        sources[i] = byName.getOrDefault(column, -1);
      }
    }
    return sources;
  }

  private static boolean startsWithFile(int[] sources, int fileWidth) {
    for (int i = 0; i < fileWidth; i++) {
      if (i == sources.length || sources[i] != i) {
        return false;
      }
    }
    return true;
  }

  /** Copies a record, with a comma for its line end. */
  private void copy(byte[] bytes, long original) {
    int start = Cells.start(original);
    int count = Cells.length(original) - 1;
    count -= count > 0 && bytes[start + count] == '\n' && bytes[start + count - 1] == '\r' ? 1 : 0;
    makeRoom(count);
    System.arraycopy(bytes, start, out, length, count);
    length += count;
    out[length++] = ',';
  }

  /** Writes cells, each with a comma after it. */
  private void writeCells(Cells cells, int row, int[] sources, int from) {
    long[] grid = cells.grid();
    byte[] bytes = cells.bytes();
    int first = row * cells.width();
    for (int i = from; i < sources.length; i++) {
      long cell = sources[i] < 0 ? Cells.NULL : grid[first + sources[i]];
      int count = Cells.length(cell);
      makeRoom(2 * count);
      long word = Words.get(bytes, Cells.start(cell));
      if (count == 0) {
        writeEmpty(cell);
      } else if (count <= Long.BYTES && isBare(word, count)) {
        Words.put(out, length, word);
        length += count;
      } else if (copyIfBare(bytes, Cells.start(cell), count)) {
        length += count;
      } else {
        writeQuoted(bytes, Cells.start(cell), count);
      }
      out[length++] = ',';
    }
  }

  private boolean copyIfBare(byte[] bytes, int start, int count) {
    for (int done = 0; done < count; done += Long.BYTES) {
      long word = Words.get(bytes, start + done);
      if (!isBare(word, Math.min(Long.BYTES, count - done))) {
        return false;
      }
      Words.put(out, length + done, word);
    }
    return true;
  }

  /** Whether the first 1 to 8 bytes need no quotes. */
  private static boolean isBare(long word, int count) {
    long low = word & Words.LOW_BITS;
    long ordinary =
        Words.differs(low, COMMAS) & Words.differs(low, QUOTES) & Words.aboveCarriageReturn(low);
    return Words.first(~(ordinary | word) & Words.TOP_BITS, count) == 0;
  }

  private void writeQuoted(byte[] bytes, int start, int count) {
    byte[] target = out;
    int at = length;
    int next = start;
    int end = start + count;
    target[at++] = '"';
    while (next < end) {
      long word = Words.get(bytes, next);
      Words.put(target, at, word);
      int beforeQuote = Long.numberOfTrailingZeros(Words.zeros(word ^ QUOTES)) >>> 3;
      int run = Math.min(beforeQuote, end - next);
      at += run;
      next += run;
      if (beforeQuote < Long.BYTES && next < end) {
        target[at + 1] = '"';
        at += 2;
        next++;
      }
    }
    target[at++] = '"';
    length = at;
  }

  private void writeEmpty(long cell) {
    if (Cells.isNull(cell)) {
      for (byte each : marker) {
        out[length++] = each;
      }
    } else {
      out[length++] = '"';
      out[length++] = '"';
    }
  }

  private void writeOrder(long order, boolean deleted) {
    int digits = 1;
    for (long rest = order; rest >= 10; rest /= 10) {
      digits++;
    }
    makeRoom(digits);
    long rest = order;
    for (int at = length + digits - 1; at >= length; at--) {
      out[at] = (byte) ('0' + rest % 10);
      rest /= 10;
    }
    length += digits;
    System.arraycopy(deleted ? DELETED : KEPT, 0, out, length, KEPT.length);
    length += KEPT.length;
  }

  private void makeRoom(int count) {
    if (length + count + Words.SLACK > out.length) {
      out = Arrays.copyOf(out, (length + count) / 2 * 3 + 2 * Words.SLACK);
    }
  }
}
