package io.sluice.sandbox.copy;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import io.sluice.sandbox.sql.SqlError;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.compressors.snappy.SnappyCompressorInputStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/** Decompresses Parquet's pages. The library's own codecs need Hadoop. */
final class ParquetCodecs implements CompressionCodecFactory {
  private static final int SNAPPY_WINDOW = 1 << 16;

  @Override
  public BytesInputDecompressor getDecompressor(CompressionCodecName codec) {
    return new BytesInputDecompressor() {
      @Override
      public BytesInput decompress(BytesInput page, int size) throws IOException {
        try (InputStream in = open(codec, page.toInputStream())) {
          return BytesInput.from(in.readNBytes(size));
        }
      }

      @Override
      public void decompress(ByteBuffer page, int pageSize, ByteBuffer out, int size) {
        throw new UnsupportedOperationException("pages are read on the heap");
      }

      @Override
      public void release() {}
    };
  }

  @Override
  public BytesInputCompressor getCompressor(CompressionCodecName codec) {
    throw new UnsupportedOperationException("COPY only reads");
  }

  @Override
  public void release() {}

  private static InputStream open(CompressionCodecName codec, InputStream page) throws IOException {
    return switch (codec) {
      case UNCOMPRESSED -> page;
      case SNAPPY -> new SnappyCompressorInputStream(page, SNAPPY_WINDOW);
      case GZIP -> new GZIPInputStream(page);
      case ZSTD -> new ZstdInputStreamNoFinalizer(page);
      default -> throw SqlError.notImitated("The Parquet codec " + codec);
    };
  }
}
