package io.sluice.sandbox.copy;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Checks rows, and gathers them in the text format of PostgreSQL's own COPY. */
public final class RowWriter {
  private static final int BLOCK_CHARS = 1 << 16;
  private static final int MAX_ROW_BYTES = 4 << 20;
  private static final int MAX_ROW_BYTES_WITH_SUPER = 64 << 20;

  private final StringBuilder block = new StringBuilder();
  private final List<TargetColumn> columns;
  private final List<UnaryOperator<String>> checks;
  private final boolean[] keepsEmpty;
  private final boolean[] needsEscapes;
  private final int maxRowBytes;

  public RowWriter(List<TargetColumn> columns, CopyCommand command) {
    this.columns = columns;
    checks = columns.stream().map(column -> Values.check(column, command)).toList();
    keepsEmpty = new boolean[columns.size()];
    needsEscapes = new boolean[columns.size()];
    for (int i = 0; i < columns.size(); i++) {
      TargetColumn column = columns.get(i);
      boolean binary = column.type().equals("varbyte");
      keepsEmpty[i] =
          (column.isText() && !command.has("EMPTYASNULL")) || (binary && command.has("PARQUET"));
      needsEscapes[i] = column.isText() || column.isSuper() || binary;
    }
    maxRowBytes =
        columns.stream().anyMatch(TargetColumn::isSuper) ? MAX_ROW_BYTES_WITH_SUPER : MAX_ROW_BYTES;
  }

  public void write(@Nullable String[] values) {
    int start = block.length();
    for (int i = 0; i < values.length; i++) {
      try {
        append(i, values[i]);
      } catch (BadData e) {
        throw e.in(i, values[i]);
      }
      block.append(i + 1 < values.length ? '\t' : '\n');
    }
    // No character has more than three bytes, so most rows need no count.
    if (block.length() - start > maxRowBytes / 3 && bytes(values) > maxRowBytes) {
      throw new BadData(1216, "Row size exceeds " + maxRowBytes + " bytes");
    }
  }

  public boolean isFull() {
    return block.length() >= BLOCK_CHARS;
  }

  /** The rows written since the last call. */
  public byte[] take() {
    byte[] bytes = block.toString().getBytes(UTF_8);
    block.setLength(0);
    return bytes;
  }

  private void append(int column, @Nullable String value) {
    if (value == null || (value.isEmpty() && !keepsEmpty[column])) {
      if (columns.get(column).notNull()) {
        throw new BadData(1213, "Missing data for not-null field");
      }
      block.append("\\N");
    } else {
      String checked = checks.get(column).apply(value);
      block.append(needsEscapes[column] ? escape(checked) : checked);
    }
  }

  private static String escape(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) < ' ' || text.charAt(i) == '\\') {
        return text.replace("\\", "\\\\")
            .replace("\n", "\\n")
            .replace("\r", "\\r")
            .replace("\t", "\\t");
      }
    }
    return text;
  }

  private static long bytes(@Nullable String[] values) {
    return values.length
        + Arrays.stream(values).mapToLong(value -> value == null ? 0 : Values.bytes(value)).sum();
  }
}
