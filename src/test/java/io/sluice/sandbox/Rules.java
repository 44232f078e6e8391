package io.sluice.sandbox;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;

/** The faults set on one server: which events each one matches, and what it does to them. */
final class Rules<E, A> {
  private record Rule<E, A>(Predicate<E> matches, A action, Injected fault) {}

  private final List<Rule<E, A>> rules = new CopyOnWriteArrayList<>();

  Injected add(Predicate<E> matches, A action) {
    return add(matches, action, new Injected());
  }

  Injected add(Predicate<E> matches, A action, Injected fault) {
    rules.add(new Rule<>(matches, action, fault));
    return fault;
  }

  /** Fires the first fault that matches and is not spent. */
  Optional<A> fire(E event) {
    for (Rule<E, A> rule : rules) {
      if (rule.matches().test(event) && rule.fault().fire()) {
        return Optional.of(rule.action());
      }
    }
    return Optional.empty();
  }

  void clear() {
    rules.forEach(rule -> rule.fault().clear());
    rules.clear();
  }
}
