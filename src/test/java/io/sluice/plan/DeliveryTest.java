package io.sluice.plan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.sluice.model.Control;
import io.sluice.model.Fault;
import io.sluice.model.SourceFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Rejected rows, totals and groups. */
class DeliveryTest {
  private static final String ROWS = "a,b\n1,2\n3,4\n";

  @TempDir Path scratch;

  private Trial trial() {
    return new Trial(scratch).table("a int", "b int");
  }

  private static SourceFile file(String name, String text) {
    return Trial.source(name, text.getBytes(UTF_8));
  }

  private static String digest(String algorithm, String text) throws NoSuchAlgorithmException {
    return HexFormat.of()
        .formatHex(MessageDigest.getInstance(algorithm).digest(text.getBytes(UTF_8)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE"})
  void rejectedRowsAreKeptByteForByteUnderTheirHeader(String encoding) throws IOException {
    Charset charset = Charset.forName(encoding);
    String top = "\uFEFFTitle\r\n\r\nA;B\r\n";
    var result =
        trial()
            .set("rejects.maxRows=2")
            .file(
                "x.csv",
                (top + "1;2\r\n \"é\";3\r\n" + "4;5\r\n".repeat(70_000) + "6;7;8\r\n")
                    .getBytes(charset))
            .run();
    assertThat(result.first())
        .extracting(Checked::refused, Checked::rowsRead, Checked::rowsRejected)
        .containsExactly(false, 70_003L, 2L);
    Path rejected = result.first().rejectedRows().get("x.csv");
    assertThat(rejected).hasBinaryContent((top + " \"é\";3\r\n6;7;8\r\n").getBytes(charset));
    assertThat(Files.getPosixFilePermissions(rejected))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    assertThat(scratch.toFile().list()).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource({
    "rejects.maxRows=1, true",
    "rejects.maxRows=2, false",
    "rejects.maxPercent=49.9, true",
    "rejects.maxPercent=50, false"
  })
  void tooManyBadRowsRefuseTheFile(String limit, boolean refused) {
    var result = trial().set(limit).files(ROWS + "x,1\ny,2\n").run();
    assertThat(result.first().refused()).isEqualTo(refused);
    assertThat(scratch.toFile().list()).hasSize(refused ? 0 : 1);
  }

  @Test
  void groupLoadsWholeOrNotAtAll() {
    var result =
        trial()
            .delivery(new Control.None(), file("1.csv", ROWS), file("2.csv", "a,b\nx,1\n"))
            .files("a,b\n5,6")
            .run();
    assertThat(result.refusals()).containsExactly(true, false);
    assertThat(result.fault().file()).isEqualTo("2.csv");
    assertThat(result.rows()).containsExactly("5|6");
  }

  @Test
  void fingerprintIsTheSameWithOrWithoutLoading() throws Exception {
    var result =
        trial()
            .files(ROWS)
            .delivery(new Control.None(), file("1.csv", ROWS), file("2.csv", "a\n1\n"))
            .run();
    assertThat(result.prepared().deliveries())
        .allSatisfy(
            checked -> assertThat(checked.sha256()).contains(Fingerprint.of(checked.delivery())))
        .extracting(checked -> checked.sha256().orElseThrow())
        .containsExactly(
            digest("SHA-256", ROWS),
            digest("SHA-256", digest("SHA-256", ROWS) + digest("SHA-256", "a\n1\n")));
  }

  @Test
  void controlTotalsMustMatch() throws Exception {
    var result =
        trial()
            .delivery(
                new Control.Totals("c", OptionalLong.of(2), Optional.of(digest("MD5", ROWS))),
                file("ok.csv", ROWS))
            .delivery(
                new Control.Totals("c", OptionalLong.of(3), Optional.empty()),
                file("short.csv", ROWS))
            .delivery(
                new Control.Totals(
                    "c", OptionalLong.empty(), Optional.of(digest("SHA-1", "other"))),
                file("other.csv", ROWS))
            .delivery(
                new Control.Broken(Fault.ofFile("alone.csv", "no-control", "", "")),
                file("alone.csv", ROWS))
            .run();
    assertThat(result.prepared().deliveries())
        .extracting(checked -> String.join("", checked.faults().countsByCause().keySet()))
        .containsExactly("", "row-count-mismatch", "checksum-mismatch", "no-control");
    assertThat(result.rows()).hasSize(2);
  }

  @Test
  void trailerMustBeThereAndAgree() throws Exception {
    String sum = digest("SHA-256", ROWS);
    var result =
        trial()
            .set("trailer=END,(?<rows>\\d+),(?<checksum>\\w+)")
            .files(ROWS + "END,002," + sum + "\n\n", ROWS + "END,3," + sum, ROWS + "END,2,00", ROWS)
            .run();
    assertThat(result.prepared().deliveries())
        .extracting(checked -> String.join("", checked.faults().countsByCause().keySet()))
        .containsExactly("", "row-count-mismatch", "checksum-mismatch", "no-trailer");
    assertThat(result.prepared().deliveries().get(3).looksUnfinished()).isTrue();
    assertThat(result.rows()).containsExactly("1|2", "3|4");
  }

  @Test
  void sourceThatFailsIsNoRefusalAndLeavesNothingBehind() {
    InputStream failing =
        new InputStream() {
          @Override
          public int read() throws IOException {
            throw new IOException("connection reset");
          }

          @Override
          public int read(byte[] into, int at, int length) throws IOException {
            return read();
          }
        };
    byte[] start = (ROWS + "1,2\n".repeat(300_000)).getBytes(UTF_8);
    var content =
        new SourceFile.Remote(
            "x", () -> new SequenceInputStream(new ByteArrayInputStream(start), failing));
    Preparation preparation =
        trial()
            .delivery(new Control.None(), new SourceFile("x.csv", 1 << 21, Instant.EPOCH, content))
            .preparation(1);
    try (Pass pass = preparation.nextPass()) {
      assertThatThrownBy(pass::hasNext)
          .isInstanceOf(UncheckedIOException.class)
          .hasMessageContaining("connection reset");
      assertThat(pass.hasNext()).isFalse();
    }
    assertThat(preparation.result()).isEmpty();
    assertThat(scratch).isEmptyDirectory();
  }

  @Test
  void writingWaitsForTheTakerAndHoldsUpNoOtherLoad() {
    Random random = new Random(1);
    String text =
        "a,b\n"
            + Stream.generate(() -> random.nextInt() + "," + random.nextInt() + "\n")
                .limit(40_000)
                .collect(joining());
    SourceFile[] files = new SourceFile[400];
    Arrays.fill(files, file("x.csv", text));
    Preparation huge = trial().delivery(new Control.None(), files).preparation(64);
    try (Pass pass = huge.nextPass()) {
      // The first eight parts hold 50 files. Taking one would let eight more fill.
      await().until(() -> huge.bytesRead() > 40L * text.length());
      assertThat(trial().files(ROWS).run().rows()).hasSize(2);
      AtomicLong seen = new AtomicLong();
      await()
          .pollInterval(Duration.ofMillis(300))
          .until(() -> seen.getAndSet(huge.bytesRead()) == huge.bytesRead());
      assertThat(huge.bytesRead()).isLessThan(100L * text.length());
      assertThat(huge.plannedParts()).isEqualTo(64);
      assertThat(pass.hasNext()).isTrue();
    }
    assertThat(scratch).isEmptyDirectory();
  }
}
