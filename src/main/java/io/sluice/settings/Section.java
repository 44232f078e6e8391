package io.sluice.settings;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Reads one mapping of the configuration. Asking for a key declares it, so a reader asks for every
 * key that it knows, whatever the others hold. Mistakes are gathered, not thrown: one run lists
 * them all, and a key that nobody asked for is one.
 */
public final class Section {
  private final Value.Mapping values;
  private final List<String> path;
  private final Findings findings;
  private final Set<String> asked = new LinkedHashSet<>();
  private final Map<String, Section> children = new LinkedHashMap<>();

  private record Findings(boolean describing, List<String> mistakes, List<Declaration> declared) {}

  private Section(Value.Mapping values, List<String> path, Findings findings) {
    this.values = values;
    this.path = path;
    this.findings = findings;
  }

  /**
   * What {@code reader} makes of the values.
   *
   * @throws Mistakes if anything is wrong with them
   */
  public static <T> T read(Value.Mapping values, Function<Section, T> reader) {
    Findings findings = new Findings(false, new ArrayList<>(), new ArrayList<>());
    Section root = new Section(values, List.of(), findings);
    T result = reader.apply(root);
    root.refuseUnknownKeys();
    if (!findings.mistakes.isEmpty()) {
      throw new Mistakes(findings.mistakes);
    }
    return result;
  }

  /** Every setting that {@code reader} knows. */
  public static List<Declaration> describe(Consumer<Section> reader) {
    Findings findings = new Findings(true, new ArrayList<>(), new ArrayList<>());
    reader.accept(new Section(Value.Mapping.empty(""), List.of(), findings));
    return findings.declared;
  }

  public <T> T get(String key, Form<T> form, T fallback, String description) {
    return read(key, form, () -> form.writer().apply(fallback), description).orElse(fallback);
  }

  public <T> Optional<T> optional(String key, Form<T> form, String description) {
    return read(key, form, () -> "", description);
  }

  /** Empty only when a mistake has been noted, so the caller's stand-in is never used. */
  public <T> Optional<T> required(String key, Form<T> form, String description) {
    if (!has(key)) {
      refuse(key, "is missing. " + description);
    }
    return read(key, form, () -> "required", description);
  }

  public boolean has(String key) {
    return values.entries().containsKey(key);
  }

  /** The mapping under a key; an empty one if the key is absent. */
  public Section section(String key) {
    asked.add(key);
    return children.computeIfAbsent(
        key, absent -> new Section(mapping(key), pathTo(key), findings));
  }

  /** The mappings under a key, by the names that the user gave them. */
  public Map<String, Section> named(String key) {
    Section parent = section(key);
    Map<String, Section> named = new LinkedHashMap<>();
    for (String name :
        findings.describing ? Set.of(Declaration.ANY_NAME) : parent.values.entries().keySet()) {
      named.put(name, parent.section(name));
    }
    return named;
  }

  /** Notes a mistake in a key, such as a wrong combination. The message follows the key's name. */
  public void refuse(String key, String message) {
    String place = values.entries().getOrDefault(key, values).place();
    findings.mistakes.add(place + ": " + String.join(".", pathTo(key)) + " " + message);
  }

  private <T> Optional<T> read(
      String key, Form<T> form, Supplier<String> fallback, String description) {
    if (asked.add(key) && findings.describing) {
      findings.declared.add(
          new Declaration(pathTo(key), form.schema(), fallback.get(), description));
    }
    try {
      return Optional.ofNullable(values.entries().get(key)).map(form.reader());
    } catch (IllegalArgumentException e) {
      // The value is not repeated: it may be a secret.
      refuse(key, "is wrong: " + e.getMessage());
      return Optional.empty();
    }
  }

  private Value.Mapping mapping(String key) {
    Value value = values.entries().get(key);
    if (value instanceof Value.Mapping mapping) {
      return mapping;
    }
    if (value != null) {
      refuse(key, "is wrong: expected key: value pairs below it");
    }
    return Value.Mapping.empty(values.place());
  }

  private List<String> pathTo(String key) {
    return Stream.concat(path.stream(), Stream.of(key)).toList();
  }

  private void refuseUnknownKeys() {
    for (String key : values.entries().keySet()) {
      if (!asked.contains(key)) {
        refuse(
            key,
            Spelling.nearest(key, asked)
                .map(known -> "is not a setting; did you mean \"" + known + "\"?")
                .orElse("is not a setting; known here: " + String.join(", ", asked)));
      }
    }
    children.values().forEach(Section::refuseUnknownKeys);
  }
}
