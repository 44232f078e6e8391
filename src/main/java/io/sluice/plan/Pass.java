package io.sluice.plan;

import io.sluice.parts.Part;
import java.util.Iterator;

/** One reading of a batch. Its parts come as they close; closing it stops the work. */
public interface Pass extends Iterator<Part>, AutoCloseable {
  @Override
  void close();
}
