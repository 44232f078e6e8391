package io.sluice.settings;

import static java.util.stream.Collectors.joining;

import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;

/**
 * What a setting may hold: how it is read, how its default is written, and its JSON Schema. A
 * reader refuses a value with an {@link IllegalArgumentException} that says what is expected.
 */
public record Form<T>(
    Function<Value, T> reader, Function<T, String> writer, Map<String, Object> schema) {

  public static final Form<String> TEXT =
      new Form<>(Form::text, text -> text, Map.of("type", List.of("string", "number", "boolean")));
  public static final Form<Boolean> FLAG =
      scalar(Form::flag, String::valueOf, Map.of("type", "boolean"));
  public static final Form<Duration> DURATION =
      scalar(Units::duration, Units::duration, Map.of("type", "string"));
  public static final Form<Long> BYTES =
      scalar(Units::bytes, Units::bytes, Map.of("type", List.of("string", "integer")));

  /** Text that {@code parser} turns into a value, or refuses. */
  public static <T> Form<T> parsed(Function<String, T> parser) {
    return scalar(parser, String::valueOf, TEXT.schema);
  }

  public static Form<Integer> whole(int min, int max) {
    return scalar(
        text -> {
          if (!text.matches("\\d{1,18}")
              || Long.parseLong(text) < min
              || Long.parseLong(text) > max) {
            throw new IllegalArgumentException(
                "expected a whole number from " + min + " to " + max);
          }
          return Integer.valueOf(text);
        },
        String::valueOf,
        Map.of("type", "integer", "minimum", min, "maximum", max));
  }

  /** One of an enum's constants, written in kebab case. */
  public static <E extends Enum<E>> Form<E> oneOf(Class<E> choices) {
    Map<String, E> byName = new LinkedHashMap<>();
    for (E choice : choices.getEnumConstants()) {
      byName.put(spelling(choice), choice);
    }
    return scalar(
        text -> {
          E choice = byName.get(text.toLowerCase(Locale.ROOT));
          if (choice == null) {
            throw new IllegalArgumentException("expected " + String.join(", ", byName.keySet()));
          }
          return choice;
        },
        Form::spelling,
        Map.of("enum", List.copyOf(byName.keySet())));
  }

  /** How users write an enum's constant. */
  public static String spelling(Enum<?> choice) {
    return choice.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** A list of these; one value stands for a list of one. */
  public Form<List<T>> list() {
    return new Form<>(
        value ->
            value instanceof Value.Sequence sequence
                ? sequence.items().stream().map(reader).toList()
                : List.of(reader.apply(value)),
        items -> items.stream().map(writer).collect(joining(", ")),
        Map.of("anyOf", List.of(schema, Map.of("type", "array", "items", schema))));
  }

  /** These under names that the user chooses, in the order written. */
  public Form<Map<String, T>> byName() {
    return new Form<>(
        value -> {
          if (!(value instanceof Value.Mapping mapping)) {
            throw new IllegalArgumentException("expected name: value pairs");
          }
          Map<String, T> read = new LinkedHashMap<>();
          mapping.entries().forEach((name, item) -> read.put(name, reader.apply(item)));
          return Collections.unmodifiableMap(read);
        },
        items -> String.join(", ", items.keySet()),
        Map.of("type", "object", "additionalProperties", schema));
  }

  private static <T> Form<T> scalar(
      Function<String, T> parser, Function<T, String> writer, Map<String, Object> schema) {
    return new Form<>(value -> parser.apply(text(value)), writer, schema);
  }

  private static String text(Value value) {
    if (value instanceof Value.Scalar scalar) {
      return scalar.text();
    }
    if (value instanceof Value.Lookup lookup) {
      return lookup.current().get();
    }
    throw new IllegalArgumentException("expected one value; quote it if it has brackets or braces");
  }

  private static Boolean flag(String text) {
    if (!text.equalsIgnoreCase("true") && !text.equalsIgnoreCase("false")) {
      throw new IllegalArgumentException("expected true or false");
    }
    return Boolean.valueOf(text);
  }
}
