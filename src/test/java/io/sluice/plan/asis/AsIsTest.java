package io.sluice.plan.asis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.format.FileRead;
import io.sluice.format.container.Packed;
import io.sluice.format.container.Packing;
import io.sluice.format.parquet.ParquetFiles;
import io.sluice.model.TableName;
import io.sluice.plan.asis.AsIs.Candidate;
import io.sluice.plan.asis.CopyLayout.Compression;
import io.sluice.plan.asis.Verdict.Loadable;
import io.sluice.plan.asis.Verdict.Refused;
import io.sluice.schema.Column;
import io.sluice.schema.Column.Filler;
import io.sluice.schema.ColumnType;
import io.sluice.schema.Table;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.OptionalLong;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class AsIsTest {
  private static final Column ID =
      new Column("order_id", ColumnType.parse("BIGINT"), false, Filler.NULL);
  private static final Column NOTE = column("note", "VARCHAR(20)", Filler.NULL);
  private static final Column PRICE = column("price", "DECIMAL(5,2)", Filler.NULL);
  private static final Column AT = column("at", "TIMESTAMP", Filler.DEFAULT);
  private static final Column TAGS = column("tags", "SUPER", Filler.NULL);
  private static final Table TABLE =
      new Table(
          TableName.parse("orders"),
          List.of(column("n", "BIGINT", Filler.IDENTITY), ID, NOTE, PRICE, AT, TAGS),
          List.of(),
          false);

  private long fetched;

  @Test
  void csvGivesItsDelimiterHeaderAndColumnsInItsOwnOrder() throws IOException {
    assertThat(inspect(text("Price|Order ID~01.5|2~")))
        .isEqualTo(loadable(new CopyLayout.Csv(List.of(PRICE, ID), Compression.NONE, '|', 1)));
    assertThat(inspect(text("Orders~~note;order_id~\"a;\"\"b\";2~c;3")))
        .isEqualTo(loadable(new CopyLayout.Csv(List.of(NOTE, ID), Compression.NONE, ';', 3)));
    assertThat(inspect(text("note,order_id~"))).isEqualTo(inspect(text("NOTE,order_id~,1~")));
  }

  @Test
  void jsonListsEveryColumnThatALaterRecordMayFillButKeepsDefaults() throws IOException {
    assertThat(inspect(text("{\"Order_Id\":1}~{\"order_id\":2,\"tags\":[1]}~")))
        .isEqualTo(loadable(new CopyLayout.Json(List.of(ID, NOTE, PRICE, TAGS), Compression.NONE)));
  }

  @ParameterizedTest
  @EnumSource(names = {"GZIP", "ZSTD", "BZIP2"})
  void onlyTheHeadOfALargeFileIsFetched(Packing packing) throws IOException {
    byte[] member =
        Packed.as(
            packing,
            text(
                new Random(1)
                    .longs(5000, 0, Long.MAX_VALUE)
                    .mapToObj(id -> id + ",x~")
                    .collect(joining())));
    byte[] body = Packed.concat(Collections.nCopies(200, member).toArray(byte[][]::new));

    Verdict verdict = inspect(Packed.concat(Packed.as(packing, text("order_id,note~")), body));

    assertThat(verdict)
        .isEqualTo(
            loadable(
                new CopyLayout.Csv(
                    List.of(ID, NOTE), Compression.valueOf(packing.name()), ',', 1)));
    assertThat(fetched).isLessThan(body.length / 10);
  }

  @Test
  void parquetGivesItsColumnOrderAndTheRowsOfAllItsFiles() throws IOException {
    String fields =
        "optional int64 AT (TIMESTAMP(MICROS,true)); required int64 order_id; repeated int32 tags;";
    assertThat(
            inspect(
                ParquetFiles.of(fields, row -> row.add("order_id", 1L)),
                ParquetFiles.of(
                    fields, row -> row.add("order_id", 2L), row -> row.add("order_id", 3L))))
        .isEqualTo(
            new Loadable(new CopyLayout.Parquet(List.of(AT, ID, TAGS), true), OptionalLong.of(3)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          optional int64 at (TIMESTAMP(NANOS,false));   | unsafe-unit
          optional group tags { optional int64 t (TIMESTAMP(NANOS,true)); } | unsafe-unit
          optional int32 at (TIME(MILLIS,true));        | unsafe-unit
          optional int64 at;                            | wrong-type
          optional int32 price (DECIMAL(5,3));          | wrong-type
          optional double price;                        | wrong-type
          repeated binary note (STRING);                | wrong-type
          optional fixed_len_byte_array(16) note (UUID);| wrong-type
          optional int32 other;                         | unknown-column
          optional int64 n;                             | identity-column
          optional int64 OrderId;                       | duplicate-column
          """)
  void whatAFooterShowsToBeUnsafeIsRefused(String field, String cause) throws IOException {
    assertThat(causeOf(ParquetFiles.of("required int64 order_id;" + field))).isEqualTo(cause);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          note,price~a,1~                           | missing-column
          order_id,other~1,a~                       | unknown-column
          order_id,price~1,1.239~                   | too-many-decimals
          order_id,at~1,2024-01-01 00:00:00+02~     | zone-lost
          order_id,note^~1,a^~                      | not-as-is
          order_id,note,~1,a,~                      | not-as-is
          order_id, note~1, a~                      | not-as-is
          `\uFEFForder_id~1~`                       | not-as-is
          [{"order_id":1}]                          | not-as-is
          {"orderId":1}~                            | unknown-column
          {"order_id":1}~{"order_id":1,"x":2}~      | unknown-column
          {"order_id":1,"price":{}}~                | wrong-type
          {"order_id":1}~{"order_id"~               | bad-json
          ``                                        | empty-file
          """)
  void whatAHeadShowsToBeUnsafeIsRefused(String text, String cause) throws IOException {
    assertThat(causeOf(text(text))).isEqualTo(cause);
  }

  @Test
  void packingsThatCopyCannotReadAreRefused() throws IOException {
    byte[] csv = text("order_id~1~");
    for (byte[] file :
        List.of(
            Packed.as(Packing.ZIP, csv),
            Packed.as(Packing.XZ, csv),
            Packed.as(Packing.GZIP, Packed.as(Packing.TAR, csv)),
            Packed.as(Packing.GZIP, ParquetFiles.of("required int64 order_id;")),
            "order_id\n1\n".getBytes(StandardCharsets.UTF_16))) {
      assertThat(causeOf(file)).isEqualTo("not-as-is");
    }
  }

  @Test
  void theFilesOfOneDeliveryMustShareALayout() throws IOException {
    assertThat(causeOf(text("order_id,note~1,a~"), text("note,order_id~a,1~")))
        .isEqualTo("mixed-layouts");
  }

  @Test
  void anOutageIsNoRefusal() {
    IOException outage = new IOException("503");
    Candidate file =
        new Candidate(
            "f",
            100,
            (offset, length) -> {
              throw outage;
            });
    assertThatThrownBy(() -> AsIs.inspect(List.of(file), TABLE, FileRead.DEFAULTS))
        .isSameAs(outage);
  }

  private String causeOf(byte[]... files) throws IOException {
    return inspect(files) instanceof Refused refused ? refused.fault().cause() : "loadable";
  }

  private Verdict inspect(byte[]... files) throws IOException {
    List<Candidate> candidates =
        Stream.of(files)
            .map(bytes ->
                new Candidate(
                    "f",
                    bytes.length,
                    (offset, length) -> {
                      fetched += length;
                      return Arrays.copyOfRange(bytes, (int) offset, (int) offset + length);
                    }))
            .toList();
    return AsIs.inspect(candidates, TABLE, FileRead.DEFAULTS);
  }

  private static Verdict loadable(CopyLayout layout) {
    return new Loadable(layout, OptionalLong.empty());
  }

  private static byte[] text(String text) {
    return text.replace('~', '\n').replace('^', '\r').getBytes(UTF_8);
  }

  private static Column column(String name, String type, Filler filler) {
    return new Column(name, ColumnType.parse(type), true, filler);
  }
}
