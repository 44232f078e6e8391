package io.sluice.staging;

import io.sluice.parts.Codec;
import io.sluice.parts.Part;

/** The names of an attempt's objects, which sort in the order in which they are written. */
public final class PartNames {
  private PartNames() {}

  public static String part(Part part, Codec codec) {
    return "part-" + padded(part.number()) + ".csv" + codec.extension();
  }

  /** {@code number} counts from 1. */
  public static String manifest(int number, int manifests) {
    return manifests == 1 ? "manifest.json" : "manifest-" + padded(number) + ".json";
  }

  private static String padded(int number) {
    String digits = Integer.toString(number);
    return "0".repeat(Math.max(0, 5 - digits.length())) + digits;
  }
}
