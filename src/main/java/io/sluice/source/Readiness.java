package io.sluice.source;

import static java.util.Comparator.comparing;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Decides from successive listings which files are finished. It trusts only what it has seen stand
 * still by its own clock: an uploader may give a half-written file any time it likes.
 */
final class Readiness {
  private static final Logger LOG = LoggerFactory.getLogger(Readiness.class);

  /**
   * What a listing showed.
   *
   * @param finished in the order of loading; each is named once, until it changes
   * @param withdrawn named as finished before, and now changed or gone
   * @param settling files that will be finished soon unless they change
   * @param unfinished those, and the ones that wait for a marker or a partner
   */
  record Verdict(List<Arrival> finished, List<Arrival> withdrawn, int settling, int unfinished) {}

  private static final class Sighting {
    final Arrival arrival;
    final long sinceNanos;
    long lastPoll;
    boolean announced;

    Sighting(Arrival arrival, long sinceNanos) {
      this.arrival = arrival;
      this.sinceNanos = sinceNanos;
    }
  }

  private final SourceSettings settings;
  private final Selection selection;
  private final Map<String, Sighting> sightings = new HashMap<>();
  private long polls;
  private boolean warnedOfRoot;

  Readiness(SourceSettings settings) {
    this.settings = settings;
    selection = new Selection(settings);
  }

  synchronized Verdict judge(Map<String, Entry> listing) {
    Poll poll = new Poll(listing);
    settings.ready().groupMarker().ifPresentOrElse(poll::findGroups, poll::findFiles);
    return poll.verdict();
  }

  /** Has a name settle and be announced anew. */
  synchronized void forget(String name) {
    sightings.remove(name);
  }

  /** Has the next poll name it as finished once more, unless it changes. */
  synchronized void announceAgain(String name) {
    Optional.ofNullable(sightings.get(name)).ifPresent(sighting -> sighting.announced = false);
  }

  private boolean kept() {
    return settings.after() == SourceSettings.After.KEEP;
  }

  private final class Poll {
    private final Map<String, Entry> listing;
    private final long number = ++polls;

    /** One time for all, so that files that were first seen together finish together. */
    private final long nowNanos = System.nanoTime();

    private final List<Arrival> finished = new ArrayList<>();
    private final List<Arrival> withdrawn = new ArrayList<>();
    private int settling;
    private int unfinished;

    Poll(Map<String, Entry> listing) {
      this.listing = listing;
    }

    void findFiles() {
      Set<String> partnered = new HashSet<>();
      for (Entry file : listing.values()) {
        if (!selection.isCompanion(file.path())) {
          settings.control().file().ifPresent(control -> partnered.add(control.of(file.path())));
        }
        if (selection.isData(file.path()) && selection.isRecent(file)) {
          Entry marker = companion(settings.ready().marker(), file.path());
          if (marker == null && settings.ready().marker().isPresent()) {
            unfinished++;
          } else {
            consider(
                file.path(),
                marker == null ? Origin.SETTLED : Origin.MARKED,
                List.of(file),
                marker);
          }
        }
      }
      for (Entry file : listing.values()) {
        if (selection.isControl(file.path())
            && !partnered.contains(file.path())
            && selection.isRecent(file)
            && !selection.isExcluded(file.path())) {
          watch(
              new Arrival(file.path(), Origin.SETTLED, List.of(file), null, null),
              settings.control().patience(),
              false);
        }
      }
    }

    void findGroups(String marker) {
      Map<String, List<Entry>> groups = new HashMap<>();
      for (Entry file : listing.values()) {
        if (selection.isData(file.path())) {
          String folder = markedFolder(file.path(), marker);
          if (folder != null) {
            groups.computeIfAbsent(folder, absent -> new ArrayList<>()).add(file);
          } else if (selection.isRecent(file)) {
            unfinished++;
          }
        }
      }
      groups.forEach((folder, files) -> {
        if (files.stream().anyMatch(selection::isRecent)) {
          files.sort(comparing(Entry::path));
          consider(folder, Origin.GROUP, files, listing.get(Names.child(folder, marker)));
        }
      });
      if (!kept() && listing.containsKey(marker) && !warnedOfRoot) {
        warnedOfRoot = true;
        LOG.warn(
            "{} in the root of {} approves nothing: a group is a subfolder. Watch the folder above, or set after: keep.",
            marker,
            settings.from().orElseThrow());
      }
    }

    /** The outermost folder above a file that has the marker. A claim cannot rename the root. */
    private @Nullable String markedFolder(String path, String marker) {
      String found = null;
      for (String folder = Names.parent(path); !folder.isEmpty(); folder = Names.parent(folder)) {
        found = listing.containsKey(Names.child(folder, marker)) ? folder : found;
      }
      return found == null && kept() && listing.containsKey(marker) ? "" : found;
    }

    private void consider(String name, Origin origin, List<Entry> files, @Nullable Entry marker) {
      Entry control = companion(settings.control().file(), name);
      Arrival arrival = new Arrival(name, origin, files, marker, control);
      if (control == null && settings.control().file().isPresent()) {
        watch(arrival, settings.control().patience(), false);
      } else if (marker == null) {
        watch(arrival, settings.ready().settle(), true);
      } else if (!marker.modified().isBefore(arrival.modified())) {
        watch(arrival, Duration.ZERO, true);
      } else if (kept()) {
        // Nobody removes markers here, so an older one may belong to the upload before.
        watch(arrival, settings.ready().unfinished(), false);
      } else {
        // The marker overtook its data, as it may in a recursive copy.
        watch(arrival, settings.ready().settle(), true);
      }
    }

    private @Nullable Entry companion(Optional<Companion> pattern, String name) {
      return pattern.map(companion -> listing.get(companion.of(name))).orElse(null);
    }

    /** A listing is no snapshot, so even a marked file must look the same in two of them. */
    private void watch(Arrival arrival, Duration stillFor, boolean expectedSoon) {
      Sighting known = sightings.get(arrival.name());
      boolean unchanged = known != null && known.arrival.equals(arrival);
      Sighting sighting = known != null && unchanged ? known : new Sighting(arrival, nowNanos);
      if (!unchanged) {
        sightings.put(arrival.name(), sighting);
        if (known != null && known.announced) {
          withdrawn.add(known.arrival);
        }
      }
      sighting.lastPoll = number;
      if (sighting.announced) {
        return;
      }
      if (unchanged && Duration.ofNanos(nowNanos - sighting.sinceNanos).compareTo(stillFor) >= 0) {
        sighting.announced = true;
        finished.add(sighting.arrival);
      } else {
        unfinished += arrival.files().size();
        settling += expectedSoon ? arrival.files().size() : 0;
      }
    }

    Verdict verdict() {
      sightings
          .values()
          .removeIf(sighting -> {
            boolean gone = sighting.lastPoll != number;
            if (gone && sighting.announced) {
              withdrawn.add(sighting.arrival);
            }
            return gone;
          });
      finished.sort(Arrival.order(settings.order()));
      return new Verdict(finished, withdrawn, settling, unfinished);
    }
  }
}
