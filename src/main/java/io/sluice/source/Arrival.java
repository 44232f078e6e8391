package io.sluice.source;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one poll saw of a delivery to be.
 *
 * @param name of the file, or of a group's folder
 */
record Arrival(
    String name,
    Origin origin,
    List<Entry> files,
    @Nullable Entry marker,
    @Nullable Entry control) {
  static Comparator<Arrival> order(SourceSettings.Order order) {
    return switch (order) {
      case MODIFIED -> Comparator.comparing(Arrival::modified).thenComparing(Arrival::name);
      case NAME -> Comparator.comparing(Arrival::name);
    };
  }

  long bytes() {
    return files.stream().mapToLong(Entry::bytes).sum();
  }

  Instant modified() {
    Instant latest = Instant.MIN;
    for (Entry file : files) {
      latest = file.modified().isAfter(latest) ? file.modified() : latest;
    }
    return latest;
  }
}
