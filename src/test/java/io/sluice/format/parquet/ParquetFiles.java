package io.sluice.format.parquet;

import com.github.luben.zstd.Zstd;
import io.airlift.compress.Compressor;
import io.airlift.compress.lz4.Lz4Compressor;
import io.airlift.compress.snappy.SnappyCompressor;
import io.sluice.format.container.Packed;
import io.sluice.format.container.Packing;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.slf4j.LoggerFactory;

/** Writes small Parquet files with the library's own writer. */
public final class ParquetFiles {
  static {
    // At debug level the library logs every value.
    ((ch.qos.logback.classic.Logger) LoggerFactory.getLogger("org.apache.parquet"))
        .setLevel(ch.qos.logback.classic.Level.WARN);
  }

  private ParquetFiles() {}

  @SafeVarargs
  public static byte[] of(String fields, Consumer<Group>... rows) throws IOException {
    return of(fields, writer -> writer, List.of(rows));
  }

  static byte[] of(
      String fields,
      UnaryOperator<ExampleParquetWriter.Builder> options,
      List<Consumer<Group>> rows)
      throws IOException {
    MessageType schema = MessageTypeParser.parseMessageType("message m {" + fields + "}");
    Path folder = Files.createTempDirectory("parquet");
    Path file = folder.resolve("f");
    try (ParquetWriter<Group> writer =
        options
            .apply(
                ExampleParquetWriter.builder(new LocalOutputFile(file))
                    .withType(schema)
                    .withConf(new PlainParquetConfiguration())
                    .withCodecFactory(new Codecs()))
            .build()) {
      for (Consumer<Group> values : rows) {
        Group row = new SimpleGroup(schema);
        values.accept(row);
        writer.write(row);
      }
    }
    byte[] bytes = Files.readAllBytes(file);
    Files.delete(file);
    Files.delete(folder);
    return bytes;
  }

  private static byte[] compress(CompressionCodecName codec, byte[] page) throws IOException {
    return switch (codec) {
      case GZIP -> Packed.as(Packing.GZIP, page);
      case ZSTD -> Zstd.compress(page);
      case SNAPPY -> compress(new SnappyCompressor(), page);
      case LZ4_RAW -> compress(new Lz4Compressor(), page);
      case LZ4 -> {
        byte[] block = compress(new Lz4Compressor(), page);
        yield ByteBuffer.allocate(8 + block.length)
            .putInt(page.length)
            .putInt(block.length)
            .put(block)
            .array();
      }
      default -> page;
    };
  }

  private static byte[] compress(Compressor compressor, byte[] page) {
    byte[] packed = new byte[compressor.maxCompressedLength(page.length)];
    return Arrays.copyOf(
        packed, compressor.compress(page, 0, page.length, packed, 0, packed.length));
  }

  private static final class Codecs implements CompressionCodecFactory {
    @Override
    public BytesInputCompressor getCompressor(CompressionCodecName codec) {
      return new BytesInputCompressor() {
        @Override
        public BytesInput compress(BytesInput page) throws IOException {
          return BytesInput.from(ParquetFiles.compress(codec, page.toInputStream().readAllBytes()));
        }

        @Override
        public CompressionCodecName getCodecName() {
          return codec;
        }

        @Override
        public void release() {}
      };
    }

    @Override
    public BytesInputDecompressor getDecompressor(CompressionCodecName codec) {
      throw new UnsupportedOperationException();
    }

    @Override
    public void release() {}
  }
}
