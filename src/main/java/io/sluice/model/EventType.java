package io.sluice.model;

/** What an event is about. Users write these in kebab case. */
public enum EventType {
  LOADED,
  SKIPPED,
  PARTIAL,
  DEAD_LETTERED,
  BLOCKED,
  OUTAGE,
  RECOVERED,
  LATE
}
