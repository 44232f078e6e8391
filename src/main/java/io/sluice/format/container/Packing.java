package io.sluice.format.container;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.compress.compressors.xz.XZCompressorInputStream;

/** A way in which files are compressed or bundled. It is told by content, never by name. */
public enum Packing {
  GZIP,
  ZSTD,
  BZIP2,
  XZ,
  ZIP,
  TAR;

  /** How much of a file {@link #of} needs: one tar header. */
  public static final int HEAD_BYTES = 512;

  /** What {@code xz -9} needs. */
  private static final int XZ_MEMORY_KB = 66 * 1024;

  public static Optional<Packing> of(String head) {
    return Arrays.stream(values()).filter(packing -> packing.starts(head)).findFirst();
  }

  private boolean starts(String text) {
    return switch (this) {
      case GZIP -> text.startsWith("\037\213");
      // pzstd starts with a skippable frame.
      case ZSTD -> text.startsWith("(\265/\375") || text.startsWith("*M\030", 1);
      // "BZh" alone could start a header line, so the first block's mark is needed too.
      case BZIP2 ->
          text.startsWith("BZh")
              && (text.startsWith("1AY&SY", 4) || text.startsWith("\027rE8P", 4));
      case XZ -> text.startsWith("\3757zXZ\0");
      case ZIP ->
          text.startsWith("PK\003\004")
              || text.startsWith("PK\005\006")
              || text.startsWith("PK\007\010");
      case TAR -> (text.startsWith("ustar\0", 257) || text.startsWith("ustar  \0", 257));
    };
  }

  public boolean isArchive() {
    return this == ZIP || this == TAR;
  }

  /** Reads every member or frame, not only the first. */
  public InputStream decompress(InputStream packed) throws IOException {
    return switch (this) {
      case GZIP -> gunzip(new BufferedInputStream(packed));
      case ZSTD -> new ZstdInputStreamNoFinalizer(packed);
      case BZIP2 -> new BZip2CompressorInputStream(packed, true);
      case XZ ->
          XZCompressorInputStream.builder()
              .setInputStream(packed)
              .setDecompressConcatenated(true)
              .setMemoryLimitKiB(XZ_MEMORY_KB)
              .get();
      case ZIP, TAR -> throw new IllegalStateException(this + " holds entries, not one stream");
    };
  }

  /** The tar of macOS pads what it writes to a pipe with zeros, and gzip accepts that. */
  private static InputStream gunzip(BufferedInputStream packed) throws IOException {
    return GzipCompressorInputStream.builder()
        .setInputStream(packed)
        .setDecompressConcatenated(true)
        .setOnMemberEnd(member -> {
          packed.mark(1);
          if (packed.read() == 0) {
            Archive.expectOnlyPadding(packed);
          } else {
            packed.reset();
          }
        })
        .get();
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
