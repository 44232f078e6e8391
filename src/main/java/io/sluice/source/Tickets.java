package io.sluice.source;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toSet;

import io.sluice.model.Delivery;
import io.sluice.model.Report;
import java.io.InputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * What waits on a kept source without being in it: replays, and files from users' routes. Each has
 * a label in {@code waiting/}, named by id and attempt, so two who replay at once write the same
 * one.
 */
final class Tickets {
  private static final String WAITING = "waiting";
  private static final String STORED = "stored";
  private static final Duration ABANDONED = Duration.ofDays(1);

  private record Ticket(Label label, Instant since, Parcel parcel, Delivery delivery) {}

  private final Home home;
  private final Storage storage;
  private final Selection selection;
  private final DeliveryIds ids = new DeliveryIds();
  private final Map<String, Ticket> listed = new ConcurrentHashMap<>();

  Tickets(Home home, SourceSettings settings) {
    this.home = home;
    storage = home.storage();
    selection = new Selection(settings);
  }

  void issue(Label label) {
    label.write(storage, pathOf(label.key()));
  }

  void store(String name, InputStream content) {
    home.prepare();
    String id = ids.next();
    Label label = Label.of(id, 1, name, Origin.WRITTEN, STORED + "/" + id, 1);
    storage.write(home.path(label.folder() + "/" + name), content);
    issue(label);
  }

  Backlog waiting(int limit) {
    List<Entry> files =
        storage.files(home.path(WAITING)).stream()
            .filter(file -> !Names.isTemporary(Names.last(file.path())))
            .sorted(comparing(Entry::modified).thenComparing(Entry::path))
            .toList();
    listed.keySet().retainAll(files.stream().map(file -> Names.last(file.path())).collect(toSet()));
    List<Ticket> tickets = files.stream().flatMap(file -> describe(file).stream()).toList();
    return new Backlog(
        tickets.stream().limit(limit).map(Ticket::delivery).toList(),
        tickets.size(),
        tickets.stream().mapToLong(ticket -> ticket.parcel().bytes()).sum(),
        tickets.stream().findFirst().map(Ticket::since));
  }

  private Optional<Ticket> describe(Entry file) {
    String key = Names.last(file.path());
    if (storage instanceof S3Storage && listed.containsKey(key)) {
      return Optional.ofNullable(listed.get(key));
    }
    Label label = Label.read(storage, file);
    Optional<Ticket> ticket =
        parcel(label)
            .map(parcel ->
                new Ticket(
                    label,
                    file.modified(),
                    parcel,
                    parcel.delivery(selection.settings().control(), () -> listed.remove(key))));
    ticket.ifPresentOrElse(found -> listed.put(key, found), () -> close(label));
    return ticket;
  }

  private Optional<Parcel> parcel(Label label) {
    return Parcel.in(
            storage,
            home.path(label.folder()),
            label.id(),
            label.attempt(),
            label.origin(),
            selection)
        .map(parcel -> parcel.named(label.name()));
  }

  Optional<Parcel> parcel(Delivery delivery) {
    return ticket(delivery).flatMap(ticket -> parcel(ticket.label()));
  }

  boolean has(Delivery delivery) {
    return ticket(delivery).isPresent();
  }

  boolean isAsListed(Delivery delivery) {
    boolean same = parcel(delivery).filter(parcel -> parcel.matches(delivery)).isPresent();
    if (!same) {
      listed.remove(Label.key(delivery));
    }
    return same;
  }

  private Optional<Ticket> ticket(Delivery delivery) {
    return Optional.ofNullable(listed.get(Label.key(delivery)));
  }

  void close(Delivery delivery) {
    ticket(delivery).ifPresent(ticket -> close(ticket.label()));
  }

  /** The ticket goes last, so that a crash leaves something to finish the job by. */
  private void close(Label label) {
    if (label.attempt() == 1) {
      storage.deleteTree(home.path(label.folder()));
    } else {
      String letter = home.path(Names.parent(label.folder()));
      storage.delete(letter + "/" + Report.JSON_FILE);
      storage.deleteTree(letter);
    }
    storage.delete(pathOf(label.key()));
    listed.remove(label.key());
  }

  /** The ids and attempts that wait, as replays or not. */
  Set<String> replayed() {
    return Set.copyOf(storage.names(home.path(WAITING)));
  }

  /** Removes stored files whose ticket a crash prevented; their senders got no answer. */
  void sweep() {
    Instant cutoff = Instant.now().minus(ABANDONED);
    for (Entry file : storage.files(home.path(STORED))) {
      String id = Names.below(home.path(STORED), file.path()).replaceFirst("(?s)/.*", "");
      if (file.modified().isBefore(cutoff) && storage.stat(pathOf(Label.key(id, 1))).isEmpty()) {
        storage.deleteTree(home.path(STORED + "/" + id));
      }
    }
  }

  private String pathOf(String key) {
    return home.path(WAITING + "/" + key);
  }
}
