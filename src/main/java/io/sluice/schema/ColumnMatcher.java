package io.sluice.schema;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the column that a name means, as a person would: exactly if it can, else by its letters.
 */
public final class ColumnMatcher {
  private final Map<String, String> byFolded = new HashMap<>();
  private final Map<String, List<String>> byLegal = new HashMap<>();
  private final Map<String, List<String>> byEssence = new HashMap<>();

  public ColumnMatcher(Collection<String> columns) {
    for (String column : columns) {
      byFolded.put(ColumnNames.folded(column), column);
      byLegal.computeIfAbsent(ColumnNames.legal(column), absent -> new ArrayList<>()).add(column);
      byEssence
          .computeIfAbsent(ColumnNames.essence(column), absent -> new ArrayList<>())
          .add(column);
    }
  }

  public Optional<String> find(String name) {
    return Optional.ofNullable(find(name, Set.of()));
  }

  private @Nullable String find(String name, Set<String> taken) {
    if (byFolded.isEmpty()) {
      return null;
    }
    String exact = byFolded.get(ColumnNames.folded(name));
    if (exact != null && !taken.contains(exact)) {
      return exact;
    }
    String near = only(byLegal.get(ColumnNames.legal(name)), taken);
    return near != null ? near : only(byEssence.get(ColumnNames.essence(name)), taken);
  }

  /** A different name for each header: a column's if it means one, else a new one. */
  public List<String> namesFor(List<String> headers) {
    List<String> names = ColumnNames.distinct(headers);
    if (byFolded.isEmpty()) {
      return names;
    }
    Set<String> taken = new HashSet<>();
    List<Integer> unmatched = new ArrayList<>();
    for (int i = 0; i < headers.size(); i++) {
      String exact =
          byFolded.getOrDefault(ColumnNames.folded(headers.get(i)), byFolded.get(names.get(i)));
      exact = exact != null && taken.contains(exact) ? byFolded.get(names.get(i)) : exact;
      if (exact != null && taken.add(exact)) {
        names.set(i, exact);
      } else {
        unmatched.add(i);
      }
    }
    Map<String, List<Integer>> suitors = new HashMap<>();
    for (int i : unmatched) {
      String near = find(names.get(i), taken);
      if (near != null) {
        suitors.computeIfAbsent(near, absent -> new ArrayList<>()).add(i);
      }
    }
    // Where two headers could mean one column, their order must not decide.
    suitors.forEach((column, indexes) -> {
      if (indexes.size() == 1) {
        names.set(indexes.getFirst(), column);
      }
    });
    return names;
  }

  private static @Nullable String only(@Nullable List<String> candidates, Set<String> taken) {
    return candidates != null && candidates.size() == 1 && !taken.contains(candidates.getFirst())
        ? candidates.getFirst()
        : null;
  }
}
