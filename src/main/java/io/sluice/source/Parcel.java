package io.sluice.source;

import static java.util.Comparator.comparing;

import io.sluice.model.Control;
import io.sluice.model.Delivery;
import io.sluice.model.SourceFile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A delivery's files where they lie.
 *
 * @param folder its files are named by their paths below this
 */
record Parcel(
    String id,
    int attempt,
    String name,
    Origin origin,
    Storage storage,
    String folder,
    List<Entry> files,
    @Nullable Entry control) {
  /** In a delivery's own folder, its marker and control file lie below these, under its name. */
  static final String MARKER = ".marker";

  static final String CONTROL = ".control";

  /** What is in a delivery's own folder; empty if no data is. */
  static Optional<Parcel> in(
      Storage storage, String folder, String id, int attempt, Origin origin, Selection selection) {
    List<Entry> files = new ArrayList<>();
    Map<String, Entry> others = new TreeMap<>();
    for (Entry file : storage.files(folder)) {
      String name = Names.below(folder, file.path());
      boolean data =
          origin == Origin.GROUP
              ? !Names.isTemporary(name) && selection.isData(name)
              : !name.startsWith(MARKER + "/")
                  && !name.startsWith(CONTROL + "/")
                  && !Names.last(name).startsWith(".");
      if (data) {
        files.add(file);
      } else {
        others.put(name, file);
      }
    }
    if (files.isEmpty()) {
      return Optional.empty();
    }
    files.sort(comparing(Entry::path));
    String first = Names.below(folder, files.getFirst().path());
    String name = origin == Origin.GROUP ? groupOf(first, others.keySet(), selection) : first;
    Entry control =
        others.entrySet().stream()
            .filter(other -> other.getKey().startsWith(CONTROL + "/"))
            .map(Map.Entry::getValue)
            .findAny()
            .or(() ->
                selection
                    .settings()
                    .control()
                    .file()
                    .map(companion -> others.get(companion.of(name))))
            .orElse(null);
    return Optional.of(new Parcel(id, attempt, name, origin, storage, folder, files, control));
  }

  private static String groupOf(String member, Set<String> others, Selection selection) {
    String marker = selection.settings().ready().groupMarker().orElse("");
    return others.stream()
        .filter(path -> Names.last(path).equals(marker))
        .map(Names::parent)
        .min(Comparator.comparingInt(String::length))
        .orElse(Names.parent(member));
  }

  Parcel named(String other) {
    return new Parcel(id, attempt, other, origin, storage, folder, files, control);
  }

  String nameOf(Entry file) {
    return Names.below(folder, file.path());
  }

  long bytes() {
    return files.stream().mapToLong(Entry::bytes).sum();
  }

  /** Reads the control file, if there is one. */
  Delivery delivery(ControlSettings settings, Runnable onReadFailure) {
    Control totals;
    if (control != null && settings.file().isPresent()) {
      totals = settings.totalsIn(storage, control, name);
    } else {
      totals =
          origin == Origin.WRITTEN ? new Control.None() : settings.withoutPartner(name, attempt);
    }
    return new Delivery(
        id,
        attempt,
        name.isEmpty() ? storage.url("") : name,
        files.stream()
            .map(file ->
                new SourceFile(
                    nameOf(file),
                    file.bytes(),
                    file.modified(),
                    storage.content(file, onReadFailure)))
            .toList(),
        totals);
  }

  /** Whether these are the files that the delivery was listed with. */
  boolean matches(Delivery delivery) {
    return files.stream()
        .map(file -> List.of(nameOf(file), file.bytes(), file.modified()))
        .toList()
        .equals(fingerprint(delivery));
  }

  static List<?> fingerprint(Delivery delivery) {
    return delivery.files().stream()
        .map(file -> List.of(file.name(), file.bytes(), file.modified()))
        .toList();
  }
}
