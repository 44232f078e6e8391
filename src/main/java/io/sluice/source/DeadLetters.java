package io.sluice.source;

import static java.util.stream.Collectors.toSet;

import io.sluice.model.Delivery;
import io.sluice.model.Printable;
import io.sluice.model.Report;
import io.sluice.model.SluiceException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/**
 * A feed's {@code dead/} folder. Each attempt has a folder in it, which gets its report before the
 * ledger is written and becomes a dead letter only afterwards, when it gets its label and its
 * files.
 */
final class DeadLetters {
  static final String FILES = "files";
  private static final String DEAD = "dead";
  private static final String REJECTED = "rejected";
  private static final String LABEL = "delivery.json";
  private static final Pattern KEY = Pattern.compile("[0-9a-z-]{1,64}\\.[1-9]\\d{0,8}");

  /** A dead letter that can be replayed. */
  record Found(Label label, Instant time) {}

  private final Home home;
  private final Storage storage;
  private final Map<String, Found> known = new ConcurrentHashMap<>();

  DeadLetters(Home home) {
    this.home = home;
    storage = home.storage();
  }

  static String filesOf(String id, int attempt) {
    return DEAD + "/" + Label.key(id, attempt) + "/" + FILES;
  }

  String folder(String key) {
    return home.path(DEAD + "/" + key);
  }

  String storeReport(String key, Map<String, Path> files) {
    String folder = folder(key);
    if (label(key).isEmpty()) {
      home.prepare();
      Set<String> stored = new HashSet<>();
      files.forEach((name, file) -> {
        boolean placed =
            name.equals(Report.JSON_FILE)
                || name.equals(Report.TEXT_FILE)
                || name.startsWith(REJECTED + "/");
        String path = folder + "/" + (placed ? "" : REJECTED + "/") + Names.inside(name);
        try (InputStream content = Files.newInputStream(file)) {
          storage.write(path, content);
        } catch (IOException e) {
          throw new LocalStorage(file).failure("read", "", e);
        }
        stored.add(path);
      });
      // An earlier try at this attempt may have rejected other rows.
      storage.files(folder + "/" + REJECTED).stream()
          .map(Entry::path)
          .filter(path -> !stored.contains(path) && !Names.last(path).startsWith("."))
          .forEach(storage::delete);
    }
    return storage.url(folder);
  }

  boolean hasReport(String key) {
    return storage.stat(folder(key) + "/" + Report.JSON_FILE).isPresent();
  }

  Optional<Found> label(String key) {
    return storage
        .stat(folder(key) + "/" + LABEL)
        .map(file -> new Found(Label.read(storage, file), file.modified()));
  }

  void raise(Label label) {
    home.prepare();
    label.write(storage, folder(label.key()) + "/" + LABEL);
  }

  /** Copies files that must stay where they are, and only then calls them a dead letter. */
  void raiseCopy(Parcel parcel) {
    String key = Label.key(parcel.id(), parcel.attempt());
    // After a restart the ledger has every old dead letter buried again. One whose report is gone
    // was replayed or deleted since.
    if (label(key).isPresent() || !hasReport(key)) {
      return;
    }
    String files = filesOf(parcel.id(), parcel.attempt());
    parcel
        .files()
        .forEach(file ->
            copy(
                parcel.storage(),
                file,
                files + "/" + parcel.nameOf(file).replaceAll("(^|/)[/.]+", "$1_")));
    if (parcel.control() != null) {
      copy(
          parcel.storage(),
          parcel.control(),
          files + "/" + Parcel.CONTROL + "/" + Names.last(parcel.control().path()));
    }
    raise(
        Label.of(
            parcel.id(),
            parcel.attempt(),
            parcel.name(),
            parcel.origin(),
            files,
            parcel.files().size()));
  }

  private void copy(Storage from, Entry file, String to) {
    // What has changed since is a delivery of its own; its report is all that is left of this one.
    if (from.changed(List.of(file)).isEmpty()) {
      try (RemoteStream content = new RemoteStream(from, file, 0, () -> {})) {
        storage.write(home.path(to), content);
      }
    }
  }

