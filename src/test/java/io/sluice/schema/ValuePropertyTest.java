package io.sluice.schema;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Supplier;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

/** The fast paths and the full readings, against the JDK's parsers. */
class ValuePropertyTest {
  @Property(seed = "1", tries = 6000)
  void decimalIsAcceptedExactlyWhenItFitsAndKeepsItsValue(
      @ForAll("numberLike") String text,
      @ForAll @IntRange(min = 1, max = 9) int whole,
      @ForAll @IntRange(max = 7) int scale) {
    Optional<BigDecimal> fitting =
        attempt(() -> new BigDecimal(text).stripTrailingZeros())
            .filter(
                number ->
                    number.scale() <= scale
                        && number.abs().compareTo(BigDecimal.TEN.pow(whole)) < 0);
    Optional<String> loaded = fit(text, ColumnType.decimal(whole + scale, scale));
    assertThat(loaded.map(plain -> new BigDecimal(plain).stripTrailingZeros())).isEqualTo(fitting);
    loaded.ifPresent(
        plain ->
            assertThat(plain).matches("-?(0|[1-9]\\d*)(\\.\\d{1," + Math.max(1, scale) + "})?"));
  }

  @Property(seed = "2", tries = 4000)
  void timestampIsAcceptedExactlyWhenItExists(@ForAll Random random) {
    String text =
        "%04d-%02d-%02d %02d:%02d:%02d"
            .formatted(
                1896 + 2 * random.nextInt(60),
                random.nextInt(14),
                random.nextBoolean() ? 28 + random.nextInt(5) : random.nextInt(3),
                random.nextInt(26),
                random.nextInt(62),
                random.nextInt(62));
    assertThat(fit(text, ColumnType.parse("timestamp")))
        .isEqualTo(attempt(() -> LocalDateTime.parse(text.replace(' ', 'T'))).map(valid -> text));
  }

  @Property(seed = "3", tries = 3000)
  void inferredTypeTakesEveryValueAsItWasWritten(@ForAll("columns") List<String> values) {
    Cells inferred = cells(values);
    Evidence evidence =
        Inference.observe(
            new Conversion(ValueSettings.DEFAULTS, new Findings()),
            inferred,
            0,
            Evidence.NONE,
            false,
            row -> row);
    ColumnType type = evidence.type(1, false);
    for (int row = 0; row < values.size(); row++) {
      Optional<String> strict = fit(values.get(row), type);
      assertThat(strict).as("%s into %s", values.get(row), type).isPresent();
      if (!evidence.needsRewriting()) {
        assertThat(strict).contains(inferred.text(inferred.get(row, 0)));
      }
    }
  }

  @Provide
  Arbitrary<String> numberLike() {
    return Arbitraries.oneOf(
        Arbitraries.strings().withChars("0019.").ofMinLength(1).ofMaxLength(12),
        Arbitraries.strings().withChars("059.-+/:e").ofMinLength(1).ofMaxLength(5));
  }

  @Provide
  Arbitrary<List<String>> columns() {
    Arbitrary<String> samples =
        Arbitraries.of(
            "",
            " ",
            "NA",
            " 7",
            "1e-40",
            "1.5e-300",
            "-0.0",
            "12345678901234567",
            "0.12345678901234567890123",
            "9".repeat(38),
            "9".repeat(39),
            "True",
            "2024-02-29",
            "1 Feb 2024",
            "2024-02-29T10:00",
            "2024-02-29 10:00:00.25",
            "2024-02-29 10:00:00+01",
            "10:00:00",
            "x");
    return Arbitraries.oneOf(samples, Arbitraries.strings().withChars("019.-").ofMaxLength(10))
        .list()
        .ofMinSize(1)
        .ofMaxSize(3);
  }

  private static Optional<String> fit(String text, ColumnType type) {
    Cells cells = cells(List.of(text));
    Findings findings = new Findings();
    new Conversion(ValueSettings.DEFAULTS, findings).fit(cells, 0, type);
    return findings.drain("v", new HashMap<>()).isEmpty()
        ? Optional.of(cells.text(cells.get(0, 0)))
        : Optional.empty();
  }

  private static Cells cells(List<String> values) {
    Cells cells = new Cells();
    cells.clear(1);
    for (String value : values) {
      cells.reserve(1);
      cells.addRow();
      cells.set(cells.rows() - 1, 0, cells.store(ValueKind.UNTYPED, value));
    }
    return cells;
  }

  private static <T> Optional<T> attempt(Supplier<T> parser) {
    try {
      return Optional.of(parser.get());
    } catch (NumberFormatException | DateTimeException e) {
      return Optional.empty();
    }
  }
}
