package io.sluice.format;

import io.sluice.schema.Cells;
import io.sluice.schema.Misfit;
import io.sluice.schema.ValueKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The records of a block, which a reader adds one by one: {@link #begin}, then {@link #put} for
 * each value. Values that are not put are NULL. Text must be valid UTF-8.
 */
public final class Records {
  /** Redshift's limit for a row that COPY reads. */
  public static final int MAX_RECORD_BYTES = 4 * 1024 * 1024;

  /** Redshift's limit for a table. */
  public static final int MAX_COLUMNS = 1600;

  private static final int FULL_CELLS = 128 * 1024;

  private final Cells cells = new Cells();
  private final List<String> keys = new ArrayList<>();
  private final Map<String, Integer> columnsByKey = new HashMap<>();
  private final List<Rejection> rejections = new ArrayList<>();
  private Layout layout = Layout.keyed("", "");
  private long[] lines = new long[64];
  private long[] originals = new long[64];
  private boolean wantsOriginals;
  private int originalBytes;
  private Traits traits = Traits.UNKNOWN;

  /**
   * Why a row is not loaded.
   *
   * @param column its name, or null if the whole record is meant
   */
  public record Rejection(
      int row, @Nullable String column, @Nullable String value, Misfit misfit) {}

  /**
   * What a reader noticed on its way, which saves looking again.
   *
   * @param plain a row that is not marked as changed is, in its original, already in the plain form
   * @param contiguous the buffer starts with the originals, each ending in LF, with nothing between
   * @param endsShort the file's last record is here, and lacks fields
   */
  public record Traits(
      boolean plain, boolean contiguous, boolean mayHoldNul, int blankRows, boolean endsShort) {
    static final Traits UNKNOWN = new Traits(false, false, true, 0, false);
  }

  /** Empties this for a block of the given file. */
  public void reset(Layout layout, boolean wantsOriginals) {
    this.layout = layout;
    this.wantsOriginals = wantsOriginals;
    cells.clear(layout.columns().size());
    keys.clear();
    columnsByKey.clear();
    rejections.clear();
    originalBytes = 0;
    traits = Traits.UNKNOWN;
  }

  /**
   * The column for a key of a keyed layout, added if it is new. The answer holds until the next
   * {@link Block#fill}.
   */
  public int column(String key) {
    Integer known = columnsByKey.get(key);
    if (known != null) {
      return known;
    }
    if (keys.size() == MAX_COLUMNS) {
      throw tooManyColumns(layout.name(), size() == 0 ? 0 : line(size() - 1));
    }
    columnsByKey.put(key, keys.size());
    keys.add(key);
    cells.addColumns(1);
    return keys.size() - 1;
  }

  public static Refusal tooManyColumns(String file, long line) {
    return Refusal.of(
        file,
        line,
        "too-many-columns",
        "there are more than " + MAX_COLUMNS + " columns, which is Redshift's limit",
        "Send fewer columns, or nest some of them in one JSON value.");
  }

  /** Starts a record at a source line, or at its row number if the format has no lines. */
  public void begin(long line) {
    int at = cells.reserve(cells.width());
    Arrays.fill(cells.grid(), at, at + cells.width(), Cells.NULL);
    addReserved(line, 0, 0);
  }

  /** Adds a record whose cells and original the reader has put into {@link #cells} itself. */
  public void addReserved(long line, int originalStart, int originalEnd) {
    int row = cells.rows();
    if (row == lines.length) {
      lines = Arrays.copyOf(lines, 2 * row);
      originals = Arrays.copyOf(originals, 2 * row);
    }
    lines[row] = line;
    originals[row] = Cells.untyped(originalStart, originalEnd);
    cells.addRow();
  }

  public void put(int column, ValueKind kind, byte[] utf8, int from, int length) {
    cells.set(size() - 1, column, Cells.cell(kind, cells.store(utf8, from, length), length));
  }

  public void put(int column, ValueKind kind, String value) {
    cells.set(size() - 1, column, cells.store(kind, value));
  }

  /** Whether bad records are set aside, so that each record needs its {@link #original}. */
  public boolean wantsOriginals() {
    return wantsOriginals;
  }

  /** Gives a record as it is saved if it is rejected. A missing line end is added. */
  public void original(int row, byte[] utf8, int from, int length) {
    int start = cells.store(utf8, from, length);
    originals[row] = Cells.untyped(start, start + length);
    originalBytes += length;
  }

  /** Rejects the current record. The rest of the file is still read. */
  public void reject(@Nullable String column, @Nullable String value, Misfit misfit) {
    reject(new Rejection(size() - 1, column, value, misfit));
  }

  public void reject(Rejection rejection) {
    rejections.add(rejection);
  }

  /** Whether a large block should stop here and go on at the next {@link Block#fill}. */
  public boolean isFull() {
    return cells.used() - originalBytes >= Block.BYTES
        || size() * Math.max(4, cells.width()) >= FULL_CELLS;
  }

  public int size() {
    return cells.rows();
  }

  public Cells cells() {
    return cells;
  }

  /** The names of the columns, as the file spells them. */
  public List<String> columns() {
    return layout.isKeyed() ? List.copyOf(keys) : layout.columns();
  }

  public long line(int row) {
    return lines[row];
  }

  /** The cell that holds a row's source text. */
  public long originalOf(int row) {
    return originals[row];
  }

  public List<Rejection> rejections() {
    return rejections;
  }

  public Traits traits() {
    return traits;
  }

  public void traits(Traits noticed) {
    traits = noticed;
  }
}
