package io.sluice.faults;

import java.util.concurrent.Callable;

/** Lets lambdas do I/O and wait. */
final class Unchecked {
  interface Step {
    void run() throws Exception;
  }

  private Unchecked() {}

  static <T> T get(Callable<T> step) {
    try {
      return step.call();
    } catch (RuntimeException e) {
      throw e;
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }

  static void run(Step step) {
    get(() -> {
      step.run();
      return true;
    });
  }
}
