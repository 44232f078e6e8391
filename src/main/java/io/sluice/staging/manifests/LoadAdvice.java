package io.sluice.staging.manifests;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Warns of objects that COPY loads slowly, from their names and sizes alone. */
public final class LoadAdvice {
  private static final long MB = 1 << 20;
  private static final long GIANT_BYTES = 1024 * MB;
  private static final int MANY = 100;
  private static final int SKEW = 4;

  /** Below this an object loads too quickly to keep other slices waiting. */
  private static final long SLOW_BYTES = 128 * MB;

  private static final Pattern UNSPLITTABLE =
      Pattern.compile("(?i)\\.(gz|gzip|zst|zstd|bz2|lzo|json|jsonl|ndjson)$");

  private LoadAdvice() {}

  /** One sentence or two for each problem; none if the batches will load well. */
  public static List<String> on(List<List<StagedObject>> batches) {
    List<StagedObject> objects = batches.stream().flatMap(List::stream).toList();
    return Stream.of(largeObject(objects), tinyObjects(objects), unevenBatches(batches))
        .flatMap(Optional::stream)
        .toList();
  }

  private static Optional<String> largeObject(List<StagedObject> objects) {
    return objects.stream()
        .filter(object ->
            object.bytes() > SLOW_BYTES && UNSPLITTABLE.matcher(object.url().key()).find())
        .max(Comparator.comparingLong(StagedObject::bytes))
        .flatMap(largest -> {
          String subject = largest.url() + " is " + size(largest.bytes());
          String effect =
              " COPY cannot split a compressed or JSON file, so one slice loads it while the others wait. Load it without asIs to have it split.";
          if (largest.bytes() > GIANT_BYTES || objects.size() == 1) {
            return Optional.of(subject + "." + effect);
          }
          long median =
              objects.stream()
                  .mapToLong(StagedObject::bytes)
                  .sorted()
                  .toArray()[(objects.size() - 1) / 2];
          return largest.bytes() > SKEW * median
              ? Optional.of(subject + ", but the typical object is " + size(median) + "." + effect)
              : Optional.empty();
        });
  }

  private static Optional<String> tinyObjects(List<StagedObject> objects) {
    long tiny = objects.stream().filter(object -> object.bytes() < MB).count();
    return tiny >= MANY && 2 * tiny > objects.size()
        ? Optional.of(
            tiny
                + " of "
                + objects.size()
                + " objects are under 1 MB, so COPY spends its time opening them. Load them without asIs to have them merged.")
        : Optional.empty();
  }

  private static Optional<String> unevenBatches(List<List<StagedObject>> batches) {
    LongSummaryStatistics bytes =
        batches.stream().mapToLong(StagedObject::totalBytes).summaryStatistics();
    return batches.size() > 1 && bytes.getMax() > 1.1 * bytes.getMin()
        ? Optional.of(
            "The batches run from "
                + size(bytes.getMin())
                + " to "
                + size(bytes.getMax())
                + ", because the objects are too few or too uneven. Ask for fewer batches, or split the largest objects.")
        : Optional.empty();
  }

  private static String size(long bytes) {
    List<String> units = List.of("B", "KB", "MB", "GB", "TB", "PB", "EB");
    int unit = (63 - Long.numberOfLeadingZeros(bytes | 1)) / 10;
    return String.format(
        Locale.ROOT,
        unit == 0 ? "%.0f %s" : "%.1f %s",
        bytes / Math.pow(1024, unit),
        units.get(unit));
  }
}
