package io.sluice.flow;

/**
 * Ends an attempt whose batch is no longer the right one. It is no failure: the next is at once.
 */
final class BatchAgain extends RuntimeException {
  private static final long serialVersionUID = 1L;

  BatchAgain(String why) {
    super(why, null, false, false);
  }
}
