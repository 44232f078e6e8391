package io.sluice.monitor;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.camel.util.concurrent.CamelThreadFactory;

/** Threads for work that may hang on a network, and so must never keep the JVM from ending. */
final class Threads {
  private Threads() {}

  static ExecutorService named(String name) {
    return Executors.newCachedThreadPool(new CamelThreadFactory("#name#-#counter#", name, true));
  }
}
