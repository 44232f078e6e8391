package io.sluice.source;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.sluice.model.Delivery;
import io.sluice.model.Printable;
import io.sluice.model.SluiceException;
import java.io.File;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.ToLongFunction;

/** The inbox of one {@code load}: new deliveries of files that stay where they are. */
final class GivenFiles implements Inbox {
  private final DeadLetters deadLetters;
  private final Tickets tickets;
  private final ControlSettings control;
  private final Instant since = Instant.now();
  private final Map<String, Parcel> waiting = new LinkedHashMap<>();

  GivenFiles(
      List<Path> files,
      boolean oneDelivery,
      ControlSettings control,
      DeadLetters deadLetters,
      Tickets tickets) {
    this.deadLetters = deadLetters;
    this.tickets = tickets;
    this.control = control;
    DeliveryIds ids = new DeliveryIds();
    List<Path> distinct =
        files.stream().map(file -> file.toAbsolutePath().normalize()).distinct().toList();
    for (List<Path> members :
        oneDelivery && !files.isEmpty()
            ? List.of(distinct)
            : distinct.stream().map(List::of).toList()) {
      String id = ids.next();
      waiting.put(id, parcel(id, members));
    }
  }

  private Parcel parcel(String id, List<Path> members) {
    Path shared = requireNonNullElse(members.getFirst().getParent(), members.getFirst());
    for (Path member : members) {
      while (!member.startsWith(shared)) {
        shared = requireNonNull(shared.getParent());
      }
    }
    Path root = shared;
    return parcel(
        id,
        new LocalStorage(root, true),
        members.stream()
            .map(file -> root.relativize(file).toString().replace(File.separatorChar, '/'))
            .toList());
  }

  private Parcel parcel(String id, Storage storage, List<String> names) {
    List<Entry> files =
        names.stream()
            .map(name ->
                storage
                    .stat(name)
                    .orElseThrow(() ->
                        SluiceException.blocked(
                            "Cannot load "
                                + Printable.of(storage.url(name))
                                + ": there is no such file. Name files, not folders or pipes.")))
            .toList();
    Entry totals =
        files.size() > 1
            ? null
            : control
                .file()
                .filter(file -> file.from() != Companion.From.GROUP)
                .flatMap(file -> storage.stat(file.of(names.getFirst())))
                .orElse(null);
    return new Parcel(
        id,
        1,
        names.getFirst() + (names.size() > 1 ? " and " + (names.size() - 1) + " more" : ""),
        Origin.WRITTEN,
        storage,
        "",
        files,
        totals);
  }

  @Override
  public void admit(Readiness.Verdict verdict, BooleanSupplier stopping) {
    throw new IllegalStateException("the files of a load are not watched");
  }

  @Override
  public synchronized Backlog waiting(int limit) {
    return new Backlog(
        waiting.values().stream()
            .limit(limit)
            .map(parcel -> parcel.delivery(control, () -> {}))
            .toList(),
        waiting.size(),
        waiting.values().stream().mapToLong(Parcel::bytes).sum(),
        waiting.isEmpty() ? Optional.empty() : Optional.of(since));
  }

  @Override
  public int unsettled() {
    return 0;
  }

  @Override
  public synchronized List<Delivery> changed(List<Delivery> deliveries) {
    return deliveries.stream()
        .filter(delivery -> {
          Parcel now =
              waiting.computeIfPresent(
                  delivery.id(),
                  (id, before) ->
                      parcel(
                          id, before.storage(), before.files().stream().map(Entry::path).toList()));
          return now == null || !now.matches(delivery);
        })
        .toList();
  }

  @Override
  public boolean onlySettled(Delivery delivery) {
    return false;
  }

  @Override
  public synchronized void archive(
      List<Delivery> deliveries, ToLongFunction<Delivery> loadedBytes) {
    deliveries.forEach(delivery -> waiting.remove(delivery.id()));
  }

  @Override
  public synchronized void bury(Delivery delivery) {
    Optional.ofNullable(waiting.get(delivery.id())).ifPresent(deadLetters::raiseCopy);
    waiting.remove(delivery.id());
  }

  @Override
  public boolean replay(Label letter, long bytes) {
    throw notWatched();
  }

  @Override
  public Set<String> replayed() {
    return tickets.replayed();
  }

  @Override
  public void store(String name, InputStream content) {
    throw notWatched();
  }

  private static SluiceException notWatched() {
    return SluiceException.blocked(
        "A load takes only the files that it was given. Run sluice load on the file.");
  }

  @Override
  public List<Label> sweep(LateRows lateRows) {
    return List.of();
  }
}
