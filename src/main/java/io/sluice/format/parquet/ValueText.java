package io.sluice.format.parquet;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.fasterxml.jackson.core.io.NumberOutput;
import io.sluice.schema.Words;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.util.Arrays;

/** Values as UTF-8 text, one after another in a buffer. */
final class ValueText {
  private static final long NANOS = 1_000_000_000L;
  private static final long SECONDS_A_DAY = 86_400;
  private static final byte[] HEX = "0123456789abcdef".getBytes(US_ASCII);

  private byte[] bytes = new byte[2 * Words.SLACK];
  private int length;

  byte[] bytes() {
    return bytes;
  }

  int length() {
    return length;
  }

  /** Drops what follows the first bytes, and leaves room for any value of a fixed width. */
  void keep(int count) {
    length = count;
    makeRoom(0);
  }

  void add(char character) {
    bytes[length++] = (byte) character;
  }

  void add(String ascii) {
    makeRoom(ascii.length());
    for (int at = 0; at < ascii.length(); at++) {
      add(ascii.charAt(at));
    }
  }

  void add(ByteBuffer utf8) {
    int count = utf8.remaining();
    makeRoom(count);
    utf8.get(bytes, length, count);
    length += count;
  }

  void hex(ByteBuffer binary) {
    makeRoom(2 * binary.remaining());
    while (binary.hasRemaining()) {
      byte next = binary.get();
      bytes[length++] = HEX[next >> 4 & 0xf];
      bytes[length++] = HEX[next & 0xf];
    }
  }

  void integer(long value) {
    length = NumberOutput.outputLong(value, bytes, length);
  }

  void date(long epochDay) {
    LocalDate date = LocalDate.ofEpochDay(epochDay);
    if (date.getYear() < 0 || date.getYear() > 9999) {
      add(date.toString());
      return;
    }
    digits(date.getYear(), 4);
    add('-');
    digits(date.getMonthValue(), 2);
    add('-');
    digits(date.getDayOfMonth(), 2);
  }

  /** Every digit of the fraction is kept: the column's type decides whether it fits. */
  void time(long ticks, long ticksASecond) {
    if (ticks < 0 || ticks > SECONDS_A_DAY * ticksASecond) {
      integer(ticks);
      return;
    }
    int seconds = (int) (ticks / ticksASecond);
    digits(seconds / 3600, 2);
    add(':');
    digits(seconds / 60 % 60, 2);
    add(':');
    digits(seconds % 60, 2);
    int nanos = (int) (ticks % ticksASecond * (NANOS / ticksASecond));
    if (nanos != 0) {
      add('.');
      digits(nanos, 9);
      while (bytes[length - 1] == '0') {
        length--;
      }
    }
  }

  void timestamp(long epochDay, long ticks, long ticksASecond) {
    long ticksADay = SECONDS_A_DAY * ticksASecond;
    date(epochDay + Math.floorDiv(ticks, ticksADay));
    add(' ');
    time(Math.floorMod(ticks, ticksADay), ticksASecond);
  }

  private void digits(int value, int count) {
    for (int at = length + count - 1; at >= length; at--) {
      bytes[at] = (byte) ('0' + value % 10);
      value /= 10;
    }
    length += count;
  }

  private void makeRoom(int count) {
    if (length + count + Words.SLACK > bytes.length) {
      bytes = Arrays.copyOf(bytes, (length + count) / 2 * 3 + 2 * Words.SLACK);
    }
  }
}
