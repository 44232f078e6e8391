package io.sluice.format.container;

import io.sluice.format.Refusal;
import java.io.IOException;
import org.apache.commons.compress.MemoryLimitException;
import org.apache.commons.compress.archivers.zip.UnsupportedZipFeatureException;

/** Calls into the library that unpacks one layer, and decides whose fault a failure is. */
record Decoding(String file, Packing packing, Layer packed) {
  /** Room for a zip's directory, or for an entry stored with its size after it. */
  private static final int ZIP_SILENCE_BYTES = 32 << 20;

  private static final int SILENCE_BYTES = 4 << 20;

  interface Step<T> {
    T run() throws IOException;
  }

  <T> T run(long bytesWanted, Step<T> step) throws IOException {
    packed.allow(bytesWanted + (packing == Packing.ZIP ? ZIP_SILENCE_BYTES : SILENCE_BYTES));
    T result;
    try {
      result = step.run();
    } catch (Refusal e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      packed.rethrowFailure();
      throw refusal(e);
    }
    packed.rethrowFailure();
    return result;
  }

  private Refusal refusal(Exception failure) {
    if (failure instanceof MemoryLimitException) {
      return Refusal.of(
          file,
          0,
          "archive-limit",
          "the " + packing + " data needs a dictionary of over 64 MB",
          "Compress it with a standard level, such as xz -9.");
    }
    if (failure instanceof Layer.TooMuchAtOnce) {
      return Refusal.of(
          file,
          0,
          "archive-limit",
          "a "
              + packing
              + " header, or a stored entry of unstated size, is too large to hold in memory",
          "Pack it again; in a zip, compress the entries with deflate.");
    }
    if (failure instanceof UnsupportedZipFeatureException) {
      return Refusal.of(
          file,
          0,
          "unsupported-format",
          "the zip cannot be read as a stream: " + failure.getMessage(),
          "Pack it again with deflate, the usual method.");
    }
    if (packed.exhausted()) {
      return Refusal.of(
              file,
              0,
              "cut-off",
              "the " + packing + " data stops before its end",
              "Send the whole file again.")
          .unfinished();
    }
    return Refusal.of(
        file,
        0,
        "damaged",
        "the " + packing + " data cannot be unpacked: " + failure.getMessage(),
        "Pack the file again, and transfer it in binary mode.");
  }
}
