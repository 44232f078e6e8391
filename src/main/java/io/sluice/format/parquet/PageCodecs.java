package io.sluice.format.parquet;

import com.github.luben.zstd.Zstd;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.GZIPInputStream;
import org.apache.parquet.format.CompressionCodec;

/** Decompresses pages. The Parquet library's own codecs go through Hadoop. */
final class PageCodecs {
  private static final int HADOOP_FRAME_HEADER = 2 * Integer.BYTES;

  private PageCodecs() {}

  static boolean reads(CompressionCodec codec) {
    return codec != CompressionCodec.BROTLI && codec != CompressionCodec.LZO;
  }

  /** The {@code size} bytes that {@code packed} holds from {@code from} to its end. */
  static byte[] decompress(CompressionCodec codec, byte[] packed, int from, int size)
      throws IOException {
    int length = packed.length - from;
    if (codec == CompressionCodec.UNCOMPRESSED || size == 0) {
      return from == 0 ? packed : Arrays.copyOfRange(packed, from, packed.length);
    }
    byte[] page = new byte[size];
    long written =
        switch (codec) {
          case SNAPPY -> new SnappyDecompressor().decompress(packed, from, length, page, 0, size);
          case ZSTD -> Zstd.decompressByteArray(page, 0, size, packed, from, length);
          case LZ4_RAW -> new Lz4Decompressor().decompress(packed, from, length, page, 0, size);
          case LZ4 -> oldLz4(packed, from, page);
          case GZIP -> gunzip(new ByteArrayInputStream(packed, from, length), page);
          default -> throw new IllegalStateException(codec + " has no decompressor");
        };
    if (written != size) {
      throw new IOException("a page is not of its stated size");
    }
    return page;
  }

  private static int gunzip(InputStream packed, byte[] page) throws IOException {
    try (InputStream in = new GZIPInputStream(packed, 8192)) {
      int read = in.readNBytes(page, 0, page.length);
      // The checksum is compared at the end of the stream.
      return in.read() < 0 ? read : -1;
    }
  }

  /** Under this name Hadoop writes frames, each after its two sizes, and others one bare block. */
  private static int oldLz4(byte[] bytes, int from, byte[] page) {
    Lz4Decompressor lz4 = new Lz4Decompressor();
    ByteBuffer packed = ByteBuffer.wrap(bytes).position(from);
    int written = 0;
    while (startsFrame(packed, page.length - written)) {
      int size = packed.getInt();
      int length = packed.getInt();
      written += lz4.decompress(bytes, packed.position(), length, page, written, size);
      packed.position(packed.position() + length);
    }
    return written > 0
        ? written
        : lz4.decompress(bytes, packed.position(), packed.remaining(), page, 0, page.length);
  }

  private static boolean startsFrame(ByteBuffer packed, int room) {
    return packed.remaining() > HADOOP_FRAME_HEADER
        && Integer.compareUnsigned(packed.getInt(packed.position()), room) <= 0
        && Integer.compareUnsigned(
                packed.getInt(packed.position() + Integer.BYTES),
                packed.remaining() - HADOOP_FRAME_HEADER)
            <= 0;
  }
}
