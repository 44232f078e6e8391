package io.sluice.plan;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.sluice.format.Checksums;
import io.sluice.model.Delivery;
import io.sluice.model.SourceFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.List;

/** Tells a resend from a new file by its content. */
public final class Fingerprint {
  private Fingerprint() {}

  /** The SHA-256 of a file's bytes as delivered; of several, that of their digests in hex. */
  public static String of(Delivery delivery) {
    List<String> digests = new ArrayList<>();
    for (SourceFile file : delivery.files()) {
      MessageDigest digest = Checksums.sha256();
      try (InputStream bytes = new DigestInputStream(file.open(), digest)) {
        bytes.transferTo(OutputStream.nullOutputStream());
      } catch (IOException e) {
        throw new UncheckedIOException(file.name() + ": " + e.getMessage(), e);
      }
      digests.add(Checksums.hex(digest));
    }
    return combined(digests);
  }

  static String combined(List<String> digests) {
    if (digests.size() == 1) {
      return digests.getFirst();
    }
    MessageDigest all = Checksums.sha256();
    all.update(String.join("", digests).getBytes(US_ASCII));
    return Checksums.hex(all);
  }
}
