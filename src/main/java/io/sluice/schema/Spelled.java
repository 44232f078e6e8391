package io.sluice.schema;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.Arrays;

/** The plain form of one value, while it is being written. */
final class Spelled {
  private final byte[] bytes = new byte[NumberReader.MAX_DIGITS + 64];
  private int length;

  Spelled clear() {
    length = 0;
    return this;
  }

  Spelled add(int character) {
    bytes[length++] = (byte) character;
    return this;
  }

  Spelled add(String ascii) {
    for (int i = 0; i < ascii.length(); i++) {
      add(ascii.charAt(i));
    }
    return this;
  }

  Spelled twoDigits(int value) {
    return add('0' + value / 10).add('0' + value % 10);
  }

  /** A cell with this value: the original, if it is already written so. */
  long inPlaceOf(Cells cells, long original) {
    int start = Cells.start(original);
    if (Cells.length(original) == length
        && Arrays.equals(bytes, 0, length, cells.bytes(), start, start + length)) {
      return original;
    }
    return Cells.cell(Cells.kind(original), cells.store(bytes, 0, length), length);
  }

  @Override
  public String toString() {
    return new String(bytes, 0, length, US_ASCII);
  }
}
