package io.sluice.format.json;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.sluice.format.FileRead;
import io.sluice.format.Refusal;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonTest {
  private static final String GOOD = "{\"a\":1}\n";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"a\":1,\"b\":{\"c\":[\"x y\"]}}\n{\"a\":2}\n",
        "\uFEFF\r\n  {\"a\": 1, \"b\": {\"c\": [\"x y\"]}} \r\r\n\r\n{\"b\":null,\"a\":2}",
        "{\"a\":1,\"b\":{\"c\":[\"x y\"]}}\r{\"a\":2}\r",
        "{\"a\":1,\"b\":{\"c\":[\"x y\"]}}{\"a\":2}\n",
        "{\n\t\"a\": 1,\n\t\"b\": {\r\n\"c\": [\n\"x y\"\n]}\n}\n{\n\"a\": 2\n}",
        "[{\"a\":1,\"b\":{\"c\":[\"x y\"]}},{\"a\":2}]",
        "[\n{\"a\":1,\"b\":{\"c\":[\"x y\"]}}\n]\n[]\n[{\"a\":2}]\n"
      })
  void everyLayoutGivesTheSameRows(String json) throws IOException {
    FileRead read = FileRead.of(json);
    assertThat(read.rejected()).isEmpty();
    assertThat(read.values())
        .containsExactly("a=NUMBER 1, b=NESTED {\"c\":[\"x y\"]}", "a=NUMBER 2");
  }

  @Test
  void aValueGoesToItsKeyWhateverOrderAndSpellingCameBefore() throws IOException {
    String json =
        """
        {"":1,"a":2,"ab":3}
        {"":1,"ab":3,"a":2}
        {"ab" : 3,"\\u0061":2}
        {"a\\"":4,"😀":5}
        {"a\\"":4,"\\ud83d\\ude00":5}
        {"a":2}
        """;
    assertThat(FileRead.of(json).values())
        .containsExactly(
            "=NUMBER 1, a=NUMBER 2, ab=NUMBER 3",
            "=NUMBER 1, a=NUMBER 2, ab=NUMBER 3",
            "a=NUMBER 2, ab=NUMBER 3",
            "a\"=NUMBER 4, 😀=NUMBER 5",
            "a\"=NUMBER 4, 😀=NUMBER 5",
            "a=NUMBER 2");
  }

  @Test
  void valuesKeepTheirKindAndEveryDigit() throws IOException {
    String json =
        """
        {"v":null}
        {"v":"null"}
        {"v":""}
        {"v":-0.10000000000000000000000000010}
        {"v":12345678901234567890123E+2}
        {"v":-Infinity}
        {"v":false}
        {"v":"é\\u00e9\\ud83d\\ude00\\"\\\\"}
        {"v":[ "a\\" b\\\\" , -1.5 ]}
        """;
    assertThat(FileRead.of(json).values())
        .containsExactly(
            "",
            "v=TEXT null",
            "v=TEXT ",
            "v=NUMBER -0.10000000000000000000000000010",
            "v=NUMBER 12345678901234567890123E+2",
            "v=NUMBER -Infinity",
            "v=BOOLEAN false",
            "v=TEXT éé😀\"\\",
            "v=NESTED [\"a\\\" b\\\\\",-1.5]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {"a":                          | bad-json
          {"a":"open                     | bad-json
          {"a":[1,                       | bad-json
          {"a":1                         | bad-json
          {"a":01}                       | bad-json
          {'a':1}                        | bad-json
          {"a":1},                       | bad-json
          {"a":1} {"a":2}                | bad-json
          total                          | bad-json
          [1,2]                          | not-an-object
          null                           | not-an-object
          {"a":1,"a":2}                  | duplicate-key
          {"a":null,"b":1,"a":null}      | duplicate-key
          {"a":{"x":1,"y":2,"z":3,"x":4}}| duplicate-key
          {"a":[{"x":1,"\\u0078":4}]}    | duplicate-key
          {"a":"\\ud83d"}                | bad-encoding
          {"a":["\\ude00x"]}             | bad-encoding
          {"a":{"b":"x\\u0000"}}         | nul
          {"a":{"\\u0000":1}}            | nul
          {"a":["\\uD83D"]}             | bad-encoding
          {"a":[NaN]}                    | bad-json
          {"a":[-Infinity]}              | bad-json
          """)
  void aBadLineSpoilsOnlyItselfWhereverItIs(String line, String cause) throws IOException {
    FileRead read = FileRead.of("{\"a\":{\"b\":[{}]}}\n" + line + "\n" + GOOD + line + "\n");
    assertThat(read.rejected()).containsExactly("2: " + cause, "4: " + cause);
    assertThat(read.originals()).containsExactly(line, line);
    assertThat(read.rows()).containsExactly("1: a=NESTED {\"b\":[{}]}", "3: a=NUMBER 1");
    assertThat(read.endsShort()).isFalse();
  }

  @Test
  void bytesThatAreNotUtf8AreRejectedWithTheirLine() throws IOException {
    for (String bad : List.of("\351", "\300\200", "\355\240\200")) {
      byte[] json = (GOOD + "{\"a\":\"" + bad + "\"}\n").getBytes(ISO_8859_1);
      assertThat(FileRead.of(FileRead.remote("f", json), FileRead.DEFAULTS, null).rejected())
          .containsExactly("2: bad-encoding");
    }
    byte[] array = "[\n{\"a\":\"caf\351\"}]".getBytes(ISO_8859_1);
    assertThatThrownBy(() -> FileRead.of(FileRead.remote("f", array), FileRead.DEFAULTS, null))
        .hasMessageContaining("0xE9");
  }

  @Test
  void aFileCutInARecordLooksUnfinished() throws IOException {
    String record = "{\"a\":[1.5,true],\"b\":\"x\\n\"}";
    String array = "[" + record + ", " + record + "]";
    for (int length = 1; length < record.length(); length++) {
      assertThat(FileRead.of(GOOD + record.substring(0, length)).endsShort()).isTrue();
    }
    for (int length = 1; length < array.length(); length++) {
      String cut = array.substring(0, length);
      assertThatThrownBy(() -> FileRead.of(cut))
          .as(cut)
          .isInstanceOfSatisfying(
              Refusal.class, refusal -> assertThat(refusal.looksUnfinished()).isTrue());
    }
  }

  @Test
  void recordsOfAnArrayHaveTheirLineOrElseTheirNumber() throws IOException {
    assertThat(FileRead.of("[{},7,\"x\",{},[],true]").rejected())
        .containsExactly(
            "2: not-an-object", "3: not-an-object", "5: not-an-object", "6: not-an-object");
    FileRead pretty = FileRead.of("[\n{\n\"a\":1\n},\n{\n\"a\":1,\"a\":2\n}]");
    assertThat(pretty.rejected()).containsExactly("5: duplicate-key");
    assertThat(pretty.originals()).containsExactly("{ \"a\":1,\"a\":2 }");
  }

  @Test
  void aSyntaxErrorInAnArrayRefusesTheFileAtItsLine() {
    assertThatThrownBy(() -> FileRead.of("[\n{\"a\":1}\n{\"a\":2}]"))
        .isInstanceOfSatisfying(
            Refusal.class,
            refusal -> {
              assertThat(refusal.fault().line()).isEqualTo(3);
              assertThat(refusal.looksUnfinished()).isFalse();
            });
  }

  @Test
  void recordsOfEverySizeSurviveTheCutsBetweenBlocks() throws IOException {
    Random random = new Random(4);
    ObjectMapper mapper = new ObjectMapper();
    List<String> records = new ArrayList<>();
    List<String> expected = new ArrayList<>();
    for (int row = 1; row <= 6000; row++) {
      String text =
          "é\"\n}{x"
              .substring(random.nextInt(7))
              .repeat(row % 1500 == 0 ? 150_000 : random.nextInt(60));
      String key = "k" + random.nextInt(300);
      records.add(mapper.writeValueAsString(Map.of(key, row == 1 ? "" : text)));
      expected.add(row + ": " + key + "=TEXT " + (row == 1 ? "" : text));
    }
    assertThat(FileRead.of(String.join("\n", records)).rows().equals(expected)).isTrue();
    assertThat(FileRead.of("[" + String.join(",", records) + "]").rows().equals(expected)).isTrue();
  }

  @Test
  void nestingRecordSizeAndKeysHaveLimits() throws IOException {
    assertThat(FileRead.of(GOOD + "{\"a\":" + "[".repeat(999) + "]".repeat(999) + "}").rejected())
        .isEmpty();
    assertThat(FileRead.of(GOOD + "{\"a\":" + "[".repeat(100_000)).rejected())
        .containsExactly("2: json-limit");
    String huge = "{\"a\":\"" + "x".repeat(5 << 20) + "\"}";
    assertThatThrownBy(() -> FileRead.of(GOOD + huge)).hasMessageContaining("longer than 4 MiB");
    assertThatThrownBy(() -> FileRead.of("[" + huge + "]"))
        .hasMessageContaining("longer than 4 MiB");
    String wide =
        IntStream.rangeClosed(0, 1600)
            .mapToObj(key -> "\"" + key + "\":1")
            .collect(joining(",", "{", "}"));
    assertThatThrownBy(() -> FileRead.of(wide)).hasMessageContaining("more than 1600 columns");
  }
}
