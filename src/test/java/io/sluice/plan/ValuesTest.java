package io.sluice.plan;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.model.Fault;
import io.sluice.model.Faults;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Single values against a column's type, and the type that values make. */
class ValuesTest {
  @TempDir Path scratch;

  private Trial.Result load(Trial trial, String settings, String... values) {
    String rows =
        Stream.of(values)
            .map(value -> "1,\"" + value.replace("\"", "\"\"") + "\"\n")
            .collect(joining());
    return trial
        .set("skip.leading=0")
        .set(settings == null ? new String[0] : settings.split(" & ", -1))
        .files("n,v\n" + rows)
        .run();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          int           | 12.0                      | 12                         |
          int           | ` +0042 `                 | 42                         |
          int           | 1.5e3                     | 1500                       |
          int           | #N/A                      | NULL                       |
          smallint      | -32768                    | -32768                     |
          bigint        | 9223372036854775807       | 9223372036854775807        |
          decimal(5,2)  | .5                        | 0.5                        |
          decimal(5,2)  | 1.2300                    | 1.23                       |
          decimal(5,2)  | −1.25E-0                  | -1.25                      |
          decimal(2,2)  | 0.07                      | 0.07                       |
          decimal(5,2)  | 1.235                     | 1.24                       | values.round=true
          decimal(9,2)  | 12,5                      | 12.5                       | values.decimalComma=true
          decimal(9,2)  | 1.234,5                   | 1234.5                     | values.decimalComma=true & values.numberPattern=#,##0.00
          decimal(9,2)  | 1 234,5                   | 1234.5                     | values.decimalComma=true & values.numberPattern=#,##0.00
          decimal(9,2)  | $1,200                    | 1200                       | column.v.numberPattern=$#,##0
          decimal(9,2)  | (45.00)                   | -45.00                     | column.v.numberPattern=0.00;(0.00)
          decimal(9,4)  | 52.88%                    | 0.5288                     | column.v.numberPattern=0.00%
          float8        | 1.5e300                   | 1.5E+300                   |
          float8        | NaN                       | NULL                       | values.nulls=NaN
          boolean       | YES                       | true                       |
          boolean       | Off                       | false                      |
          date          | 2024/1/31                 | 2024-01-31                 |
          date          | 20240229                  | 2024-02-29                 |
          date          | 31 Jan 2024               | 2024-01-31                 |
          date          | January 31, 2024          | 2024-01-31                 |
          date          | 2024-01-31T00:00:00       | 2024-01-31                 |
          date          | 1/2/2024                  | 2024-02-01                 | values.dateFormat=dd/MM/yyyy
          date          | 1/2/2024                  | 2024-01-02                 | values.dateFormat=MM/dd/yyyy
          date          | 2024-01-02                | 2024-02-01                 | values.dateFormat=yyyy-dd-MM
          date          | 01-Feb-51                 | 1951-02-01                 | values.dateFormat=dd-MMM-yy & values.firstYear=1950
          date          | 010249                    | 2049-02-01                 | values.dateFormat=ddMMyy & values.firstYear=1950
          date          | 45322                     | 2024-01-31                 | values.dateFormat=spreadsheet
          time          | 1:05 pm                   | 13:05:00                   |
          timetz        | 10:00:00+0530             | 10:00:00+05:30             |
          timestamp     | 2024-01-31                | 2024-01-31 00:00:00        |
          timestamp     | 2024-01-31T10:00:00.5Z    | 2024-01-31 10:00:00.5      |
          timestamp     | 2024-01-31 10:00+02:00    | 2024-01-31 09:00:00        | values.zone=Europe/Paris
          timestamp     | 31.01.2024 12:05 AM       | 2024-01-31 00:05:00        | values.dateFormat=dd.MM.yyyy
          timestamptz   | 2024-07-01 10:00:00       | 2024-07-01 10:00:00+02     | values.zone=Europe/Paris
          timestamptz   | 1706695200000             | 2024-01-31 10:00:00+00     | values.dateFormat=epoch-millis
          varchar(5)    | ñññññ                     | ññ                         | values.cut=true
          varchar(5)    | ` NA `                    | ` NA `                     |
          varchar(5)    | ` a `                     | a                          | values.trim=true
          varbyte(2)    | \\x0aFF                   | 0aFF                       |
          super         | {"a": [1]}                | {"a": [1]}                 |
          """)
  void valueIsLoadedInThePlainForm(String type, String value, String plain, String settings) {
    var result = load(new Trial(scratch).table("n int", "v " + type), settings, value);
    assertThat(result.first().faults()).isEqualTo(Faults.NONE);
    assertThat(result.rows()).containsExactly("1|" + plain);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          varchar(5)    | ñññññ                        | too-long           |
          char(5)       | é                            | not-ascii          |
          decimal(5,2)  | 1.239                        | too-many-decimals  |
          decimal(5,2)  | 1000                         | out-of-range       |
          decimal(5,2)  | 999.999                      | out-of-range       | values.round=true
          decimal(19,0) | 9999999999999999999          | out-of-range       |
          decimal(9,3)  | 1.234                        | not-a-number       | values.decimalComma=true
          decimal(9,3)  | 12,5                         | not-a-number       | values.numberPattern=#,##0.00
          smallint      | 32768                        | out-of-range       |
          bigint        | 1.23457E+15                  | spreadsheet-damage |
          bigint        | 1e9999                       | spreadsheet-damage |
          int           | 1,200                        | not-a-number       |
          int           | -                            | not-a-number       |
          float8        | Infinity                     | not-a-number       |
          float8        | 9007199254740993             | too-many-digits    |
          real          | 1e39                         | out-of-range       |
          boolean       | 2                            | not-a-boolean      |
          date          | 2024-02-30                   | not-a-date         |
          date          | 2100-02-29                   | not-a-date         |
          date          | 0000-01-01                   | not-a-date         |
          date          | 31/01/2024                   | ambiguous-date     |
          date          | 01/02/24                     | ambiguous-date     | values.dateFormat=dd/MM/yy
          date          | 2024-01-31 10:00:00          | time-lost          |
          time          | 24:00:00                     | not-a-date         |
          timestamp     | 2024-01-31 10:00:00+02       | zone-lost          |
          timestamp     | 2024-01-31 10:00:00.1234567  | too-many-decimals  |
          timestamptz   | 2024-01-31 10:00:00          | no-zone            |
          timestamptz   | 2024-10-27 02:30:00          | ambiguous-time     | values.zone=Europe/Paris
          varbyte       | abc                          | not-hex            |
          super         | {a                           | not-json           |
          """)
  void misfitIsRefusedWithItsPlace(String type, String value, String cause, String settings) {
    var result = load(new Trial(scratch).table("n int", "v " + type), settings, value);
    assertThat(result.first().refused()).isTrue();
    assertThat(result.fault())
        .extracting(Fault::line, Fault::column, Fault::value, Fault::cause)
        .containsExactly(2L, "v", value, cause);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          0042;1300                          | VARCHAR(256)     | 0042;1300
          1;0E8                              | VARCHAR(256)     | 1;0E8
          +4930123;1                         | VARCHAR(256)     | +4930123;1
          ;                                  | VARCHAR(256)     | NULL;NULL
          NA;x                               | VARCHAR(256)     | NA;x
          NA;NA                              | VARCHAR(256)     | NA;NA
          .5;x                               | VARCHAR(256)     | .5;x
          1;N/A                              | BIGINT           | 1;NULL
          1;9223372036854775807              | BIGINT           | 1;9223372036854775807
          1;9223372036854775808              | DECIMAL(38,0)    | 1;9223372036854775808
          .097;1e-05                         | DECIMAL(18,7)    | 0.097;0.00001
          0.30000000000000004;1              | DECIMAL(38,21)   | 0.30000000000000004;1
          1.5e-200;1                         | DOUBLE PRECISION | 1.5E-200;1
          TRUE;false                         | BOOLEAN          | true;false
          Y;N                                | VARCHAR(256)     | Y;N
          2024/01/31;2024-02-01              | DATE             | 2024-01-31;2024-02-01
          31/01/2024;01/02/2024              | VARCHAR(256)     | 31/01/2024;01/02/2024
          2024-01-31;2024-02-01T10:00        | TIMESTAMP        | 2024-01-31 00:00:00;2024-02-01 10:00:00
          2024-01-31T10:00:00Z               | TIMESTAMPTZ      | 2024-01-31 10:00:00+00
          2024-01-31T10:00Z;2024-01-31T10:00 | VARCHAR(256)     | 2024-01-31T10:00Z;2024-01-31T10:00
          10:00:00                           | TIME             | 10:00:00
          12:30                              | VARCHAR(256)     | 12:30
          """)
  void newColumnHoldsEveryValueUnchanged(String values, String type, String loaded) {
    var result = load(new Trial(scratch), null, values.split(";", -1));
    assertThat(result.columns()).contains("v " + type);
    assertThat(result.rows().stream().map(row -> row.substring(2)).collect(joining(";")))
        .isEqualTo(loaded);
  }

  @Test
  void lastRowOfALargeFileStillDecidesTheTypeAndTheReportSaysWhy() {
    var result = new Trial(scratch).files("n,v\n" + "1,NA\n2,7\n".repeat(60_000) + "3,007\n").run();
    assertThat(result.columns()).contains("v VARCHAR(256)");
    assertThat(result.rows()).contains("1|NA", "3|007").doesNotContain("1|NULL");
    assertThat(result.first().changes()).isEmpty();
    assertThat(result.prepared().notes())
        .singleElement()
        .asString()
        .contains("\"007\" on line 120002", "code");
  }

  @Test
  void decimalCommasBecomePointsOnlyInAColumnOfNumbers() {
    assertThat(
            load(new Trial(scratch), "values.decimalComma=true", "1,5", "2,5", "3", "-4,5").rows())
        .containsExactly("1|1.5", "1|2.5", "1|3", "1|-4.5");
    assertThat(load(new Trial(scratch), "values.decimalComma=true", "1,5", "2,5", "3.5").rows())
        .containsExactly("1|1,5", "1|2,5", "1|3.5");
  }

  @Test
  void aPointThatMayGroupThousandsIsNeverGuessed() {
    for (String file :
        List.of("n;v\n1;12\n2;1.000\n", "n;v\n" + "1;12\n".repeat(5000) + "2;-2.500\n")) {
      assertThat(new Trial(scratch).files(file).run().fault().cause())
          .isEqualTo("ambiguous-number");
      assertThat(new Trial(scratch).table("n INT", "v INT").files(file).run().fault().cause())
          .isEqualTo("ambiguous-number");
    }
  }

  @Test
  void aSettingOrAnotherValueSettlesWhatAPointMeans() {
    String file = "n;v\n1;2.500\n";
    assertThat(new Trial(scratch).set("values.decimalComma=false").files(file).run().rows())
        .containsExactly("1|2.500");
    assertThat(
            new Trial(scratch)
                .set("values.decimalComma=true", "values.numberPattern=#,##0.##")
                .files(file)
                .run()
                .rows())
        .containsExactly("1|2500");
    assertThat(new Trial(scratch).files("n;v\n0.5;2.500\n").run().rows())
        .containsExactly("0.5|2.500");
    assertThat(new Trial(scratch).files("n,v\n1,2.500\n").run().rows()).containsExactly("1|2.500");
    assertThat(new Trial(scratch).table("n INT", "v VARCHAR(9)").files(file).run().rows())
        .containsExactly("1|2.500");
  }

  @Test
  void spreadsheetDamageIsRefusedInANewTableToo() {
    var result =
        new Trial(scratch).files("n,v\n1,1234567890123456\n2,1.23457E+15\n", "n,v\n1,2\n").run();
    assertThat(result.refusals()).containsExactly(true, false);
    assertThat(result.fault().cause()).isEqualTo("spreadsheet-damage");
  }

  @Test
  void nulIsRefusedUnlessTheFeedRemovesIt() {
    assertThat(load(new Trial(scratch), null, "a\0b").fault().cause()).isEqualTo("nul-character");
    var cleaned = load(new Trial(scratch), "values.removeNul=true", "a\0b");
    assertThat(cleaned.rows()).containsExactly("1|ab");
    assertThat(cleaned.first().changes()).isEqualTo(Map.of("NUL removed in v", 1L));
  }

  @Test
  void textIsSizedInBytesUpToRedshiftsLimit() {
    assertThat(load(new Trial(scratch), null, "ñ".repeat(150)).columns())
        .contains("v VARCHAR(1024)");
    assertThat(load(new Trial(scratch), null, "x".repeat(65_535)).columns())
        .contains("v VARCHAR(65535)");
    assertThat(load(new Trial(scratch), null, "x".repeat(65_536)).fault().cause())
        .isEqualTo("too-long");
  }
}
