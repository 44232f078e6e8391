package io.sluice.sandbox.copy;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.jspecify.annotations.Nullable;

/** The rows of one object, each as the text of its values in the order of the COPY's columns. */
public interface Rows extends Closeable {
  /** Fills in the next row's values, or says that there is none. */
  boolean next(@Nullable String[] values) throws IOException;

  /** The line on which the latest row starts. */
  long line();

  /** The latest row, much as it was written. */
  String rawLine();

  static Rows open(Path file, CopyCommand command, List<TargetColumn> columns) throws IOException {
    if (command.has("PARQUET")) {
      return new ParquetRows(file, columns);
    }
    InputStream in = new BufferedInputStream(Files.newInputStream(file), 1 << 16);
    try {
      InputStream plain = decompressed(in, command);
      return command.has("CSV")
          ? new CsvRows(plain, command)
          : new JsonRows(plain, command, columns);
    } catch (IOException e) {
      in.close();
      throw e;
    }
  }

  private static InputStream decompressed(InputStream in, CopyCommand command) throws IOException {
    if (command.has("ZSTD")) {
      return new ZstdInputStreamNoFinalizer(in);
    }
    if (command.has("GZIP")) {
      return new GZIPInputStream(in, 1 << 16);
    }
    return command.has("BZIP2") ? new BZip2CompressorInputStream(in, true) : in;
  }
}
