package io.sluice.source;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import io.sluice.model.Delivery;
import io.sluice.model.Printable;
import io.sluice.model.SluiceException;
import java.io.InputStream;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.apache.camel.util.function.Suppliers;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The inbox of a source that is archived: what waits is what lies in {@code claimed/}. */
final class ClaimingInbox implements Inbox {
  static final String HOME = ".sluice";
  private static final Logger LOG = LoggerFactory.getLogger(ClaimingInbox.class);

  private record Listed(Claim claim, Delivery delivery) {}

  private final RenamingStorage storage;
  private final Home home;
  private final Selection selection;
  private final Readiness readiness;
  private final DeadLetters deadLetters;
  private final Archive archive;
  private final Claimer claimer;
  private final AtomicLong arrivals;

  /** What {@link #waiting} handed out, by id and attempt. */
  private final Map<String, Listed> listed = new ConcurrentHashMap<>();

  private final Resettling resettling;
  private final Set<Claim> empty = ConcurrentHashMap.newKeySet();

  ClaimingInbox(
      RenamingStorage storage,
      Home home,
      SourceSettings settings,
      Readiness readiness,
      DeadLetters deadLetters,
      Archive archive,
      AtomicLong arrivals) {
    this.storage = storage;
    this.home = home;
    this.selection = new Selection(settings);
    this.readiness = readiness;
    this.deadLetters = deadLetters;
    this.archive = archive;
    this.claimer = new Claimer(storage, home, settings.control());
    this.arrivals = arrivals;
    resettling = new Resettling(settings.ready().settle());
  }

  @Override
  public void admit(Readiness.Verdict verdict, BooleanSupplier stopping) {
    // Had they to settle anew after a failure, later files would pass them.
    verdict.finished().forEach(arrival -> readiness.announceAgain(arrival.name()));
    arrivals.addAndGet(claimer.finishInterrupted());
    arrivals.addAndGet(resettling.lookAgain(this::parcel));
    if (!verdict.finished().isEmpty()) {
      claimAll(verdict.finished(), stopping);
    }
  }

  private void claimAll(List<Arrival> finished, BooleanSupplier stopping) {
    claimer.prepare();
    SluiceException refusal = null;
    for (Arrival arrival : finished) {
      if (stopping.getAsBoolean()) {
        break;
      }
      try {
        // Whoever was first may have stopped halfway, and the next file must not pass this one.
        arrivals.addAndGet(claimer.claim(arrival) ? 1 : claimer.finishInterrupted());
        // An equal file may take its place.
        readiness.forget(arrival.name());
      } catch (SluiceException e) {
        if (e.kind() == SluiceException.Kind.OUTAGE) {
          throw e;
        }
        // A file that may not be moved holds up no other.
        refusal = requireNonNullElse(refusal, e);
      }
    }
    claimer.sync();
    if (refusal != null) {
      throw refusal;
    }
  }

  @Override
  public Backlog waiting(int limit) {
    List<Claim> claims = claimer.claims();
    if (claims.isEmpty()) {
      // An unmounted disk must not pass for an empty queue.
      storage.reach();
    }
    PriorityQueue<Claim> queue =
        new PriorityQueue<>(
            Math.max(1, claims.size()), comparing(Claim::id).thenComparingInt(Claim::attempt));
    queue.addAll(claims);
    List<Delivery> oldest = new ArrayList<>();
    Instant since = null;
    // Even at a limit of 0 the oldest is looked at, to tell a delivery from a crash's empty folder.
    while (!queue.isEmpty() && oldest.size() < Math.max(1, limit)) {
      Claim claim = queue.remove();
      Optional<Listed> found = describe(claim);
      if (found.isPresent()) {
        oldest.add(found.get().delivery());
        since =
            since != null
                ? since
                : Collections.min(List.of(DeliveryIds.timeOf(claim.id()), Instant.now()));
      }
    }
    Set<Claim> present = new HashSet<>(claims);
    listed.values().removeIf(known -> !present.contains(known.claim()));
    resettling.keepOnly(present);
    long bytes =
        oldest.stream().mapToLong(Delivery::bytes).sum()
            + queue.stream().mapToLong(Claim::bytes).sum();
    return new Backlog(
        oldest.subList(0, Math.min(limit, oldest.size())),
        (long) oldest.size() + queue.size(),
        bytes,
        Optional.ofNullable(since));
  }

  private Optional<Listed> describe(Claim claim) {
    String key = claim.key();
    Listed known = listed.get(key);
    // On a server each look costs round trips, and changed() asks again before every commit.
    if (known != null && storage instanceof SftpStorage) {
      return Optional.of(known);
    }
    Optional<Parcel> parcel = parcel(claim);
    if (parcel.isEmpty()) {
      empty.add(claim);
    }
    Optional<Listed> found =
        parcel
            .filter(files -> resettling.isStill(claim, files))
            .map(files ->
                new Listed(
                    claim,
                    files.delivery(selection.settings().control(), () -> listed.remove(key))));
    found.ifPresent(fresh -> listed.put(key, fresh));
    return found;
  }

