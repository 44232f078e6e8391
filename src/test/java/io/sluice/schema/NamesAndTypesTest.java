package io.sluice.schema;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.model.TableName;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NamesAndTypesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          character varying(80)       | VARCHAR(80)
          text                        | VARCHAR(256)
          varchar(max)                | VARCHAR(65535)
          numeric( 12, 2 )            | DECIMAL(12,2)
          decimal                     | DECIMAL(18,0)
          timestamp(6) with time zone | TIMESTAMPTZ
          timestamp without time zone | TIMESTAMP
          double precision            | DOUBLE PRECISION
          binary varying(64000)       | VARBYTE(64000)
          interval day to second(6)   | INTERVAL DAY TO SECOND
          """)
  void catalogAndUserSpellingsAreOneType(String spelling, String sql) {
    assertThat(ColumnType.parse(spelling).sql()).isEqualTo(sql);
    assertThat(ColumnType.parse(sql)).isEqualTo(ColumnType.parse(spelling));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "uuid",
        "int); DROP TABLE t",
        "varchar(0)",
        "varchar(65536)",
        "decimal(5,6)",
        "decimal(39)"
      })
  void anythingElseIsNoType(String spelling) {
    assertThatThrownBy(() -> ColumnType.parse(spelling))
        .isInstanceOf(IllegalArgumentException.class);
  }

  @Test
  void anyHeaderBecomesALegalName() {
    assertThat(
            ColumnNames.distinct(
                List.of(
                    " Order ID ",
                    "",
                    "a",
                    "A",
                    "a_2",
                    "oid",
                    "Größe (cm)",
                    "Zoe\u0308",
                    "x\"; --")))
        .containsExactly("order_id", "column_2", "a", "a_3", "a_2", "oid_", "größe_cm", "zoë", "x");
  }

  @Test
  void namesThatWouldCollideDoNotDependOnTheirOrder() {
    List<String> headers =
        List.of("price $", "price %", "é".repeat(70) + "1", "é".repeat(70) + "2");
    List<String> names = ColumnNames.distinct(headers);
    List<String> reversed =
        new ArrayList<>(
            ColumnNames.distinct(
                List.of(headers.get(3), headers.get(2), headers.get(1), headers.get(0))));
    Collections.reverse(reversed);
    assertThat(names)
        .doesNotHaveDuplicates()
        .isEqualTo(reversed)
        .allMatch(name -> name.getBytes(UTF_8).length <= TableName.MAX_NAME_BYTES);
  }
}
