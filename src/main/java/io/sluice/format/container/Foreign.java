package io.sluice.format.container;

import io.sluice.format.Refusal;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Pattern;

/** Files that people send as data but that Sluice does not open, so that it can name them. */
public enum Foreign {
  WORKBOOK(
      "workbook",
      "is an Excel workbook or another office document",
      "Save each sheet as CSV UTF-8 and send those."),
  PGP("encrypted", "is encrypted with PGP", Foreign.DECRYPT),
  OTHER_CIPHER("encrypted", "is encrypted with age or OpenSSL", Foreign.DECRYPT),
  ENCRYPTED_ZIP("encrypted", "is an encrypted zip entry", "Pack it again without a password."),
  ENCRYPTED_PARQUET("encrypted", "is an encrypted Parquet file", Foreign.DECRYPT),
  SEVEN_ZIP("unsupported-format", "is a 7-Zip archive", Foreign.REPACK),
  RAR("unsupported-format", "is a RAR archive", Foreign.REPACK),
  LZ4("unsupported-format", "is compressed with LZ4", Foreign.REPACK),
  LZOP("unsupported-format", "is compressed with lzop", Foreign.REPACK),
  SNAPPY("unsupported-format", "is compressed with Snappy", Foreign.REPACK),
  AVRO("unsupported-format", "is an Avro file", Foreign.EXPORT),
  PDF("unsupported-format", "is a PDF document", Foreign.EXPORT);

  private static final String DECRYPT = "Decrypt it before it reaches the feed.";
  private static final String REPACK = "Pack it as gzip, zstd, bzip2, xz, zip or tar.";
  private static final String EXPORT = "Export the data as CSV, JSON or Parquet.";

  /** A session-key packet: its tag, its length, and a version that is no character of text. */
  private static final Pattern PGP_PACKET =
      Pattern.compile("(?s)(?:[\\x84\\x8c\\xc1\\xc3].|[\\x85\\xc1]..)[\\x03-\\x06]");

  private static final Pattern OFFICE_ENTRY =
      Pattern.compile(
          "\\[Content_Types]\\.xml|_rels/\\.rels|(?:xl|docProps)/.*\\.(?:xml|rels|bin)|mimetype|Index/.*\\.iwa");

  private final String cause;
  private final String reason;
  private final String fix;

  Foreign(String cause, String reason, String fix) {
    this.cause = cause;
    this.reason = reason;
    this.fix = fix;
  }

  public static Optional<Foreign> of(String head) {
    return Arrays.stream(values()).filter(kind -> kind.starts(head)).findFirst();
  }

  private boolean starts(String head) {
    return switch (this) {
      case WORKBOOK -> head.startsWith("\320\317\021\340\241\261\032\341");
      case PGP ->
          head.startsWith("-----BEGIN PGP MESSAGE")
              || (!head.isEmpty() && head.charAt(0) > 127 && PGP_PACKET.matcher(head).lookingAt());
      case OTHER_CIPHER ->
          head.startsWith("age-encryption.org/")
              || head.startsWith("-----BEGIN AGE ENCRYPTED")
              || head.startsWith("Salted__");
      case ENCRYPTED_ZIP -> false;
      // "PARENT_ID" starts with the same four letters; a length follows them in Parquet.
      case ENCRYPTED_PARQUET -> head.startsWith("PARE") && head.startsWith("\0\0", 6);
      case SEVEN_ZIP -> head.startsWith("7z\274\257'\034");
      case RAR -> head.startsWith("Rar!\032\007");
      case LZ4 -> head.startsWith("\004\"M\030");
      case LZOP -> head.startsWith("\211LZO\0");
      case SNAPPY -> head.startsWith("sNaPpY", 4);
      case AVRO -> head.startsWith("Obj\001");
      case PDF -> head.startsWith("%PDF-");
    };
  }

  /** Workbooks are zip files, told by the entries that they hold. */
  static boolean isOfficeEntry(String path) {
    return OFFICE_ENTRY.matcher(path).matches();
  }

  public Refusal refusal(String file) {
    return Refusal.of(file, 0, cause, "the file " + reason, fix);
  }
}
