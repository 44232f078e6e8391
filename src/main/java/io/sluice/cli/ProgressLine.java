package io.sluice.cli;

import java.io.PrintWriter;
import java.util.Optional;
import java.util.Timer;
import java.util.TimerTask;
import java.util.function.Supplier;

/**
 * One line on a terminal that is rewritten while long work goes on. Elsewhere it prints nothing.
 */
final class ProgressLine implements AutoCloseable {
  private static final long MILLIS_BETWEEN = 500;
  private static final String ERASE = "\r\033[K";

  private final PrintWriter err;
  private final Optional<Timer> timer;
  private boolean closed;

  ProgressLine(PrintWriter err, Supplier<String> text) {
    this.err = err;
    // The launcher looks, since Java can tell only whether input and output both are a terminal.
    this.timer =
        Boolean.getBoolean("sluice.terminal")
            ? Optional.of(new Timer("progress", true))
            : Optional.empty();
    timer.ifPresent(ticks ->
        ticks.schedule(
            new TimerTask() {
              @Override
              public void run() {
                show(text.get());
              }
            },
            MILLIS_BETWEEN,
            MILLIS_BETWEEN));
  }

  static String of(long bytesRead, long bytes) {
    return "%,d of %,d MB".formatted(Math.min(bytesRead, bytes) >> 20, bytes >> 20);
  }

  @Override
  public synchronized void close() {
    timer.ifPresent(ticks -> {
      ticks.cancel();
      show("");
    });
    closed = true;
  }

  private synchronized void show(String text) {
    if (!closed) {
      err.print(ERASE + text);
      err.flush();
    }
  }
}
