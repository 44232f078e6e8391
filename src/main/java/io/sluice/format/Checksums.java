package io.sluice.format;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;

/** The checksums that senders state: MD5, SHA-1 and SHA-256, told apart by their length. */
public final class Checksums {
  private Checksums() {}

  public static MessageDigest sha256() {
    return digest("SHA-256");
  }

  /** The digest whose result is as long as this checksum in hex. */
  public static MessageDigest like(String checksum) {
    return all().stream()
        .filter(digest -> 2 * digest.getDigestLength() == checksum.length())
        .findFirst()
        .orElseGet(Checksums::sha256);
  }

  public static List<MessageDigest> all() {
    return List.of(digest("MD5"), digest("SHA-1"), sha256());
  }

  /** Finishes the digest. */
  public static String hex(MessageDigest digest) {
    return HexFormat.of().formatHex(digest.digest());
  }

  private static MessageDigest digest(String algorithm) {
    try {
      return MessageDigest.getInstance(algorithm);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JDK has " + algorithm, e);
    }
  }
}
