package io.sluice.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.schema.Cells;
import io.sluice.schema.ColumnType;
import io.sluice.schema.Conversion;
import io.sluice.schema.Findings;
import io.sluice.schema.OneColumn;
import io.sluice.schema.ValueSettings;
import io.sluice.settings.Section;
import io.sluice.settings.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.regex.Pattern;

/** Sends each line of a fuzzer's input through one column, as a load does. */
final class Fitting {
  static final String REFUSED = "<refused>";
  static final String NULL = "<null>";

  private static final Pattern MEANS_NULL = Pattern.compile("(?i)|NA|#?N/A|NULL|\\\\N");
  private static final Pattern PADDING = Pattern.compile("^[ \t]+|[ \t]+\\z");
  private static final Map<String, ColumnType> TYPES = new HashMap<>();

  private final List<String> values;
  private final List<String> trimmed;

  Fitting(byte[] input) {
    values = new String(input, UTF_8).lines().toList();
    trimmed = values.stream().map(value -> PADDING.matcher(value).replaceAll("")).toList();
  }

  /** Checks each value, without the blanks around it, against what the column made of it. */
  void check(String type, ValueSettings settings, BiPredicate<String, String> isRight) {
    Cells cells = OneColumn.of(values);
    Findings findings = new Findings();
    new Conversion(settings, findings)
        .fit(cells, 0, TYPES.computeIfAbsent(type, ColumnType::parse));
    List<Integer> refused =
        findings.drain("", new HashMap<>()).stream().map(Findings.Refused::row).toList();

    for (int row = 0; row < values.size(); row++) {
      long cell = cells.get(row, 0);
      String value = trimmed.get(row);
      String result =
          refused.contains(row) ? REFUSED : Cells.isNull(cell) ? NULL : cells.text(cell);
      boolean meansNull = MEANS_NULL.matcher(value).matches();
      if (meansNull != result.equals(NULL) || (!meansNull && !isRight.test(value, result))) {
        throw new AssertionError(
            "\"%s\" into %s gives %s, with %s".formatted(value, type, result, settings));
      }
    }
  }

  static ValueSettings settings(Map<String, String> values) {
    Map<String, Value> entries = new HashMap<>();
    values.forEach((key, text) -> entries.put(key, new Value.Scalar("fuzz", text)));
    return Section.read(
        new Value.Mapping("fuzz", entries),
        section -> ValueSettings.read(section, ValueSettings.DEFAULTS));
  }
}
