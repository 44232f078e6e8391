package io.sluice.settings;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** A piece of configuration, with the place where it was written. */
public sealed interface Value {
  /** Such as {@code sluice.yaml:7:5} or {@code --set}. */
  String place();

  record Scalar(String place, String text) implements Value {}

  /** Text that is kept elsewhere, such as in a file, and may change there. */
  record Lookup(String place, Supplier<String> current) implements Value {}

  record Sequence(String place, List<Value> items) implements Value {}

  record Mapping(String place, Map<String, Value> entries) implements Value {
    public static Mapping empty(String place) {
      return new Mapping(place, Map.of());
    }

    /** This mapping with the other laid over it, key by key at every depth. */
    public Mapping overlaid(Mapping top) {
      Map<String, Value> merged = new LinkedHashMap<>(entries);
      top.entries.forEach((key, value) ->
          merged.merge(
              key,
              value,
              (below, above) ->
                  below instanceof Mapping b && above instanceof Mapping a
                      ? b.overlaid(a)
                      : above));
      return new Mapping(top.place, merged);
    }
  }
}
