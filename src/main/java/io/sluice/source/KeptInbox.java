package io.sluice.source;

import io.sluice.model.Delivery;
import java.io.InputStream;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/**
 * The inbox of a source that never changes. What waits is held in memory; after a restart every
 * file waits again under the same id, and the ledger says which are done.
 */
final class KeptInbox implements Inbox {
  private record Waiting(String id, Arrival arrival, Instant since) {}

  private final String feed;
  private final Storage storage;
  private final SourceSettings settings;
  private final Readiness readiness;
  private final DeadLetters deadLetters;
  private final Tickets tickets;
  private final AtomicLong arrivals;
  private final NavigableMap<Arrival, Waiting> queue;
  private final Map<String, Waiting> byId = new LinkedHashMap<>();
  private final Map<String, Delivery> described = new ConcurrentHashMap<>();
  private long bytes;

  KeptInbox(
      String feed,
      Storage storage,
      SourceSettings settings,
      Readiness readiness,
      DeadLetters deadLetters,
      Tickets tickets,
      AtomicLong arrivals) {
    this.feed = feed;
    this.storage = storage;
    this.settings = settings;
    this.readiness = readiness;
    this.deadLetters = deadLetters;
    this.tickets = tickets;
    this.arrivals = arrivals;
    queue = new TreeMap<>(Arrival.order(settings.order()));
  }

  @Override
  public synchronized void admit(Readiness.Verdict verdict, BooleanSupplier stopping) {
    verdict.withdrawn().stream()
        .map(queue::get)
        .filter(Objects::nonNull)
        .forEach(waiting -> remove(waiting.id()));
    Instant now = Instant.now();
    for (Arrival arrival : verdict.finished()) {
      Waiting waiting =
          new Waiting(DeliveryIds.ofKept(feed, storage, arrival.files()), arrival, now);
      queue.put(arrival, waiting);
      byId.put(waiting.id(), waiting);
      bytes += arrival.bytes();
    }
    arrivals.addAndGet(verdict.finished().size());
  }

  private synchronized void remove(String id) {
    Waiting waiting = byId.remove(id);
    if (waiting != null) {
      queue.remove(waiting.arrival());
      bytes -= waiting.arrival().bytes();
    }
    described.remove(id);
  }

  private synchronized Optional<Parcel> parcel(Delivery delivery) {
    return Optional.ofNullable(delivery.attempt() == 1 ? byId.get(delivery.id()) : null)
        .map(this::parcel);
  }

  private Parcel parcel(Waiting waiting) {
    Arrival arrival = waiting.arrival();
    return new Parcel(
        waiting.id(),
        1,
        arrival.name(),
        arrival.origin(),
        storage,
        "",
        arrival.files(),
        arrival.control());
  }

  @Override
  public Backlog waiting(int limit) {
    Backlog ticketed = tickets.waiting(limit);
    List<Waiting> first;
    Backlog totals;
    synchronized (this) {
      first = queue.values().stream().limit(limit - ticketed.oldest().size()).toList();
      totals =
          new Backlog(
              List.of(),
              queue.size() + ticketed.deliveries(),
              bytes + ticketed.bytes(),
              Stream.concat(
                      byId.values().stream().limit(1).map(Waiting::since),
                      ticketed.since().stream())
                  .min(Comparator.naturalOrder()));
    }
    List<Delivery> oldest = new ArrayList<>(ticketed.oldest());
    for (Waiting waiting : first) {
      oldest.add(
          described.computeIfAbsent(
              waiting.id(), id -> parcel(waiting).delivery(settings.control(), () -> {})));
    }
    return new Backlog(oldest, totals.deliveries(), totals.bytes(), totals.since());
  }

  @Override
  public int unsettled() {
    return 0;
  }

  @Override
  public List<Delivery> changed(List<Delivery> deliveries) {
    Set<Entry> different =
        storage.changed(
            deliveries.stream()
                .flatMap(delivery -> parcel(delivery).stream())
                .flatMap(parcel -> parcel.files().stream())
                .toList());
    List<Delivery> changed = new ArrayList<>();
    for (Delivery delivery : deliveries) {
      Optional<Parcel> parcel = parcel(delivery);
      if (parcel.isEmpty()) {
        if (!tickets.isAsListed(delivery)) {
          changed.add(delivery);
        }
      } else if (parcel.get().files().stream().anyMatch(different::contains)) {
        changed.add(delivery);
        remove(delivery.id());
        readiness.forget(parcel.get().name());
      }
    }
    return changed;
  }

  @Override
  public boolean onlySettled(Delivery delivery) {
    // One that is no longer here has changed, or another thread has dealt with it.
    return parcel(delivery)
        .map(parcel -> parcel.origin() == Origin.SETTLED)
        .orElseGet(() -> !tickets.has(delivery));
  }

  @Override
  public void archive(List<Delivery> deliveries, ToLongFunction<Delivery> loadedBytes) {
    deliveries.forEach(this::finish);
  }

  @Override
  public void bury(Delivery delivery) {
    parcel(delivery).or(() -> tickets.parcel(delivery)).ifPresent(deadLetters::raiseCopy);
    finish(delivery);
  }

  private void finish(Delivery delivery) {
    tickets.close(delivery);
    if (delivery.attempt() == 1) {
      remove(delivery.id());
    }
  }

  @Override
  public boolean replay(Label letter, long size) {
    tickets.issue(letter.nextAttempt());
    return true;
  }

  @Override
  public Set<String> replayed() {
    return tickets.replayed();
  }

  @Override
  public void store(String name, InputStream content) {
    tickets.store(name, content);
  }

  @Override
  public List<Label> sweep(LateRows lateRows) {
    tickets.sweep();
    return List.of();
  }
}
