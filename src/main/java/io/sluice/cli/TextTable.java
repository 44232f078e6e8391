package io.sluice.cli;

import static java.util.stream.Collectors.joining;

import io.sluice.model.Printable;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Lines up cells in columns; a column of numbers is aligned to the right. */
public final class TextTable {
  /** No printable cell holds it. One string a row takes a quarter of the memory of a list. */
  private static final String BETWEEN = "\n";

  private final List<String> rows = new ArrayList<>();

  public TextTable(String... header) {
    add((Object[]) header);
  }

  public void add(Object... cells) {
    rows.add(Stream.of(cells).map(cell -> Printable.of(cell.toString())).collect(joining(BETWEEN)));
  }

  public void print(PrintWriter out) {
    int[] widths = new int[cells(0).length];
    boolean[] text = new boolean[widths.length];
    for (int number = 0; number < rows.size(); number++) {
      String[] row = cells(number);
      for (int column = 0; column < widths.length; column++) {
        String cell = row[column];
        widths[column] = Math.max(widths[column], cell.length());
        text[column] |= number > 0 && !cell.chars().allMatch(c -> "0123456789.-s".indexOf(c) >= 0);
      }
    }
    for (int number = 0; number < rows.size(); number++) {
      String[] row = cells(number);
      StringBuilder line = new StringBuilder();
      for (int column = 0; column < widths.length; column++) {
        String padding = " ".repeat(widths[column] - row[column].length());
        line.append(text[column] ? row[column] : padding)
            .append(text[column] ? padding : row[column])
            .append("  ");
      }
      out.println(line.toString().stripTrailing());
    }
  }

  private String[] cells(int row) {
    return rows.get(row).split(BETWEEN, -1);
  }

  static String seconds(Duration time) {
    return time.toSeconds() + "." + time.toMillisPart() / 100 + "s";
  }
}
