package io.sluice.format.container;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.format.Refusal;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.jspecify.annotations.Nullable;

final class TarArchive implements Archive {
  private final String file;
  private final InputStream packed;
  private final TarArchiveInputStream tar;

  TarArchive(String file, InputStream packed) {
    this.file = file;
    this.packed = packed;
    this.tar = new WholeTar(packed);
  }

  @Override
  public Optional<Member> next() throws IOException {
    TarArchiveEntry entry = tar.getNextEntry();
    if (entry == null) {
      Archive.expectOnlyPadding(packed);
      return Optional.empty();
    }
    if (!entry.isCheckSumOK()) {
      throw new IOException("an entry's header fails its checksum");
    }
    if (entry.isLink() || entry.isSymbolicLink()) {
      // Skipping it would drop the rows that the sender meant it to stand for.
      throw Refusal.of(
          EntryNames.label(file, entry.getName()),
          0,
          "archive-link",
          "the entry is a link, not a file",
          "Pack the files themselves: tar --dereference --hard-dereference.");
    }
    return Optional.of(new Member(entry.getName() + (entry.isDirectory() ? "/" : ""), tar));
  }

  @Override
  public void close() throws IOException {
    tar.close();
  }

  /** The library takes a cut between two entries for the end of the archive. */
  private static final class WholeTar extends TarArchiveInputStream {
    WholeTar(InputStream packed) {
      // With larger blocks the library skips, unseen, whatever follows the end records.
      super(packed, TarConstants.DEFAULT_RCDSIZE, UTF_8.name());
    }

    @Override
    protected byte @Nullable [] readRecord() throws IOException {
      byte[] record = super.readRecord();
      if (record == null && !isAtEOF()) {
        throw new EOFException();
      }
      return record;
    }
  }
}
