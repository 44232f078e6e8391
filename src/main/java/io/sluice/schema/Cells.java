package io.sluice.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/**
 * A grid of values, row after row, that one worker fills again and again. A cell is a long that
 * holds a value's kind and its place in one shared buffer, so no value is ever an object.
 */
public final class Cells {
  public static final long NULL = 0;

  /** The longest value that a cell can point to. */
  public static final int MAX_LENGTH = (1 << 28) - 1;

  private static final int KIND_SHIFT = 60;
  private static final long UNTYPED = (long) ValueKind.UNTYPED.code << KIND_SHIFT;
  private static final ValueKind[] KINDS = ValueKind.values();

  private byte[] bytes = new byte[1024];
  private int used;
  private long[] grid = new long[64];
  private boolean[] changed = new boolean[64];
  private boolean anyChanged;
  private int width;
  private int rows;

  public static long cell(ValueKind kind, int start, int length) {
    return ((long) kind.code << KIND_SHIFT) | ((long) length << Integer.SIZE) | start;
  }

  public static long untyped(int start, int end) {
    return UNTYPED | ((long) (end - start) << Integer.SIZE) | start;
  }

  public static int start(long cell) {
    return (int) cell;
  }

  public static int length(long cell) {
    return (int) (cell >>> Integer.SIZE) & MAX_LENGTH;
  }

  public static ValueKind kind(long cell) {
    return KINDS[(int) (cell >>> KIND_SHIFT)];
  }

  /** Whether the cell is NULL, or an empty cell of delimited text. */
  public static boolean isNull(long cell) {
    return length(cell) == 0 && isOneOf(cell, Sieve.NULL_WHEN_EMPTY);
  }

  /** Whether the cell's kind is in a set made of {@link ValueKind#bit}s. */
  static boolean isOneOf(long cell, int kinds) {
    return ((kinds >>> (int) (cell >>> KIND_SHIFT)) & 1) != 0;
  }

  public void clear(int width) {
    this.width = width;
    rows = 0;
    used = 0;
    anyChanged = false;
  }

  /** The buffer that cells point into. Storing a value may replace it. */
  public byte[] bytes() {
    return bytes;
  }

  public int used() {
    return used;
  }

  /** The cells themselves. Adding a row or a column may replace the array. */
  public long[] grid() {
    return grid;
  }

  public int width() {
    return width;
  }

  public int rows() {
    return rows;
  }

  /** Copies bytes to the end of the buffer, and returns where they start. */
  public int store(byte[] source, int from, int length) {
    int start = claim(length);
    if (length <= Long.BYTES && from <= source.length - Long.BYTES) {
      // Most values are this short, and a call to copy them would cost more than the rest.
      Words.put(bytes, start, Words.get(source, from));
    } else {
      System.arraycopy(source, from, bytes, start, length);
    }
    return start;
  }

  /** Stores eight bytes, and returns where they start. */
  int store(long word) {
    int start = claim(Long.BYTES);
    Words.put(bytes, start, word);
    return start;
  }

  private int claim(int length) {
    int start = used;
    if (start + length + Words.SLACK > bytes.length) {
      bytes = Arrays.copyOf(bytes, (start + length) / 2 * 3 + 2 * Words.SLACK);
    }
    used += length;
    return start;
  }

  public long store(ValueKind kind, String value) {
    byte[] encoded = value.getBytes(UTF_8);
    return cell(kind, store(encoded, 0, encoded.length), encoded.length);
  }

  /** Makes room for this many cells after the last row, and returns the index of the first. */
  public int reserve(int count) {
    int at = rows * width;
    if (at + count > grid.length) {
      grid = Arrays.copyOf(grid, 2 * (at + count));
    }
    return at;
  }

  /** Takes the reserved cells as a row. */
  public void addRow() {
    if (rows == changed.length) {
      changed = Arrays.copyOf(changed, 2 * rows);
    }
    changed[rows++] = false;
  }

  /** Adds columns of NULLs at the right. */
  public void addColumns(int count) {
    int wider = width + count;
    reserve(rows * count);
    for (int row = rows - 1; row >= 0; row--) {
      System.arraycopy(grid, row * width, grid, row * wider, width);
      Arrays.fill(grid, row * wider + width, (row + 1) * wider, NULL);
    }
    width = wider;
  }

  public long get(int row, int column) {
    return grid[row * width + column];
  }

  /** Sets a cell in a way that leaves the row's source text true. */
  public void set(int row, int column, long cell) {
    grid[row * width + column] = cell;
  }

  /** Sets a cell, so that the row can no longer be copied from its source. */
  public void replace(int row, int column, long cell) {
    set(row, column, cell);
    markChanged(row);
  }

  public void markChanged(int row) {
    changed[row] = true;
    anyChanged = true;
  }

  public boolean isChanged(int row) {
    return changed[row];
  }

  public boolean anyChanged() {
    return anyChanged;
  }

  public String text(long cell) {
    return new String(bytes, start(cell), length(cell), UTF_8);
  }

  public boolean holds(long cell, byte[] value) {
    int start = start(cell);
    return length(cell) == value.length
        && Arrays.equals(bytes, start, start + value.length, value, 0, value.length);
  }

  /** The cell without the spaces and tabs around its value. */
  public long trimmed(long cell) {
    int start = start(cell);
    int end = start + length(cell);
    while (start < end && (bytes[start] == ' ' || bytes[start] == '\t')) {
      start++;
    }
    while (start < end && (bytes[end - 1] == ' ' || bytes[end - 1] == '\t')) {
      end--;
    }
    return cell(kind(cell), start, end - start);
  }
}
