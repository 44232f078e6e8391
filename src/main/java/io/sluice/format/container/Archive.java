package io.sluice.format.container;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;

/** The entries of a zip or tar, in the order in which they are stored. */
sealed interface Archive extends Closeable permits ZipArchive, TarArchive {
  /** A folder's path ends in a slash. */
  record Member(String path, InputStream content) {}

  /** Call it only once the member before has been read to its end. */
  Optional<Member> next() throws IOException;

  /** Joined archives would otherwise lose all but the first. */
  static void expectOnlyPadding(InputStream rest) throws IOException {
    for (int next = rest.read(); next >= 0; next = rest.read()) {
      if (next != 0) {
        throw new IOException("more data follows the end of the archive");
      }
    }
  }
}
