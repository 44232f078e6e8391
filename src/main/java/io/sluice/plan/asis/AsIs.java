package io.sluice.plan.asis;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.sluice.format.Block;
import io.sluice.format.FormatSettings;
import io.sluice.format.Formats;
import io.sluice.format.Refusal;
import io.sluice.format.container.Packing;
import io.sluice.format.container.Unpacker;
import io.sluice.format.parquet.Footer;
import io.sluice.format.parquet.Ranges;
import io.sluice.plan.asis.CopyLayout.Compression;
import io.sluice.plan.asis.Verdict.Loadable;
import io.sluice.schema.Table;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.OptionalLong;

/** Looks at the files of a delivery without reading their data through. */
public final class AsIs {
  static final String USE_CHECKS = "Load it without asIs, so that Sluice rewrites it.";

  /** One file, wherever it lies. */
  public record Candidate(String name, long bytes, Ranges ranges) {}

  private AsIs() {}

  /** A failure to read a file comes through as an exception; it is never a refusal. */
  public static Verdict inspect(List<Candidate> files, Table table, FormatSettings settings)
      throws IOException {
    try {
      Loadable all = inspect(files.getFirst(), table, settings);
      for (Candidate file : files.subList(1, files.size())) {
        Loadable next = inspect(file, table, settings);
        if (!next.layout().equals(all.layout())) {
          throw Refusal.of(
              file.name(),
              0,
              "mixed-layouts",
              "its format, compression or columns differ from those of "
                  + files.getFirst().name()
                  + ", so one COPY cannot load both",
              USE_CHECKS);
        }
        if (all.rows().isPresent()) {
          all =
              new Loadable(
                  all.layout(),
                  OptionalLong.of(all.rows().getAsLong() + next.rows().orElseThrow()));
        }
      }
      return all;
    } catch (Refusal refusal) {
      return new Verdict.Refused(refusal.fault(), refusal.looksUnfinished());
    }
  }

  private static Loadable inspect(Candidate file, Table table, FormatSettings settings)
      throws IOException {
    try (Unpacker unpacker = new Unpacker(file.name(), new Head(file))) {
      Unpacker.Entry entry = requireNonNull(unpacker.next());
      Compression compression = compressionOf(file.name(), entry.packings());
      TableFit fit = new TableFit(file.name(), table);
      if (!Formats.isParquet(file.name(), entry.head(), settings)) {
        return new Loadable(
            new TextHead(file.name(), compression, fit, settings).layoutOf(entry.content()),
            OptionalLong.empty());
      }
      if (compression != Compression.NONE) {
        throw unsuitable(file.name(), "COPY cannot read Parquet that is compressed as a whole");
      }
      Footer footer = Footer.read(file.name(), file.bytes(), file.ranges());
      return new Loadable(
          ParquetFit.layoutOf(footer.schema(), fit), OptionalLong.of(footer.rows()));
    }
  }

  private static Compression compressionOf(String file, List<Packing> packings) {
    if (packings.isEmpty()) {
      return Compression.NONE;
    }
    Packing packing = packings.getFirst();
    if (packings.size() > 1 || packing.isArchive() || packing == Packing.XZ) {
      throw unsuitable(
          file,
          "COPY cannot unpack "
              + packings.stream().map(Packing::toString).collect(joining(" around ")));
    }
    return Compression.valueOf(packing.name());
  }

  static Refusal unsuitable(String file, String reason) {
    return Refusal.of(file, 0, "not-as-is", reason, USE_CHECKS);
  }

  /** Fetches a file from its start, only as far as it is read, and in few requests. */
  private static final class Head extends InputStream {
    private static final int FIRST_FETCH = 16 * 1024;
    private static final int LATER_FETCH = Block.BYTES;

    private final Candidate file;
    private InputStream fetched = InputStream.nullInputStream();
    private long position;

    Head(Candidate file) {
      this.file = file;
    }

    @Override
    public int read() throws IOException {
      return ahead().read();
    }

    @Override
    public int read(byte[] into, int at, int length) throws IOException {
      return ahead().read(into, at, length);
    }

    private InputStream ahead() throws IOException {
      if (fetched.available() == 0 && position < file.bytes()) {
        int length =
            (int) Math.min(position == 0 ? FIRST_FETCH : LATER_FETCH, file.bytes() - position);
        fetched = new ByteArrayInputStream(file.ranges().read(position, length));
        position += length;
      }
      return fetched;
    }
  }
}
