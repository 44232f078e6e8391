package io.sluice.cli;

import io.sluice.model.Printable;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Lines up cells in columns; a column of numbers is aligned to the right. */
public final class TextTable {
  private final List<List<String>> rows = new ArrayList<>();

  public TextTable(String... header) {
    add((Object[]) header);
  }

  public void add(Object... cells) {
    List<String> row = new ArrayList<>();
    for (Object cell : cells) {
      row.add(Printable.of(cell.toString()));
    }
    rows.add(row);
  }

  public void print(PrintWriter out) {
    int[] widths = new int[rows.get(0).size()];
    boolean[] text = new boolean[widths.length];
    for (int number = 0; number < rows.size(); number++) {
      for (int column = 0; column < widths.length; column++) {
        String cell = rows.get(number).get(column);
        widths[column] = Math.max(widths[column], cell.length());
        text[column] |= number > 0 && !cell.chars().allMatch(c -> "0123456789.-s".indexOf(c) >= 0);
      }
    }
    for (List<String> row : rows) {
      StringBuilder line = new StringBuilder();
      for (int column = 0; column < widths.length; column++) {
        String padding = " ".repeat(widths[column] - row.get(column).length());
        line.append(text[column] ? row.get(column) : padding)
            .append(text[column] ? padding : row.get(column))
            .append("  ");
      }
      out.println(line.toString().stripTrailing());
    }
  }

  static String seconds(Duration time) {
    return time.toSeconds() + "." + time.toMillisPart() / 100 + "s";
  }
}
