package io.sluice.config;

import io.sluice.settings.Mistakes;
import io.sluice.settings.Value;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/**
 * Turns YAML into values that know their place. Scalars stay text, so 007 and no keep their form.
 */
final class Yaml {
  private static final int MAX_DEPTH = 16;

  private final String file;
  private final Placeholders placeholders;

  private Yaml(String file, Placeholders placeholders) {
    this.file = file;
    this.placeholders = placeholders;
  }

  static Value.Mapping read(Path file, Placeholders placeholders) {
    try (InputStream text = Files.newInputStream(file)) {
      Yaml yaml = new Yaml(file.toString(), placeholders);
      Value root =
          yaml.parse(compose -> compose.composeInputStream(text))
              .orElse(Value.Mapping.empty(file.toString()));
      if (root instanceof Value.Mapping mapping) {
        return mapping;
      }
      throw mistake(root.place(), "expected key: value pairs");
    } catch (NoSuchFileException e) {
      throw mistake(
          file.toString(), "there is no such file. Name the configuration with --config.");
    } catch (IOException e) {
      throw mistake(file.toString(), "cannot be read: " + e);
    }
  }

  /** {@code a.b=c} as a mapping. A value in brackets or braces is YAML; any other is text. */
  static Value.Mapping assignment(String name, String text, Placeholders placeholders) {
    String place = "--set";
    boolean structured = text.matches("\\[.*]|\\{[^{].*}");
    Value value =
        structured
            ? new Yaml(place, placeholders)
                .parse(compose -> compose.composeString(text))
                .orElseThrow()
            : placeholders.value(place, text);
    List<String> keys = List.of(name.split("\\.", -1));
    for (int last = keys.size() - 1; last > 0; last--) {
      value = new Value.Mapping(place, Map.of(keys.get(last), value));
    }
    return new Value.Mapping(place, Map.of(keys.getFirst(), value));
  }

  private Optional<Value> parse(Function<Compose, Optional<Node>> source) {
    try {
      return source
          .apply(new Compose(LoadSettings.builder().build()))
          .map(node -> value(node, place(node.getStartMark()), 0));
    } catch (MarkedYamlEngineException e) {
      // The parser's own message quotes the line, which may hold a secret.
      throw mistake(place(e.getProblemMark()), "this is not YAML: " + e.getProblem());
    } catch (YamlEngineException e) {
      throw mistake(file, "this is not YAML in UTF-8: " + e.getMessage());
    }
  }

  private Value value(Node node, String place, int depth) {
    if (depth > MAX_DEPTH) {
      throw mistake(place, "is nested too deeply");
    }
    if (node instanceof ScalarNode scalar) {
      return placeholders.value(place, scalar.getValue());
    }
    if (node instanceof SequenceNode sequence) {
      return new Value.Sequence(
          place,
          sequence.getValue().stream()
              .map(item -> value(item, place(item.getStartMark()), depth + 1))
              .toList());
    }
    Map<String, Value> entries = new LinkedHashMap<>();
    for (NodeTuple entry : ((MappingNode) node).getValue()) {
      String keyPlace = place(entry.getKeyNode().getStartMark());
      if (!(entry.getKeyNode() instanceof ScalarNode key)) {
        throw mistake(keyPlace, "put quotes around a value that starts with {{");
      }
      boolean blank =
          entry.getValueNode() instanceof ScalarNode scalar
              && scalar.isPlain()
              && scalar.getValue().isEmpty();
      if (!blank
          && entries.put(key.getValue(), value(entry.getValueNode(), keyPlace, depth + 1))
              != null) {
        throw mistake(keyPlace, key.getValue() + " is set twice; remove one");
      }
    }
    return new Value.Mapping(place, entries);
  }

  private String place(Optional<Mark> mark) {
    return file + mark.map(at -> ":" + (at.getLine() + 1) + ":" + (at.getColumn() + 1)).orElse("");
  }

  private static Mistakes mistake(String place, String message) {
    return new Mistakes(List.of(place + ": " + message));
  }
}
