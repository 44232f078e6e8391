package io.sluice.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.sluice.format.Entries;
import io.sluice.format.FormatSettings;
import io.sluice.format.Formats;
import io.sluice.format.Intake;
import io.sluice.format.Layout;
import io.sluice.format.RecordReader;
import io.sluice.format.Records;
import io.sluice.format.Refusal;
import io.sluice.format.container.Packing;
import io.sluice.model.Fault;
import io.sluice.model.Faults;
import io.sluice.model.Report;
import io.sluice.model.SourceFile;
import io.sluice.model.TableName;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.input.BoundedInputStream;

/** Turns what was added to a file after its load into a dead letter that is ready to replay. */
record LateRows(
    String feed,
    TableName table,
    FormatSettings format,
    Home home,
    DeadLetters deadLetters,
    Path scratch) {
  private static final String PREVENTION =
      " To prevent this, raise ready.settle or set ready.marker.";

  /** The id follows from the file and the size that was loaded, so a second try raises no other. */
  Label raise(Parcel parcel, long loadedBytes) {
    String id = parcel.id() + "-" + Long.toString(loadedBytes, Character.MAX_RADIX);
    String key = Label.key(id, 1);
    Optional<DeadLetters.Found> earlier = deadLetters.label(key);
    if (earlier.isPresent()) {
      return earlier.get().label();
    }
    Entry file = parcel.files().getFirst();
    String folder = DeadLetters.filesOf(id, 1);
    try (ScratchFolder work = new ScratchFolder(scratch)) {
      String fix = copyRows(parcel.name(), file, loadedBytes, home.path(folder), work.path());
      Fault fault =
          Fault.ofFile(
              parcel.name(),
              "grew-after-load",
              "it grew from " + loadedBytes + " to " + file.bytes() + " bytes after it was loaded",
              fix + PREVENTION);
      deadLetters.storeReport(
          key,
          new Report(
                  Report.FORMAT_VERSION,
                  feed,
                  table.toString(),
                  id,
                  1,
                  "The end of " + parcel.name(),
                  false,
                  Instant.now().toString(),
                  0,
                  0,
                  0,
                  Faults.of(fault),
                  List.of(),
                  Map.of())
              .writeTo(work.path()));
    } catch (IOException e) {
      throw home.storage().failure("copy the end of", file.path(), e);
    }
    Label letter =
        new Label(
            Claim.FORMAT_VERSION, id, 1, parcel.name(), Origin.WRITTEN, folder, 1, file.bytes());
    deadLetters.raise(letter);
    return letter;
  }

  /** Returns what the user is to do next. */
  private String copyRows(String name, Entry file, long loadedBytes, String folder, Path work)
      throws IOException {
    Optional<Packing> packing =
        Packing.of(new String(read(file, 0, Packing.HEAD_BYTES), ISO_8859_1));

    Optional<Layout> layout = textLayout(name, file, work);
    if (layout.isEmpty()) {
      return copyBytes(file, loadedBytes, folder);
    }
    byte[] header = layout.get().header().getBytes(layout.get().charset());
    if (packing.isPresent()) {
      // A compressed file that loaded ended with a whole frame, so what follows is one or more.
      Path rows = Files.write(work.resolve("rows"), header);
      try (InputStream added = slice(file, loadedBytes, file.bytes());
          OutputStream out = Files.newOutputStream(rows, StandardOpenOption.APPEND)) {
        if (!unpack(packing.get(), added, out)) {
          return copyBytes(file, loadedBytes, folder);
        }
      }
      write(
          folder + "/" + name.replaceFirst("(?i)\\.(gz|zst|bz2|xz)$", ""),
          Files.newInputStream(rows));
      return "Replay to load the added rows.";
    }
    long start = Math.max(header.length, lineStart(file, loadedBytes, layout.get().charset()));
    write(
        folder + "/" + name,
        new SequenceInputStream(
            new ByteArrayInputStream(header), slice(file, start, file.bytes())));
    return start < loadedBytes
        ? "The last row that was loaded was cut short, and is the first one here in full. Delete it from the table, then replay."
        : "Replay to load the added rows.";
  }

  /** Hidden, so that no replay takes it for rows. */
  private String copyBytes(Entry file, long loadedBytes, String folder) throws IOException {
    write(folder + "/.added-bytes", slice(file, loadedBytes, file.bytes()));
    return "The added bytes are not rows on their own. Ask the sender for the missing rows in a new file.";
  }

  private static boolean unpack(Packing packing, InputStream packed, OutputStream out) {
    try (InputStream rows = packing.decompress(packed)) {
      rows.transferTo(out);
      return true;
    } catch (IOException damaged) {
      return false;
    }
  }

  /** Empty for a file that is not lines of text, or no longer reads as such. */
  private Optional<Layout> textLayout(String name, Entry file, Path work) throws IOException {
    Intake intake =
        new Intake(
            new SourceFile(
                name, file.bytes(), file.modified(), home.storage().content(file, () -> {})),
            List.of());
    try (Entries entries = Formats.open(intake, format, work);
        RecordReader reader = entries.next()) {
      // An entry of an archive has a name of its own.
      return Optional.ofNullable(reader)
          .map(RecordReader::layout)
          .filter(layout -> layout.declaredTypes().isEmpty() && layout.name().equals(name));
    } catch (Refusal unreadable) {
      return Optional.empty();
    } finally {
      intake.release();
    }
  }

  /** Where the first line that was not loaded in full starts. */
  private long lineStart(Entry file, long loadedBytes, Charset charset) throws IOException {
    long from = Math.max(0, loadedBytes - Records.MAX_RECORD_BYTES);
    // One char for each byte, so that a position in the text is one in the file.
    String loaded = new String(read(file, from, loadedBytes), ISO_8859_1);
    String added = new String(read(file, loadedBytes, loadedBytes + 4), ISO_8859_1);
    long start = from;
    for (String lineEnd : List.of("\n", "\r")) {
      String bytes = new String(lineEnd.getBytes(charset), ISO_8859_1);
      if (added.startsWith(bytes)) {
        return loadedBytes;
      }
      start =
          loaded.contains(bytes)
              ? Math.max(start, from + loaded.lastIndexOf(bytes) + bytes.length())
              : start;
    }
    return start;
  }

  private void write(String path, InputStream content) throws IOException {
    try (content) {
      home.storage().write(path, content);
    }
  }

  private byte[] read(Entry file, long from, long to) throws IOException {
    try (InputStream in = slice(file, from, to)) {
      return in.readAllBytes();
    }
  }

  private InputStream slice(Entry file, long from, long to) throws IOException {
    return BoundedInputStream.builder()
        .setInputStream(new RemoteStream(home.storage(), file, from, () -> {}))
        .setMaxCount(to - from)
        .get();
  }
}
