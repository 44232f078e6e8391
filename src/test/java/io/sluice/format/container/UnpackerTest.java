package io.sluice.format.container;

import static io.sluice.format.container.Packing.BZIP2;
import static io.sluice.format.container.Packing.GZIP;
import static io.sluice.format.container.Packing.TAR;
import static io.sluice.format.container.Packing.XZ;
import static io.sluice.format.container.Packing.ZIP;
import static io.sluice.format.container.Packing.ZSTD;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.sluice.format.Refusal;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Random;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class UnpackerTest {
  private static final String TEXT = "id,name\n1,ann\n2,bo\n";
  private static final byte[] DATA = TEXT.getBytes(UTF_8);
  private static final byte[] NOTHING = {};

  @ParameterizedTest
  @EnumSource
  void everyPackingGivesBackItsDataAndReadsTheSourceToItsEnd(Packing packing) throws IOException {
    byte[] large = noise(300_000);
    InputStream source = new ByteArrayInputStream(Packed.as(packing, large));
    assertThat(unpack(source).values()).containsExactly(new String(large, ISO_8859_1));
    assertThat(source.read()).isEqualTo(-1);
  }

  @ParameterizedTest
  @EnumSource(names = {"GZIP", "ZSTD", "BZIP2", "XZ"})
  void everyMemberOfAJoinedFileIsRead(Packing packing) throws IOException {
    byte[] member = Packed.as(packing, DATA);
    assertThat(unpack(Packed.concat(member, Packed.as(packing, NOTHING), member)))
        .isEqualTo(Map.of("f", TEXT + TEXT));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "a",
        "BZh9,b\n1,2\n",
        "PK,name\n1,a\n",
        "PARENT_ID,b\n1,2\n",
        "\303\251,b\n",
        "Object,b\n"
      })
  void textThatStartsLikeSomethingElseStaysText(String text) throws IOException {
    assertThat(unpack(text.getBytes(ISO_8859_1))).isEqualTo(Map.of("f", text));
  }

  @ParameterizedTest
  @EnumSource(names = {"ZIP", "TAR"})
  void anArchiveGivesItsDataFilesAndNotItsLitter(Packing packing) throws IOException {
    byte[] archive =
        Packed.archive(
            packing,
            Map.of(
                "2024/", NOTHING,
                "2024/a.csv", DATA,
                "2024/._a.csv", noise(9),
                "2024/.DS_Store", noise(9),
                "2024/Thumbs.db", noise(9),
                "__MACOSX/2024/x", noise(9),
                "b.csv.gz", Packed.as(GZIP, DATA),
                "c.zip", Packed.as(ZIP, DATA)));
    assertThat(unpack(Packed.as(ZSTD, archive)))
        .isEqualTo(Map.of("f/2024/a.csv", TEXT, "f/b.csv.gz", TEXT, "f/c.zip/data.csv", TEXT));
  }

  @ParameterizedTest
  @EnumSource(names = {"ZIP", "TAR"})
  void anEntryNameCannotLeaveItsArchive(Packing packing) throws IOException {
    byte[] archive =
        Packed.archive(
            packing, Map.of("../../a\n.csv", DATA, "/etc/b.csv", DATA, "..\\c.csv", DATA));
    assertThat(unpack(archive)).containsOnlyKeys("f/a?.csv", "f/etc/b.csv", "f/c.csv");
  }

  @ParameterizedTest
  @EnumSource
  void aFileCutAnywhereLooksUnfinished(Packing packing) throws IOException {
    byte[] whole =
        packing.isArchive()
            ? Packed.archive(packing, Map.of("a", DATA, "b", DATA))
            : Packed.as(packing, DATA);
    // A tar is told by its first header, and is whole once its first end record is there.
    int first = packing == TAR ? 265 : 10;
    int last = packing == TAR ? 5 * 512 : whole.length;
    for (int length = first; length < last; length++) {
      assertThat(refusalOf(Arrays.copyOf(whole, length)))
          .as("%d of %d bytes", length, whole.length)
          .matches(Refusal::looksUnfinished);
    }
  }

  @ParameterizedTest
  @EnumSource
  void aSourceThatFailsAnywhereIsNeverTheFilesFault(Packing packing) throws IOException {
    byte[] whole = Packed.as(packing, Packed.as(GZIP, noise(1500)));
    IOException drop = new EOFException("connection lost");
    InputStream dropped =
        new InputStream() {
          @Override
          public int read() throws IOException {
            throw drop;
          }

          @Override
          public int read(byte[] into, int offset, int length) throws IOException {
            throw drop;
          }
        };
    for (int length = whole.length; length >= 0; length -= 7) {
      InputStream source =
          new SequenceInputStream(new ByteArrayInputStream(whole, 0, length), dropped);
      assertThatThrownBy(() -> unpack(source)).as("after %d bytes", length).isSameAs(drop);
    }
  }

  @ParameterizedTest
  @EnumSource(names = "TAR", mode = EnumSource.Mode.EXCLUDE)
  void aChangedByteIsNoticed(Packing packing) throws IOException {
    byte[] packed = Packed.as(packing, noise(100_000));
    packed[packed.length / 2] ^= 1;
    assertThat(refusalOf(packed).fault().cause()).isEqualTo("damaged");
  }

  @ParameterizedTest
  @EnumSource(names = {"GZIP", "ZIP", "TAR"})
  void zerosMayFollowTheEndButNoData(Packing packing) throws IOException {
    byte[] padded = Packed.concat(Packed.as(packing, DATA), new byte[10_240]);
    assertThat(unpack(padded).values()).containsExactly(TEXT);
    assertThat(refusalOf(Packed.concat(padded, DATA)).fault().cause()).isEqualTo("damaged");
  }

  @Test
  void aZipMethodThatIsNotReadIsNamed() throws IOException {
    byte[] zip = Packed.as(ZIP, DATA);
    zip[8] = 14;
    assertThat(refusalOf(zip).fault().cause()).isEqualTo("unsupported-format");
  }

  @Test
  void joinedZipsAreRefusedRatherThanHalfRead() throws IOException {
    byte[] second = Packed.archive(ZIP, Map.of("a", DATA));
    assertThat(refusalOf(Packed.concat(Packed.as(ZIP, DATA), second)).fault().cause())
        .isEqualTo("damaged");
  }

  @Test
  void joinedTarsAreRefusedRatherThanHalfRead() throws IOException {
    byte[] tar = Packed.as(TAR, DATA);
    assertThat(refusalOf(Packed.concat(tar, tar)).fault().cause()).isEqualTo("damaged");
  }

  @Test
  void workbooksAndEncryptedFilesAreNamed() throws IOException {
    byte[] lockedZip = Packed.as(ZIP, DATA);
    lockedZip[6] |= 1;
    Map<String, byte[]> files =
        Map.of(
            "Excel workbook", Packed.archive(ZIP, Map.of("[Content_Types].xml", DATA)),
            "office document", HexFormat.of().parseHex("d0cf11e0a1b11ae100"),
            "encrypted zip", lockedZip,
            "PGP", HexFormat.of().parseHex("85018c03aabbccdd"),
            "with PGP", Packed.as(GZIP, "-----BEGIN PGP MESSAGE-----\n".getBytes(UTF_8)),
            "encrypted Parquet", "PARE1\0\0\0".getBytes(UTF_8));
    files.forEach((name, bytes) -> assertThat(refusalOf(bytes).fault().reason()).contains(name));
  }

  @Test
  void anArchiveOfNothingIsRefused() throws IOException {
    assertThat(refusalOf(Packed.archive(ZIP, Map.of())).fault().cause()).isEqualTo("empty-file");
    assertThat(refusalOf(Packed.archive(TAR, Map.of(".DS_Store", DATA))).fault().cause())
        .isEqualTo("empty-file");
  }

  @Test
  void aLinkIsRefusedRatherThanSkipped() throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (TarArchiveOutputStream tar = new TarArchiveOutputStream(packed)) {
      tar.putArchiveEntry(new TarArchiveEntry("a.csv", TarConstants.LF_LINK));
      tar.closeArchiveEntry();
    }
    assertThat(refusalOf(packed.toByteArray()).fault().cause()).isEqualTo("archive-link");
  }

  @Test
  void nestingHasALimit() throws IOException {
    byte[] deepest = Packed.as(ZIP, Packed.as(XZ, Packed.as(TAR, Packed.as(BZIP2, DATA))));
    assertThat(unpack(deepest)).containsValue(TEXT);
    assertThat(refusalOf(Packed.as(GZIP, deepest)).fault().cause()).isEqualTo("archive-limit");
  }

  @Test
  void expansionHasALimitEvenForEntriesThatNobodyReads() throws IOException {
    byte[] frame = Packed.as(ZSTD, new byte[1 << 20]);
    byte[] bomb = Packed.concat(Collections.nCopies(10_000, frame).toArray(byte[][]::new));
    try (Unpacker unpacker = new Unpacker("f", new ByteArrayInputStream(bomb))) {
      unpacker.next();
      assertThatThrownBy(unpacker::next).hasMessageContaining("500 times its size");
    }
  }

  @Test
  void entriesHaveALimit() throws IOException {
    byte[] one = Packed.archive(ZIP, Map.of("d/", NOTHING));
    byte[] entry = Arrays.copyOf(one, new String(one, ISO_8859_1).indexOf("PK\001\002"));
    byte[] many =
        Packed.concat(Collections.nCopies(Unpacker.MAX_ENTRIES + 1, entry).toArray(byte[][]::new));
    assertThat(refusalOf(many)).hasMessageContaining("more than 250000 entries");
  }

  @Test
  void aHeaderCannotFillTheHeap() throws IOException {
    TarArchiveEntry longName =
        new TarArchiveEntry("././@LongLink", TarConstants.LF_GNUTYPE_LONGNAME);
    longName.setSize(5 << 20);
    byte[] tar = new byte[6 << 20];
    longName.writeEntryHeader(tar);
    assertThat(refusalOf(tar)).hasMessageContaining("too large to hold in memory");
  }

  private static byte[] noise(int length) {
    byte[] bytes = new byte[length];
    new Random(1).nextBytes(bytes);
    return bytes;
  }

  private static Refusal refusalOf(byte[] file) {
    return catchThrowableOfType(Refusal.class, () -> unpack(file));
  }

  private static Map<String, String> unpack(byte[] file) throws IOException {
    return unpack(new ByteArrayInputStream(file));
  }

  private static Map<String, String> unpack(InputStream source) throws IOException {
    Map<String, String> files = new LinkedHashMap<>();
    try (Unpacker unpacker = new Unpacker("f", source)) {
      for (Unpacker.Entry entry = unpacker.next(); entry != null; entry = unpacker.next()) {
        files.put(entry.name(), new String(entry.content().readAllBytes(), ISO_8859_1));
      }
    }
    return files;
  }
}
