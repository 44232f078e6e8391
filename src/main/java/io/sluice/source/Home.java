package io.sluice.source;

import java.io.InputStream;
import java.util.UUID;

/** The folder in which Sluice keeps a feed's claims, archive and dead letters. */
record Home(Storage storage, String folder) {
  String path(String below) {
    return Names.child(folder, below);
  }

  /**
   * Call before writing. Only Sluice's user may enter a new home, so nothing in it can be read more
   * widely than where it came from; an operator may open it up afterwards.
   */
  void prepare() {
    storage.makePrivate(folder);
  }

  void probe() {
    prepare();
    String file = path(".probe-" + UUID.randomUUID());
    storage.write(file, InputStream.nullInputStream());
    storage.names(folder);
    storage.delete(file);
  }
}
