package io.sluice.source;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.sluice.model.Delivery;
import io.sluice.model.SluiceException;
import java.io.ByteArrayInputStream;
import java.io.IOException;

/**
 * Says what a folder of files is: {@code delivery.json} in a dead letter, and a file in {@code
 * waiting/} for a kept source. It is a stored format.
 *
 * @param folder where the files are, below the feed's own folder
 * @param files how many there were
 * @param sourceBytes for rows added to a loaded file, its size when they were copied; otherwise 0
 */
record Label(
    int formatVersion,
    String id,
    int attempt,
    String name,
    Origin origin,
    String folder,
    int files,
    long sourceBytes) {
  private static final ObjectMapper JSON =
      new ObjectMapper().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);

  Label {
    Names.inside(folder);
    Names.inside(id);
  }

  static Label of(String id, int attempt, String name, Origin origin, String folder, int files) {
    return new Label(Claim.FORMAT_VERSION, id, attempt, name, origin, folder, files, 0);
  }

  static Label read(Storage storage, Entry file) {
    try {
      Label label = JSON.readValue(storage.read(file), Label.class);
      if (label.formatVersion > Claim.FORMAT_VERSION) {
        throw SluiceException.blocked(
            storage.url(file.path())
                + " was written by a newer release of Sluice. Upgrade this instance.");
      }
      return label;
    } catch (IOException e) {
      throw new SluiceException(
          SluiceException.Kind.BLOCKED,
          storage.url(file.path()) + " is damaged. Restore it, or delete it.",
          e);
    }
  }

  void write(Storage storage, String path) {
    try {
      storage.write(path, new ByteArrayInputStream(JSON.writeValueAsBytes(this)));
    } catch (JsonProcessingException e) {
      throw new IllegalStateException(e);
    }
  }

  Label nextAttempt() {
    return of(id, attempt + 1, name, origin, folder, files);
  }

  static String key(String id, int attempt) {
    return id + "." + attempt;
  }

  static String key(Delivery delivery) {
    return key(delivery.id(), delivery.attempt());
  }

  String key() {
    return key(id, attempt);
  }
}
