package io.sluice.plan;

import io.sluice.model.Mode;
import io.sluice.schema.ColumnType;
import io.sluice.schema.Evidence;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The columns that a file, a delivery or a batch brings, and what their values have shown. */
final class Supply {
  final Map<String, Slot> slots = new LinkedHashMap<>();
  final Set<String> ignored = new LinkedHashSet<>();
  final Set<String> clashes = new LinkedHashSet<>();
  boolean hasDeleteColumn;
  private final Map<String, Evidence> evidence = new ConcurrentHashMap<>();

  static Supply of(Binding binding) {
    Supply supply = new Supply();
    supply.add(binding);
    return supply;
  }

  void add(Binding binding) {
    slots.putAll(binding.slots());
    ignored.addAll(binding.ignored());
    clashes.addAll(binding.clashes());
    hasDeleteColumn |= binding.deleteColumn() >= 0;
  }

  void add(Supply other) {
    slots.putAll(other.slots);
    ignored.addAll(other.ignored);
    other.evidence.forEach(this::learn);
  }

  /** Workers call this and {@link #learn} side by side. */
  Evidence evidence(String slot) {
    return evidence.getOrDefault(slot, Evidence.NONE);
  }

  void learn(String slot, Evidence found) {
    evidence.merge(slot, found, Evidence::join);
  }

  /** The type that a new column gets. */
  ColumnType typeOf(Slot slot, PlanSettings settings) {
    return slot.type() != null
        ? slot.type()
        : evidence(slot.name()).type(settings.varcharLength(), slot.need() == Slot.Need.KEY);
  }

  /** The columns that these have and the others lack. */
  List<Slot> beyond(Supply others) {
    List<Slot> extra = new ArrayList<>();
    for (Slot slot : slots.values()) {
      if (!others.slots.containsKey(slot.name())) {
        extra.add(slot);
      }
    }
    return extra;
  }

  /**
   * Whether one COPY for both, with NULL where one lacks a column, gives the rows that two would.
   */
  boolean sharesCopyWith(Supply other, Mode mode) {
    List<Slot> differing = beyond(other);
    differing.addAll(other.beyond(this));
    return differing.isEmpty()
        || (mode != Mode.UPSERT && differing.stream().allMatch(Slot::isNullWhenAbsent));
  }

  List<Slot> newSlots() {
    List<Slot> fresh = new ArrayList<>();
    for (Slot slot : slots.values()) {
      if (slot.existing() == null) {
        fresh.add(slot);
      }
    }
    return fresh;
  }

  boolean contradicts(Supply other) {
    return newSlots().stream()
        .anyMatch(slot -> evidence(slot.name()).contradicts(other.evidence(slot.name())));
  }
}
