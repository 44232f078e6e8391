package io.sluice.fuzz;

import io.sluice.schema.ValueSettings;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;

/** A number loads with the value that BigDecimal reads, and is refused only for a reason. */
public final class Numbers {
  private static final ValueSettings ROUND = Fitting.settings(Map.of("round", "true"));
  private static final ValueSettings COMMA = Fitting.settings(Map.of("decimalComma", "true"));
  private static final Pattern NUMBER =
      Pattern.compile("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d{1,4})?");
  private static final Pattern PLAIN = Pattern.compile("-?\\d+(\\.\\d+)?");

  /** Longer numbers may be refused, whatever their value. */
  private static final int LONGEST = 400;

  private record Exact(String type, int scale, BigDecimal least, BigDecimal most) {
    Exact(String type, int scale, String least, String most) {
      this(
          type,
          scale,
          new BigDecimal(least).movePointLeft(scale),
          new BigDecimal(most).movePointLeft(scale));
    }
  }

  private static final List<Exact> TYPES =
      List.of(
          new Exact("SMALLINT", 0, "-32768", "32767"),
          new Exact("INTEGER", 0, "-2147483648", "2147483647"),
          new Exact("BIGINT", 0, "-9223372036854775808", "9223372036854775807"),
          new Exact("DECIMAL(2,2)", 2, "-99", "99"),
          new Exact("DECIMAL(7,3)", 3, "-9999999", "9999999"),
          new Exact("DECIMAL(19,4)", 4, "-9223372036854775808", "9223372036854775807"),
          new Exact("DECIMAL(19,19)", 19, "-9223372036854775808", "9223372036854775807"),
          new Exact("DECIMAL(38,20)", 20, "-" + "9".repeat(38), "9".repeat(38)));

  private Numbers() {}

  public static void fuzzerTestOneInput(byte[] input) {
    Fitting fitting = new Fitting(input);
    for (ValueSettings settings : List.of(ValueSettings.DEFAULTS, ROUND, COMMA)) {
      for (Exact exact : TYPES) {
        fitting.check(
            exact.type, settings, (text, result) -> isRight(exact, settings, text, result));
      }
      fitting.check(
          "REAL",
          settings,
          (text, result) -> isNearest(Float::parseFloat, Float.MIN_NORMAL, settings, text, result));
      fitting.check(
          "FLOAT8",
          settings,
          (text, result) ->
              isNearest(Double::parseDouble, Double.MIN_NORMAL, settings, text, result));
    }
  }

  private static boolean isRight(Exact type, ValueSettings settings, String text, String result) {
    Optional<BigDecimal> fitting =
        read(text, settings)
            .filter(number -> settings.round() || number.stripTrailingZeros().scale() <= type.scale)
            .map(number -> number.setScale(type.scale, RoundingMode.HALF_UP))
            .filter(
                number -> number.compareTo(type.least) >= 0 && number.compareTo(type.most) <= 0);
    if (result.equals(Fitting.REFUSED)) {
      boolean mayBeFromASpreadsheet =
          type.scale == 0
              && hasExponent(text)
              && fitting.filter(number -> number.precision() >= 12).isPresent();
      return fitting.isEmpty() || mayBeFromASpreadsheet || text.length() >= LONGEST;
    }
    return PLAIN.matcher(result).matches()
        && new BigDecimal(result).scale() <= type.scale
        && fitting.filter(number -> number.compareTo(new BigDecimal(result)) == 0).isPresent();
  }

  private static boolean isNearest(
      ToDoubleFunction<String> parser,
      double least,
      ValueSettings settings,
      String text,
      String result) {
    Optional<BigDecimal> fitting =
        read(text, settings)
            .filter(number -> {
              double held = parser.applyAsDouble(number.toString());
              boolean mustBeExact = number.scale() == 0 && !hasExponent(text) && !settings.round();
              return Double.isFinite(held)
                  && (number.signum() == 0 || Math.abs(held) >= least)
                  && (!mustBeExact || new BigDecimal(held).compareTo(number) == 0);
            });
    return result.equals(Fitting.REFUSED)
        ? fitting.isEmpty() || text.length() >= LONGEST
        : fitting.filter(number -> number.compareTo(new BigDecimal(result)) == 0).isPresent();
  }

  private static Optional<BigDecimal> read(String text, ValueSettings settings) {
    String ascii = text.replace('\u2212', '-');
    return Optional.of(settings.decimalComma() ? ascii.replace('.', '?').replace(',', '.') : ascii)
        .filter(NUMBER.asMatchPredicate())
        .map(BigDecimal::new);
  }

  private static boolean hasExponent(String text) {
    return text.contains("e") || text.contains("E");
  }
}
