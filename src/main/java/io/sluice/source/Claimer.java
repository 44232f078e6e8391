package io.sluice.source;

import static java.util.Comparator.comparing;

import io.sluice.model.Printable;
import io.sluice.model.SluiceException;
import java.io.InputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Moves finished files into {@code claimed/}. A file or a group takes one rename. A file with a
 * marker or control file is gathered in {@code claiming/}, marker first, so that no crash leaves a
 * marker behind to approve the next upload; whoever finds such a folder finishes the job.
 */
final class Claimer {
  static final String CLAIMED = "claimed";
  private static final String CLAIMING = "claiming";
  private static final String INCOMING = "incoming";
  static final Duration ABANDONED = Duration.ofDays(1);

  private final RenamingStorage storage;
  private final Home home;
  private final ControlSettings control;
  private final DeliveryIds ids = new DeliveryIds();

  /** A listing that ran beside these claims could show a later one without an earlier one. */
  private final Lock ordering = new ReentrantLock(true);

  Claimer(RenamingStorage storage, Home home, ControlSettings control) {
    this.storage = storage;
    this.home = home;
    this.control = control;
  }

  String folder(Claim claim) {
    return home.path(CLAIMED + "/" + claim);
  }

  List<Claim> claims() {
    ordering.lock();
    try {
      return claimsIn(CLAIMED);
    } finally {
      ordering.unlock();
    }
  }

  private List<Claim> claimsIn(String folder) {
    return storage.names(home.path(folder)).stream()
        .map(Claim::parse)
        .flatMap(Optional::stream)
        .toList();
  }

  /** Call before a run of claims. */
  void prepare() {
    home.prepare();
    storage.makeFolders(home.path(CLAIMED));
    claims().stream().map(Claim::id).max(Comparator.naturalOrder()).ifPresent(ids::follow);
  }

  void sync() {
    storage.sync(home.path(CLAIMED));
  }

  /** False if the file has changed since the poll, or another instance was first. */
  boolean claim(Arrival arrival) {
    if (!storage.changed(arrival.files()).isEmpty()) {
      return false;
    }
    ordering.lock();
    try {
      Claim claim = new Claim(ids.next(), 1, arrival.origin(), arrival.bytes());
      Entry first = arrival.marker() != null ? arrival.marker() : arrival.control();
      if (first == null || arrival.origin() == Origin.GROUP) {
        return moveInto(folder(claim), arrival.name(), arrival.name());
      }
      String folder = home.path(CLAIMING + "/" + claim);
      // Made now and never again: an instance that wakes from a pause must find its folder gone,
      // not fill it anew with the next upload under an id that is already loaded.
      storage.makeFolders(Names.parent(folder + "/" + arrival.name()));
      if (arrival.control() != null) {
        storage.makeFolders(Names.parent(folder + "/" + Parcel.CONTROL + "/" + arrival.name()));
      }
      String below = first.equals(arrival.control()) ? Parcel.CONTROL : Parcel.MARKER;
      return moveInto(folder, first.path(), below + "/" + arrival.name()) && finish(claim);
    } finally {
      ordering.unlock();
    }
  }

  private boolean moveInto(String folder, String path, String name) {
    boolean moved = false;
    try {
      storage.makeFolders(Names.parent(folder + "/" + name));
      moved = storage.move(path, folder + "/" + name);
      return moved;
    } finally {
      if (!moved) {
        deleteIfUnused(folder);
      }
    }
  }

  private void deleteIfUnused(String folder) {
    if (storage.files(folder).isEmpty()) {
      storage.deleteEmpty(folder);
    }
  }

  /** Finishes the claims that a crash cut short, and says how many there were. */
  long finishInterrupted() {
    return claimsIn(CLAIMING).stream().sorted(comparing(Claim::id)).filter(this::finish).count();
  }

  private boolean finish(Claim claim) {
    String folder = home.path(CLAIMING + "/" + claim);
    List<String> gathered =
        storage.files(folder).stream().map(file -> Names.below(folder, file.path())).toList();
    if (gathered.isEmpty()) {
      return false;
    }
    if (gathered.stream().allMatch(path -> path.startsWith("."))) {
      String name = gathered.getFirst().substring(gathered.getFirst().indexOf('/') + 1);
      if (control.file().isPresent()
          && gathered.stream().noneMatch(path -> path.startsWith(Parcel.CONTROL))) {
        storage.move(control.file().get().of(name), folder + "/" + Parcel.CONTROL + "/" + name);
      }
      storage.move(name, folder + "/" + name);
    }
    return storage.move(folder, folder(claim));
  }

  void store(String name, InputStream content) {
    home.prepare();
    String folder = home.path(INCOMING + "/" + ids.next());
    try {
      storage.write(folder + "/" + name, content);
      long bytes = storage.stat(folder + "/" + name).map(Entry::bytes).orElse(0L);
      prepare();
      if (!storage.move(folder, folder(new Claim(ids.next(), 1, Origin.WRITTEN, bytes)))) {
        throw SluiceException.outage(
            storage.url(folder)
                + " was removed while "
                + Printable.of(name)
                + " was stored. Send it again.");
      }
      sync();
    } finally {
      storage.deleteTree(folder);
    }
  }

  /** Removes what crashes left: half-stored files, and claims that never got their data. */
  void sweep(Set<Claim> seenEmpty) {
    storage.names(home.path(INCOMING)).stream()
        .filter(DeliveryIds.ID.asMatchPredicate())
        .filter(Claimer::isAbandoned)
        .forEach(id -> storage.deleteTree(home.path(INCOMING + "/" + id)));
    claimsIn(CLAIMING).stream()
        .filter(claim -> isAbandoned(claim.id()))
        .forEach(claim -> deleteIfUnused(home.path(CLAIMING + "/" + claim)));
    for (Claim claim : seenEmpty) {
      if (isAbandoned(claim.id())
          && storage.files(folder(claim)).stream()
              .allMatch(file -> Names.below(folder(claim), file.path()).startsWith("."))) {
        storage.deleteTree(folder(claim) + "/" + Parcel.MARKER);
        storage.deleteTree(folder(claim) + "/" + Parcel.CONTROL);
        storage.deleteEmpty(folder(claim));
      }
    }
  }

  private static boolean isAbandoned(String id) {
    return DeliveryIds.timeOf(id).isBefore(Instant.now().minus(ABANDONED));
  }
}
