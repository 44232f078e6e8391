package io.sluice.schema;

import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.schema.ColumnType.Kind;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.From;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

/** The fast paths and the full readings, against the JDK's parsers. */
class ValuePropertyTest {
  @Property(seed = "1", tries = 6000)
  void decimalIsAcceptedExactlyWhenItFitsAndKeepsItsValue(
      @ForAll("numberLike") String text,
      @ForAll @IntRange(min = 1, max = 9) int whole,
      @ForAll @IntRange(max = 7) int scale) {
    Optional<BigDecimal> fitting =
        attempt(() -> new BigDecimal(text).stripTrailingZeros())
            .filter(number ->
                number.scale() <= scale && number.abs().compareTo(BigDecimal.TEN.pow(whole)) < 0);
    Optional<String> loaded = fit(text, ColumnType.decimal(whole + scale, scale));
    assertThat(loaded.map(plain -> new BigDecimal(plain).stripTrailingZeros())).isEqualTo(fitting);
    loaded.ifPresent(plain ->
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
    Cells inferred = OneColumn.of(values);
    Evidence evidence = infer(inferred);
    ColumnType type = evidence.type(1, false);
    for (int row = 0; row < values.size(); row++) {
      Optional<String> strict = fit(values.get(row), type);
      assertThat(strict).as("%s into %s", values.get(row), type).isPresent();
      if (!evidence.needsRewriting()) {
        assertThat(strict).contains(inferred.text(inferred.get(row, 0)));
      }
    }
  }

  @Property(seed = "4", tries = 4000)
  void isoTimestampsPassAsTheirFullReadingWouldWriteThem(
      @ForAll("isoLike") String text, @ForAll boolean zoned) {
    ColumnType type = ColumnType.of(zoned ? Kind.TIMESTAMPTZ : Kind.TIMESTAMP);
    // A space in front sends a value past every fast path.
    assertThat(fit(text, type).map(ValuePropertyTest::withoutIdleZeros))
        .isEqualTo(fit(" " + text, type).map(ValuePropertyTest::withoutIdleZeros));
  }

  @Property(seed = "5", tries = 500)
  void isoTimestampsStayAsTheyWereInAColumnThatTurnsOutToBeText(
      @ForAll @Size(min = 1, max = 6) List<@From("isoLike") String> moments) {
    List<String> values = Stream.concat(moments.stream(), Stream.of("soon")).toList();
    Cells cells = OneColumn.of(values);
    ColumnType type = infer(cells).type(1, false);
    assertThat(IntStream.range(0, values.size()).mapToObj(row -> cells.text(cells.get(row, 0))))
        .containsExactlyElementsOf(values);
    assertThat(values).allSatisfy(value -> assertThat(fit(value, type)).contains(value));
  }

  @Provide
  Arbitrary<String> isoLike() {
    return Combinators.combine(
            Arbitraries.of("2024-02-29", "2023-02-29", "1999-12-31"),
            Arbitraries.of("T00:00:00", "T23:59:59", "T24:00:01", " 08:00:00"),
            Arbitraries.of("", ".", ".5", ".250", ".123456", ".1234567"),
            Arbitraries.of("", "Z", "ZZ", "+00", "+00:00", "+01:00"))
        .as((date, time, fraction, zone) -> date + time + fraction + zone);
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

  private static Evidence infer(Cells cells) {
    Conversion readers = new Conversion(ValueSettings.DEFAULTS, new Findings());
    return Inference.observe(readers, cells, 0, Evidence.NONE, false, row -> row);
  }

  private static String withoutIdleZeros(String timestamp) {
    return timestamp.replaceFirst("(\\.\\d*[1-9])0+", "$1").replace("+00:00", "+00");
  }

  private static Optional<String> fit(String text, ColumnType type) {
    Cells cells = OneColumn.of(List.of(text));
    Findings findings = new Findings();
    new Conversion(ValueSettings.DEFAULTS, findings).fit(cells, 0, type);
    return findings.drain("v", new HashMap<>()).isEmpty()
        ? Optional.of(cells.text(cells.get(0, 0)))
        : Optional.empty();
  }

  private static <T> Optional<T> attempt(Supplier<T> parser) {
    try {
      return Optional.of(parser.get());
    } catch (NumberFormatException | DateTimeException e) {
      return Optional.empty();
    }
  }
}
