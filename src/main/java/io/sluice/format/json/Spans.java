package io.sluice.format.json;

import java.util.Arrays;

/** Where each record of a block lies, without the white space around it. */
final class Spans {
  private int[] bounds = new int[512];
  private long[] lines = new long[256];
  private int count;

  void add(int start, int end, long line) {
    if (count == lines.length) {
      bounds = Arrays.copyOf(bounds, 8 * count);
      lines = Arrays.copyOf(lines, 4 * count);
    }
    bounds[2 * count] = start;
    bounds[2 * count + 1] = end;
    lines[count++] = line;
  }

  int count() {
    return count;
  }

  int start(int record) {
    return bounds[2 * record];
  }

  int end(int record) {
    return bounds[2 * record + 1];
  }

  long line(int record) {
    return lines[record];
  }
}
