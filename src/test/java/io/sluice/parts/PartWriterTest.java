package io.sluice.parts;

import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.Zstd;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PartWriterTest {
  private static final int MB = 1 << 20;
  private static final int RUN = 32 * 1024;

  @TempDir Path scratch;

  /** Writes bytes that do not compress, from four threads, as the rows of ten times their size. */
  private List<Part> write(Codec codec, int slices, int kilobytes, long target) throws Exception {
    int runs = kilobytes * 1024 / RUN;
    byte[] noise = new byte[8 * MB];
    new Random(1).nextBytes(noise);
    PartWriter writer =
        new PartWriter(codec, scratch, new PartPlan(slices, 10L * runs * RUN, target));
    List<Callable<Void>> jobs = new ArrayList<>();
    for (int run = 0; run < runs; run++) {
      int at = run * RUN % noise.length;
      jobs.add(() -> {
        writer.write(
            Arrays.copyOfRange(noise, at, at + RUN),
            RUN,
            new Part.Span("d", "f", 1, 1, 1),
            10L * RUN);
        return null;
      });
    }
    ExecutorService pool = Executors.newFixedThreadPool(4);
    for (Future<Void> job : pool.invokeAll(jobs)) {
      job.get();
    }
    pool.shutdown();
    writer.finish();
    List<Part> parts = new ArrayList<>();
    for (Part part = writer.take(); part != null; part = writer.take()) {
      parts.add(part);
    }
    assertThat(parts.stream().mapToLong(Part::rows).sum()).isEqualTo(runs);
    return parts;
  }

  @ParameterizedTest
  @CsvSource({"8, 98304, 128, 8", "12, 98304, 128, 12", "4, 102400, 10, 12", "32, 102400, 128, 32"})
  void partsAreEvenAndAMultipleOfTheSlices(
      int slices, int kilobytes, long targetMegabytes, int count) throws Exception {
    List<Part> parts = write(Codec.ZSTD, slices, kilobytes, targetMegabytes * MB);
    LongSummaryStatistics sizes = parts.stream().mapToLong(Part::bytes).summaryStatistics();
    assertThat(parts).extracting(Part::number).hasSize(count).doesNotHaveDuplicates();
    assertThat((double) sizes.getMax() / sizes.getMin()).isLessThan(count == 8 ? 1.03 : 1.15);
  }

  @ParameterizedTest
  @ValueSource(ints = {1536, 2560, 5120, 9600, 20480})
  void smallLoadGetsFewerPartsOfAtLeastAMegabyte(int kilobytes) throws Exception {
    assertThat(write(Codec.ZSTD, 128, kilobytes, 128L * MB))
        .hasSizeGreaterThanOrEqualTo(kilobytes / 1700)
        .allMatch(part -> part.bytes() >= MB);
  }

  @Test
  void partIsOneFrame() throws Exception {
    byte[] part = Files.readAllBytes(write(Codec.ZSTD, 1, 1024, 128L * MB).getFirst().file());
    assertThat(Zstd.findFrameCompressedSize(part)).isEqualTo(part.length);
  }

  @Test
  void gzipIsReadable() throws Exception {
    try (InputStream plain =
        new GZIPInputStream(
            Files.newInputStream(write(Codec.GZIP, 1, 128, 128L * MB).getFirst().file()))) {
      assertThat(plain.readAllBytes()).hasSize(128 * 1024);
    }
  }
}
