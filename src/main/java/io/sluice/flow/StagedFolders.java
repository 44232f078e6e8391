package io.sluice.flow;

import io.sluice.model.S3Url;
import io.sluice.staging.Staging;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The folders in S3 that this instance's loads use. Tidying them cannot fail a load. */
public final class StagedFolders {
  private static final Logger LOG = LoggerFactory.getLogger(StagedFolders.class);

  /** Past this, what S3 will not delete is left to the sweep by age. */
  private static final int MAX_LEFTOVERS = 10_000;

  private final Staging staging;
  private final Set<S3Url> inUse = ConcurrentHashMap.newKeySet();
  private final Set<S3Url> leftovers = ConcurrentHashMap.newKeySet();

  StagedFolders(Staging staging) {
    this.staging = staging;
  }

  private S3Url of(Load load) {
    return staging.folder(load.feed.name(), load.id, load.settings().keepFiles());
  }

  S3Url open(Load load) {
    inUse.add(of(load));
    return of(load);
  }

  public void unstage(Load load) {
    S3Url folder = of(load);
    if (!inUse.remove(folder)) {
      return;
    }
    if (load.settings().keepFiles()) {
      load.notes.add("The parts are kept in " + folder);
      return;
    }
    try {
      staging.clear(folder);
    } catch (RuntimeException e) {
      remember(folder);
      String warning =
          "The parts remain in "
              + folder
              + " until a sweep can remove them: "
              + Failures.sort(e).getMessage();
      load.notes.add(warning);
      LOG.warn("{}", warning);
    }
  }

  /** Uploads may still be under way when a load fails, so the sweep clears its folder again. */
  public void abandon(Load load) {
    S3Url folder = of(load);
    if (inUse.remove(folder)) {
      remember(folder);
      try {
        staging.clear(folder);
      } catch (RuntimeException e) {
        LOG.debug("{} is left to the sweep", folder, e);
      }
    }
  }

  void sweep() {
    for (S3Url folder : List.copyOf(leftovers)) {
      staging.clear(folder);
      leftovers.remove(folder);
    }
    int removed = staging.sweep(inUse);
    if (removed > 0) {
      LOG.info("Removed {} objects that crashed loads left staged", removed);
    }
  }

  private void remember(S3Url folder) {
    if (leftovers.size() < MAX_LEFTOVERS) {
      leftovers.add(folder);
    }
  }
}