  private Optional<Parcel> parcel(Claim claim) {
    return Parcel.in(
        storage, claimer.folder(claim), claim.id(), claim.attempt(), claim.origin(), selection);
  }

  @Override
  public int unsettled() {
    return resettling.count();
  }

  @Override
  public List<Delivery> changed(List<Delivery> deliveries) {
    Function<String, Optional<Claim>> claims = claimFinder();
    List<Delivery> changed = new ArrayList<>();
    for (Delivery delivery : deliveries) {
      Optional<Claim> claim = claims.apply(Label.key(delivery));
      if (claim.filter(found -> isAsListed(found, delivery)).isEmpty()) {
        changed.add(delivery);
        listed.remove(Label.key(delivery));
        claim.ifPresent(found -> parcel(found).ifPresent(now -> resettling.saw(found, now)));
      }
    }
    return changed;
  }

  private boolean isAsListed(Claim claim, Delivery delivery) {
    if (claim.origin() == Origin.GROUP) {
      return parcel(claim).filter(now -> now.matches(delivery)).isPresent();
    }
    return storage
        .changed(
            delivery.files().stream()
                .map(file ->
                    new Entry(
                        claimer.folder(claim) + "/" + file.name(),
                        file.bytes(),
                        file.modified(),
                        ""))
                .toList())
        .isEmpty();
  }

  /** Finds claims by what was handed out or else, for any number of deliveries, by one listing. */
  private Function<String, Optional<Claim>> claimFinder() {
    Supplier<Map<String, Claim>> all =
        Suppliers.memorize(() ->
            claimer.claims().stream()
                .collect(toMap(claim -> claim.key(), claim -> claim, (one, other) -> one)));
    return key -> {
      return Optional.ofNullable(listed.get(key))
          .map(Listed::claim)
          .or(() -> Optional.ofNullable(all.get().get(key)));
    };
  }

  @Override
  public boolean onlySettled(Delivery delivery) {
    return claimFinder()
        .apply(Label.key(delivery))
        .filter(claim -> claim.origin() == Origin.SETTLED && claim.attempt() == 1)
        .isPresent();
  }

  @Override
  public void archive(List<Delivery> deliveries, ToLongFunction<Delivery> loadedBytes) {
    if (deliveries.isEmpty()) {
      return;
    }
    String shelf = archive.currentShelf();
    Function<String, Optional<Claim>> claims = claimFinder();
    for (Delivery delivery : deliveries) {
      claims
          .apply(Label.key(delivery))
          .ifPresent(claim -> {
            boolean asListed = isAsListed(claim, delivery);
            // The name keeps the size that was loaded; the sweep compares the file with it.
            String target = shelf + "/" + claim.withBytes(loadedBytes.applyAsLong(delivery));
            if (storage.move(claimer.folder(claim), target) && !asListed) {
              LOG.warn(
                  "{} changed while it was being committed. It is now in {}; rows added to its end become a dead letter.",
                  Printable.of(delivery.name()),
                  storage.url(target));
            }
            forget(claim);
          });
    }
  }

  @Override
  public void bury(Delivery delivery) {
    claimFinder()
        .apply(Label.key(delivery))
        .ifPresent(claim -> {
          String files = DeadLetters.filesOf(claim.id(), claim.attempt());
          if (!storage.names(claimer.folder(claim)).isEmpty()) {
            deadLetters.raise(
                Label.of(
                    claim.id(),
                    claim.attempt(),
                    delivery.name(),
                    claim.origin(),
                    files,
                    delivery.files().size()));
            storage.move(claimer.folder(claim), home.path(files));
          }
          forget(claim);
        });
  }

  private void forget(Claim claim) {
    listed.remove(claim.key());
    resettling.forget(claim);
  }

  @Override
  public boolean replay(Label letter, long bytes) {
    storage.makeFolders(home.path(Claimer.CLAIMED));
    if (!storage.move(
        home.path(letter.folder()),
        claimer.folder(new Claim(letter.id(), letter.attempt() + 1, letter.origin(), bytes)))) {
      return false;
    }
    claimer.sync();
    shelveReport(letter);
    return true;
  }

  private void shelveReport(Label letter) {
    storage.move(
        deadLetters.folder(letter.key()), archive.currentShelf() + "/" + letter.key() + ".report");
  }

  @Override
  public Set<String> replayed() {
    return Set.of();
  }

  @Override
  public void store(String name, InputStream content) {
    storage.reach();
    claimer.store(name, content);
  }

  @Override
  public List<Label> sweep(LateRows lateRows) {
    Set<Claim> seenEmpty = Set.copyOf(empty);
    empty.removeAll(seenEmpty);
    claimer.sweep(seenEmpty);
    // A label with no files is a burial under way or, if nothing waits, a replay cut short.
    Function<String, Optional<Claim>> claims = claimFinder();
    deadLetters.emptied().stream()
        .filter(letter -> claims.apply(letter.key()).isEmpty() && deadLetters.isEmptied(letter))
        .forEach(this::shelveReport);
    return archive.sweep(lateRows);
  }
}
