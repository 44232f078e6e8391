package io.sluice.source;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * A feed's {@code done/} folder, with a shelf for each hour, so that a sweep skips the old ones.
 */
final class Archive {
  private static final String DONE = "done";
  private static final DateTimeFormatter SHELF =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH", Locale.ROOT).withZone(ZoneOffset.UTC);
  private static final Pattern SHELF_NAME = Pattern.compile("\\d{4}-\\d\\d-\\d\\dT\\d\\d");
  private static final Duration WATCHED = Duration.ofDays(7);

  private final RenamingStorage storage;
  private final Home home;
  private final SourceSettings settings;

  private final Map<String, Duration> ageAtLastLook = new HashMap<>();

  Archive(RenamingStorage storage, Home home, SourceSettings settings) {
    this.storage = storage;
    this.home = home;
    this.settings = settings;
  }

  String currentShelf() {
    String shelf = home.path(DONE + "/" + SHELF.format(Instant.now()));
    home.prepare();
    storage.makeFolders(shelf);
    return shelf;
  }

  synchronized List<Label> sweep(LateRows lateRows) {
    List<Label> raised = new ArrayList<>();
    List<String> shelves =
        storage.names(home.path(DONE)).stream().filter(SHELF_NAME.asMatchPredicate()).toList();
    ageAtLastLook.keySet().retainAll(Set.copyOf(shelves));
    for (String name : shelves) {
      String shelf = home.path(DONE + "/" + name);
      // Negative while the shelf is still being filled.
      Duration age =
          Duration.between(
              SHELF.parse(name, Instant::from).plus(1, ChronoUnit.HOURS), Instant.now());
      boolean expired =
          settings.retention().filter(retention -> age.compareTo(retention) > 0).isPresent();
      // Late rows get rarer with time, so a shelf is looked at whenever its age has doubled.
      Duration last = ageAtLastLook.getOrDefault(name, Duration.ZERO);
      boolean due =
          age.isNegative()
              || (age.compareTo(WATCHED) < 0 && age.compareTo(last.multipliedBy(2)) >= 0);
      if ((expired || due) && raiseLateRows(shelf, lateRows, raised)) {
        ageAtLastLook.put(name, age);
        if (expired) {
          storage.deleteTree(shelf);
        }
      }
    }
    return raised;
  }

  /** False if a file on the shelf is still being written. */
  private boolean raiseLateRows(String shelf, LateRows lateRows, List<Label> raised) {
    boolean still = true;
    for (String name : storage.names(shelf)) {
      Claim claim = Claim.parse(name).orElse(null);
      if (claim == null || claim.origin() == Origin.GROUP || claim.origin() == Origin.WRITTEN) {
        continue;
      }
      Parcel parcel =
          Parcel.in(
                  storage,
                  shelf + "/" + name,
                  claim.id(),
                  claim.attempt(),
                  claim.origin(),
                  new Selection(settings))
              .orElse(null);
      if (parcel == null || parcel.files().size() > 1 || parcel.bytes() <= claim.bytes()) {
        continue;
      }
      if (Duration.between(parcel.files().getFirst().modified(), Instant.now())
              .abs()
              .compareTo(settings.ready().settle())
          < 0) {
        still = false;
        continue;
      }
      Label letter = lateRows.raise(parcel, claim.bytes());
      if (storage.move(shelf + "/" + name, shelf + "/" + claim.withBytes(letter.sourceBytes()))) {
        raised.add(letter);
      }
    }
    return still;
  }
}
