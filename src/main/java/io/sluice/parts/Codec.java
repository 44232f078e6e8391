package io.sluice.parts;

import com.github.luben.zstd.ZstdOutputStreamNoFinalizer;
import com.github.luben.zstd.util.Native;
import java.io.IOException;
import java.io.OutputStream;
import java.util.zip.GZIPOutputStream;

/** How parts are compressed. The name is COPY's keyword. */
public enum Codec {
  ZSTD(".zst"),
  GZIP(".gz");

  private static final int ZSTD_LEVEL = 1;

  /** An eighth slower than level 1, for parts that are a tenth smaller. */
  private static final int GZIP_LEVEL = 2;

  private final String extension;

  Codec(String extension) {
    this.extension = extension;
  }

  /** With its dot. */
  public String extension() {
    return extension;
  }

  /** Unpacks zstd's native library beside the caller, while the start leaves a core idle. */
  public static void loadAhead() {
    Thread loader = new Thread(Native::load, "sluice-zstd");
    loader.setDaemon(true);
    loader.start();
  }

  /** A stream that writes one frame, or one member, to {@code file}. */
  OutputStream compressing(OutputStream file) throws IOException {
    return this == ZSTD ? new ZstdOutputStreamNoFinalizer(file, ZSTD_LEVEL) : new FastGzip(file);
  }

  private static final class FastGzip extends GZIPOutputStream {
    FastGzip(OutputStream file) throws IOException {
      super(file, 64 * 1024);
      def.setLevel(GZIP_LEVEL);
    }
  }
}