  /**
   * For loaded deliveries: rejected rows become dead letters, and a refusal's stale report goes.
   */
  void settleLoaded(List<Delivery> loaded) {
    for (Delivery delivery : withOpenReports(loaded)) {
      String key = Label.key(delivery);
      int rejected = storage.files(folder(key) + "/" + REJECTED).size();
      if (rejected == 0) {
        storage.deleteTree(folder(key));
      } else {
        raise(
            Label.of(
                delivery.id(),
                delivery.attempt(),
                delivery.name(),
                Origin.WRITTEN,
                DEAD + "/" + key + "/" + REJECTED,
                rejected));
      }
    }
  }

  void discardReports(List<Delivery> deliveries) {
    withOpenReports(deliveries)
        .forEach(delivery -> storage.deleteTree(folder(Label.key(delivery))));
  }

  private List<Delivery> withOpenReports(List<Delivery> deliveries) {
    Set<String> keys = deliveries.isEmpty() ? Set.of() : keys();
    return deliveries.stream()
        .filter(delivery -> {
          String key = Label.key(delivery);
          return keys.contains(key) && label(key).isEmpty();
        })
        .toList();
  }

  Set<String> keys() {
    return storage.names(home.path(DEAD)).stream().filter(KEY.asMatchPredicate()).collect(toSet());
  }

  /** One listing, and a look into only those folders that are not known to be dead letters. */
  List<Found> all() {
    Set<String> keys = keys();
    known.keySet().retainAll(keys);
    for (String key : keys) {
      if (!known.containsKey(key)) {
        label(key)
            .filter(found -> !isEmptied(found.label()))
            .ifPresent(found -> known.put(key, found));
      }
    }
    return List.copyOf(known.values());
  }

  /** Removes what was being written when an instance crashed. */
  void sweep() {
    if (storage instanceof RenamingStorage) {
      Instant cutoff = Instant.now().minus(Claimer.ABANDONED);
      storage.files(home.path(DEAD)).stream()
          .filter(file -> Names.isHalfWritten(file.path()) && file.modified().isBefore(cutoff))
          .forEach(file -> storage.delete(file.path()));
    }
  }

  /** The labels whose files are gone. */
  List<Label> emptied() {
    known.clear();
    return keys().stream()
        .flatMap(key -> label(key).stream())
        .map(Found::label)
        .filter(this::isEmptied)
        .toList();
  }

  /** Where files move in and out by a rename, the label comes before them and stays behind. */
  boolean isEmptied(Label label) {
    return home.folder().startsWith(ClaimingInbox.HOME + "/")
        && storage.names(home.path(label.folder())).isEmpty();
  }

  /** What a replay would send. */
  Parcel contents(Label letter, Selection selection) {
    String folder = home.path(letter.folder());
    Parcel parcel =
        Parcel.in(storage, folder, letter.id(), letter.attempt(), letter.origin(), selection)
            .orElseThrow(() ->
                SluiceException.blocked(
                    "Dead letter "
                        + letter.id()
                        + " has no file to load in "
                        + storage.url(folder)
                        + ". If it was not replayed just now, send the file again."));
    if (parcel.files().size() > letter.files()) {
      throw SluiceException.blocked(
          storage.url(folder)
              + " holds "
              + parcel.files().size()
              + " files where there were "
              + letter.files()
              + ", and all would load. Remove any backup copy, then replay.");
    }
    return parcel;
  }

  DeadLetter describe(Found found) {
    Label label = found.label();
    String folder = folder(label.key());
    return new DeadLetter(
        label.id(),
        label.attempt(),
        label.name(),
        found.time(),
        storage.url(folder),
        label.folder().endsWith("/" + REJECTED),
        new DeadLetter.Contents() {
          @Override
          public List<String> names() {
            return storage.files(folder).stream()
                .map(file -> Names.below(folder, file.path()))
                .filter(name -> !name.equals(LABEL))
                .sorted()
                .toList();
          }

          @Override
          public InputStream open(String name) {
            // Looked up in the listing, so that neither a link nor .. leads out of the folder.
            return storage.files(folder).stream()
                .filter(file -> file.path().equals(folder + "/" + name))
                .findAny()
                .map(file -> storage.open(file, 0))
                .orElseThrow(() ->
                    SluiceException.blocked(
                        "Dead letter " + label.id() + " has no file " + Printable.of(name) + "."));
          }
        });
  }
}
