package io.sluice.source;

import static java.util.stream.Collectors.toSet;

import io.sluice.model.SluiceException;
import io.sluice.model.SourceFile;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A folder tree in a directory, on SFTP or in S3. Paths are plain text below its root. Symbolic
 * links are never listed: a sender could point one at anything that Sluice may read. Every failure
 * is a {@link SluiceException}.
 */
sealed interface Storage extends AutoCloseable permits RenamingStorage, S3Storage {
  String url(String path);

  /** Fails unless the root can be listed. */
  void reach();

  /** The names of the files and folders in a folder; none if it does not exist. */
  List<String> names(String folder);

  /** Every file below a folder, at any depth; none if it does not exist. */
  List<Entry> files(String folder);

  Optional<Entry> stat(String path);

  /** Those of the files that are gone or no longer as listed. */
  default Set<Entry> changed(List<Entry> files) {
    return files.stream()
        .filter(file -> !stat(file.path()).equals(Optional.of(file)))
        .collect(toSet());
  }

  InputStream open(Entry file, long offset);

  /** The bytes of a file, for a reader that calls back if it loses them. */
  default SourceFile.Content content(Entry file, Runnable onFailure) {
    return new SourceFile.Remote(
        url(file.path()), () -> new RemoteStream(this, file, 0, onFailure));
  }

  /** All of a small file. */
  default byte[] read(Entry file) {
    try (InputStream in = open(file, 0)) {
      return in.readAllBytes();
    } catch (IOException e) {
      throw failure("read", file.path(), e);
    }
  }

  /** Stores a file durably, with the folders above it. Nobody sees it half written. */
  void write(String path, InputStream content);

  /** Makes a folder that only its owner can enter, unless it exists. */
  void makePrivate(String folder);

  void delete(String file);

  /** Deletes a folder with all that is in it. */
  void deleteTree(String folder);

  SluiceException failure(String action, String path, Exception cause);

  @Override
  default void close() {}
}
