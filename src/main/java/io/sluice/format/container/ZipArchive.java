package io.sluice.format.container;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Optional;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipException;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveInputStream;
import org.jspecify.annotations.Nullable;

/** Adds the two checks that the library's stream leaves out: each entry's CRC, and their count. */
final class ZipArchive implements Archive {
  private final String file;
  private final Tail tail;
  private final Entries zip;
  private final CRC32 crc = new CRC32();
  private @Nullable ZipArchiveEntry entry;
  private int entries;

  ZipArchive(String file, InputStream packed) {
    this.file = file;
    this.tail = new Tail(packed);
    this.zip = new Entries(tail);
  }

  @Override
  public Optional<Member> next() throws IOException {
    ZipArchiveEntry before = entry;
    entry = zip.getNextEntry();
    // A streamed entry's CRC follows its data, so it is known only now.
    if (before != null && before.getCrc() != crc.getValue()) {
      throw new IOException(EntryNames.label(file, before.getName()) + " fails its checksum");
    }
    if (entry == null) {
      tail.expectDirectoryOf(entries);
      Archive.expectOnlyPadding(zip.rest());
      return Optional.empty();
    }
    entries++;
    crc.reset();
    if (entry.getGeneralPurposeBit().usesEncryption()) {
      throw Foreign.ENCRYPTED_ZIP.refusal(EntryNames.label(file, entry.getName()));
    }
    if (Foreign.isOfficeEntry(entry.getName())) {
      throw Foreign.WORKBOOK.refusal(file);
    }
    return Optional.of(new Member(entry.getName(), new CheckedInputStream(zip, crc)));
  }

  @Override
  public void close() throws IOException {
    zip.close();
  }

  private static final class Entries extends ZipArchiveInputStream {
    Entries(InputStream packed) {
      super(packed, UTF_8.name(), true, true, true);
    }

    /** Includes what the library has read ahead. */
    InputStream rest() {
      return in;
    }
  }

  /** Keeps the last bytes that pass, among which a whole zip has its end record. */
  private static final class Tail extends InputStream {
    private static final String END_MARK = "PK\005\006";
    private static final int END_RECORD_BYTES = 22;
    private static final int COUNT_OFFSET = 10;
    private static final int MAX_COUNT = 0xffff;
    private static final int KEPT_BYTES = END_RECORD_BYTES + 0xffff;

    private final InputStream in;
    private final byte[] kept = new byte[2 * KEPT_BYTES];
    private int length;

    Tail(InputStream in) {
      this.in = in;
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] into, int offset, int wanted) throws IOException {
      int read = in.read(into, offset, Math.min(wanted, KEPT_BYTES));
      if (read > 0) {
        if (length + read > kept.length) {
          System.arraycopy(kept, length - KEPT_BYTES, kept, 0, KEPT_BYTES);
          length = KEPT_BYTES;
        }
        System.arraycopy(into, offset, kept, length, read);
        length += read;
      }
      return read;
    }

    /** The library has stopped just past the first end record, or at a cut. */
    void expectDirectoryOf(int entries) throws IOException {
      int end = lastEndRecord();
      if (end < 0) {
        throw new EOFException();
      }
      int listed = ByteBuffer.wrap(kept).order(ByteOrder.LITTLE_ENDIAN).getChar(end + COUNT_OFFSET);
      if (listed != MAX_COUNT && listed != (entries & MAX_COUNT)) {
        throw new ZipException("it holds " + entries + " entries but lists " + listed);
      }
    }

    private int lastEndRecord() {
      return new String(kept, 0, length, ISO_8859_1)
          .lastIndexOf(END_MARK, length - END_RECORD_BYTES);
    }
  }
}
