package io.sluice.format.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.sluice.format.Entries;
import io.sluice.format.FileRead;
import io.sluice.format.Refusal;
import io.sluice.model.SourceFile;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.api.Binary;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ParquetReaderTest {
  private static final String ID_AND_NAME = "required int64 id; optional binary name (STRING);";

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          int32 v (INTEGER(8,true))          | -128                 | SMALLINT      | NUMBER -128
          int32 v (INTEGER(16,false))        | 65535                | INTEGER       | NUMBER 65535
          int32 v (INTEGER(32,false))        | -1                   | BIGINT        | NUMBER 4294967295
          int64 v                            | -9223372036854775808 | BIGINT        | NUMBER -9223372036854775808
          int64 v (INTEGER(64,false))        | -1                   | DECIMAL(20,0) | NUMBER 18446744073709551615
          int32 v (DECIMAL(9,8))             | -5                   | DECIMAL(9,8)  | NUMBER -0.00000005
          binary v (DECIMAL(38,2))           | 010000000000000000   | DECIMAL(38,2) | NUMBER 184467440737095516.16
          fixed_len_byte_array(2) v (DECIMAL(4,1)) | ff85           | DECIMAL(4,1)  | NUMBER -12.3
          float v                            | 1.1                  | REAL          | NUMBER 1.1
          double v                           | 2e-3                 | DOUBLE PRECISION | NUMBER 0.002
          fixed_len_byte_array(2) v (FLOAT16)| 00be                 | REAL          | NUMBER -1.5
          int32 v (DATE)                     | -719162              | DATE          | TEXT 0001-01-01
          int32 v (TIME(MILLIS,true))        | 3723400              | TIME          | TEXT 01:02:03.4
          int64 v (TIME(NANOS,false))        | 1000                 | TIME          | TEXT 00:00:00.000001
          int64 v (TIMESTAMP(MILLIS,false))  | -1                   | TIMESTAMP     | TEXT 1969-12-31 23:59:59.999
          int64 v (TIMESTAMP(MICROS,true))   | 1709294400000001     | TIMESTAMPTZ   | TEXT 2024-03-01 12:00:00.000001+00
          int64 v (TIMESTAMP(NANOS,false))   | 1709294400000000000  | TIMESTAMP     | TEXT 2024-03-01 12:00:00
          int64 v (TIMESTAMP(NANOS,false))   | 1709294400000000001  | TIMESTAMP     | TEXT 2024-03-01 12:00:00.000000001
          int96 v                            | 2460371              | TIMESTAMP     | TEXT 2024-03-01 00:00:01.5
          binary v (ENUM)                    | c3a9                 | VARCHAR       | TEXT é
          binary v (JSON)                    | 7b7d                 | SUPER         | UNTYPED {}
          binary v                           | 00ff                 | VARBYTE       | BINARY 00ff
          fixed_len_byte_array(16) v (UUID)  | 00112233445566778899aabbccddeeff | VARCHAR | TEXT 00112233-4455-6677-8899-aabbccddeeff
          fixed_len_byte_array(12) v (INTERVAL) | 0100000002000000bc0b0000 | VARCHAR | TEXT P1M2DT3.004S
          """)
  void everyTypeKeepsItsValue(String field, String stored, String type, String value)
      throws IOException {
    FileRead read =
        read(
            ParquetFiles.of(
                "optional " + field + ";",
                row -> {},
                row -> {
                  switch (field.substring(0, 5)) {
                    case "int32" -> row.add("v", Integer.parseInt(stored));
                    case "int64" -> row.add("v", Long.parseLong(stored));
                    case "int96" ->
                        row.add("v", new NanoTime(Integer.parseInt(stored), 1_500_000_000));
                    case "float" -> row.add("v", Float.parseFloat(stored));
                    case "doubl" -> row.add("v", Double.parseDouble(stored));
                    default ->
                        row.add("v", Binary.fromConstantByteArray(HexFormat.of().parseHex(stored)));
                  }
                }));
    assertThat(read.rows()).containsExactly("1: ", "2: v=" + value);
    assertThat(
            read.layouts()
                .getFirst()
                .declaredTypes()
                .get("v")
                .sql()
                .replaceAll("(VAR....).*", "$1"))
        .isEqualTo(type);
  }

  @Test
  void nestedValuesBecomeJsonInWhichNullAndEmptyDiffer() throws IOException {
    String fields =
        """
        optional group l (LIST) { repeated group list { optional group element { optional int32 x; repeated boolean y; } } }
        optional group m (MAP) { repeated group key_value { required int32 key; optional binary value (STRING); } }
        optional group old (LIST) { repeated group array { required int32 z; } }
        repeated int32 bare;
        """;
    byte[] file =
        ParquetFiles.of(
            fields,
            row -> {
              Group list = row.addGroup("l");
              list.addGroup(0).addGroup(0).append("x", 1).append("y", true).append("y", false);
              list.addGroup(0);
              list.addGroup(0).addGroup(0);
              Group map = row.addGroup("m");
              map.addGroup(0).append("key", 1).append("value", "\"é\"");
              map.addGroup(0).append("key", 2);
              row.addGroup("old").addGroup(0).add("z", 5);
              row.append("bare", 1).append("bare", 2);
            },
            row -> {},
            row -> List.of("l", "m").forEach(row::addGroup));
    assertThat(read(file).values())
        .containsExactly(
            "l=NESTED [{\"x\":1,\"y\":[true,false]},null,{\"x\":null,\"y\":[]}], m=NESTED {\"1\":\"\\\"é\\\"\",\"2\":null}, old=NESTED [{\"z\":5}], bare=NESTED [1,2]",
            "bare=NESTED []",
            "l=NESTED [], m=NESTED {}, bare=NESTED []");
  }

  @ParameterizedTest
  @EnumSource(names = {"UNCOMPRESSED", "SNAPPY", "GZIP", "ZSTD", "LZ4", "LZ4_RAW"})
  void everyCodecAndPageVersionGivesEveryRowInOrder(CompressionCodecName codec) throws IOException {
    for (WriterVersion version : WriterVersion.values()) {
      byte[] file =
          ParquetFiles.of(
              ID_AND_NAME,
              writer ->
                  writer
                      .withCompressionCodec(codec)
                      .withWriterVersion(version)
                      .withPageRowCountLimit(300)
                      .withRowGroupRowCountLimit(1000),
              numbered(2500));
      assertThat(read(file).rows()).isEqualTo(expected(2500));
    }
  }

  @Test
  void aRowGroupNeedsMemoryOnlyForItsPagesAndGivesItBack() throws IOException {
    Path file =
        Files.write(
            folder.resolve("f"),
            ParquetFiles.of(
                ID_AND_NAME,
                writer ->
                    writer
                        .withDictionaryEncoding(false)
                        .withPageRowCountLimit(5000)
                        .withRowGroupRowCountLimit(35_000),
                numbered(40_000)));
    assertThat(
            FileRead.of(
                    Entries.of(
                        ParquetReader.open(
                            "f", FileChannel.open(file), null, new PageMemory(200_000))))
                .rows()
                .equals(expected(40_000)))
        .isTrue();
    assertThatThrownBy(() ->
            FileRead.of(
                Entries.of(
                    ParquetReader.open("f", FileChannel.open(file), null, new PageMemory(20_000)))))
        .hasMessageContaining("half of the Java heap");
  }

  @Test
  void aRowThatRedshiftCannotHoldIsSetAsideAsJson() throws IOException {
    FileRead read =
        read(
            ParquetFiles.of(
                "optional binary s (STRING); repeated double d;",
                row -> row.add("s", Binary.fromConstantByteArray(new byte[] {(byte) 0xe9})),
                row -> row.append("s", "x").append("d", Double.NaN),
                row -> row.add("s", "")));
    assertThat(read.rejected()).containsExactly("1: bad-encoding", "2: bad-json");
    assertThat(read.originals()).endsWith("{\"s\":\"x\",\"d\":[NaN]}");
    assertThat(read.rows()).containsExactly("3: s=TEXT , d=NESTED []");
  }

  @Test
  void aRowThatIsSetAsideKeepsTheValuesOfEveryColumn() throws IOException {
    FileRead read =
        read(
            ParquetFiles.of(
                "optional int32 a; repeated double d; optional int64 z;",
                row -> row.append("a", 1).append("d", Double.NaN).append("z", 2L),
                row -> row.append("z", 3L)));
    assertThat(read.originals()).containsExactly("{\"a\":1,\"d\":[NaN],\"z\":2}");
    assertThat(read.rows()).containsExactly("2: d=NESTED [], z=NUMBER 3");
  }

  @Test
  void aRowOverRedshiftsLimitIsRefused() {
    assertThatThrownBy(() ->
            read(
                ParquetFiles.of(
                    "optional binary s (STRING);", row -> row.add("s", "x".repeat(5 << 20)))))
        .hasMessageContaining("longer than 4 MiB");
  }

  @Test
  void aCodecThatIsNotReadIsNamed() {
    assertThatThrownBy(() ->
            read(
                ParquetFiles.of(
                    ID_AND_NAME,
                    writer -> writer.withCompressionCodec(CompressionCodecName.BROTLI),
                    numbered(1))))
        .hasMessageContaining("compressed with BROTLI");
  }

  @Test
  void aCutFileLooksUnfinished() throws IOException {
    byte[] whole = ParquetFiles.of(ID_AND_NAME, writer -> writer, numbered(5));
    for (int length = 4; length < whole.length; length += 13) {
      byte[] cut = Arrays.copyOf(whole, length);
      assertThatThrownBy(() -> read(cut))
          .isInstanceOfSatisfying(
              Refusal.class, refusal -> assertThat(refusal.looksUnfinished()).isTrue());
    }
  }

  @Test
  void damageAnywhereIsARefusalAndNeverACrash() throws IOException {
    byte[] whole =
        ParquetFiles.of(
            ID_AND_NAME,
            writer -> writer.withCompressionCodec(CompressionCodecName.SNAPPY),
            numbered(20));
    int refused = 0;
    for (int at = 5; at < whole.length; at++) {
      byte[] damaged = whole.clone();
      damaged[at] ^= 0x55;
      Throwable thrown = catchThrowable(() -> read(damaged));
      if (thrown != null) {
        assertThat(thrown).as("byte %d", at).isInstanceOf(Refusal.class);
        refused++;
      }
    }
    assertThat(refused).isGreaterThan(whole.length / 4);
  }

  private static List<Consumer<Group>> numbered(int count) {
    return LongStream.rangeClosed(1, count)
        .<Consumer<Group>>mapToObj(id ->
            row -> {
              row.add("id", id);
              if (id % 3 != 0) {
                row.add("name", "n" + id % 50);
              }
            })
        .toList();
  }

  private static List<String> expected(int count) {
    return IntStream.rangeClosed(1, count)
        .mapToObj(id -> id + ": id=NUMBER " + id + (id % 3 == 0 ? "" : ", name=TEXT n" + id % 50))
        .toList();
  }

  private FileRead read(byte[] file) throws IOException {
    return FileRead.of(
        SourceFile.local("f", Files.write(folder.resolve("f"), file)), FileRead.DEFAULTS, folder);
  }
}
