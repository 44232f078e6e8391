package io.sluice.plan;

import io.sluice.schema.ColumnNames;
import io.sluice.settings.Form;
import io.sluice.settings.Section;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * A column that Sluice fills itself.
 *
 * @param argument a constant's value, or the name of a group in the path
 */
public record AddedColumn(String name, Origin origin, String argument, Optional<Pattern> path) {
  /** Where the value comes from. */
  public enum Origin {
    SOURCE_FILE,
    SOURCE_LINE,
    LOAD_ID,
    LOAD_TIME,
    CONSTANT,
    PATH
  }

  static List<AddedColumn> read(Section add) {
    List<AddedColumn> added = new ArrayList<>();
    read(add, "sourceFile", Origin.SOURCE_FILE, "the name of the row's file", added);
    read(add, "sourceLine", Origin.SOURCE_LINE, "the line on which the row starts", added);
    read(add, "loadId", Origin.LOAD_ID, "the id of the load", added);
    read(add, "loadTime", Origin.LOAD_TIME, "the time of the load", added);
    add.get(
            "constants",
            Form.TEXT.byName(),
            Map.of(),
            "Columns that get the same value in every row, as name: value.")
        .forEach((name, value) ->
            added.add(new AddedColumn(name, Origin.CONSTANT, value, Optional.empty())));
    Optional<Pattern> path =
        add.optional(
            "fromPath",
            Form.parsed(AddedColumn::path),
            "A regular expression to find in the file's path; each named group, such as (?<region>[A-Z]+), fills a column.");
    if (path.isPresent()) {
      groups(path.get().pattern())
          .forEach(group -> added.add(new AddedColumn(group, Origin.PATH, group, path)));
    }
    Set<String> names = new HashSet<>();
    for (AddedColumn column : added) {
      if (!names.add(ColumnNames.legal(column.name))) {
        add.refuse(column.name, "is added twice");
      }
    }
    return List.copyOf(added);
  }

  private static void read(
      Section add, String key, Origin origin, String content, List<AddedColumn> added) {
    Optional<String> name =
        add.optional(key, Form.TEXT, "The name of a column that gets " + content + ".");
    if (name.isPresent()) {
      added.add(new AddedColumn(name.get(), origin, "", Optional.empty()));
    }
  }

  private static Pattern path(String expression) {
    if (groups(expression).isEmpty()) {
      throw new IllegalArgumentException(
          "expected a regular expression with a named group of letters and digits, such as (?<region>[A-Z]+)");
    }
    try {
      return Pattern.compile(expression);
    } catch (PatternSyntaxException e) {
      throw new IllegalArgumentException("expected a regular expression: " + e.getDescription(), e);
    }
  }

  private static List<String> groups(String expression) {
    return Pattern.compile("(?<!\\\\)\\(\\?<([a-zA-Z][a-zA-Z0-9]*)>")
        .matcher(expression)
        .results()
        .map(group -> group.group(1))
        .toList();
  }
}
