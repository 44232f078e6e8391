package io.sluice.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.sluice.model.Fault;
import io.sluice.model.Faults;
import io.sluice.model.Report;
import io.sluice.model.TableName;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.input.BoundedInputStream;

/** Turns what was added to a file after its load into a dead letter that is ready to replay. */
record LateRows(String feed, Home home, DeadLetters deadLetters, Path scratch) {
  private static final int MAX_LINE_BYTES = 4 << 20;

  /** The id follows from the file and the size that was loaded, so a second try raises no other. */
  Label raise(Parcel parcel, long loadedBytes, TableName table) {
    String id = parcel.id() + "-" + Long.toString(loadedBytes, Character.MAX_RADIX);
    String key = Label.key(id, 1);
    Optional<DeadLetters.Found> earlier = deadLetters.label(key);
    if (earlier.isPresent()) {
      return earlier.get().label();
    }
    Entry file = parcel.files().get(0);
    String folder = DeadLetters.filesOf(id, 1);
    try (ScratchFolder reports = new ScratchFolder(scratch)) {
      byte[] header = header(file, loadedBytes);
      long start = lineStart(file, loadedBytes);
      try (InputStream rows =
          new SequenceInputStream(
              new ByteArrayInputStream(header), slice(file, start, file.bytes()))) {
        home.storage().write(home.path(folder + "/" + parcel.name()), rows);
      }
      Fault fault =
          Fault.ofFile(
              parcel.name(),
              "grew-after-load",
              "it grew from "
                  + loadedBytes
                  + " to "
                  + file.bytes()
                  + " bytes after it was loaded"
                  + (start < loadedBytes ? ", and the last row that was loaded was cut short" : ""),
              (start < loadedBytes
                      ? "Delete the cut row from the table: it is the first row here, in full. Then replay"
                      : "Replay")
                  + " to load the added rows. To prevent this, raise ready.settle or set ready.marker.");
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
              .writeTo(reports.path()));
    } catch (IOException e) {
      throw home.storage().failure("copy the end of", file.path(), e);
    }
    Label letter =
        new Label(
            Claim.FORMAT_VERSION, id, 1, parcel.name(), Origin.WRITTEN, folder, 1, file.bytes());
    deadLetters.raise(letter);
    return letter;
  }

  private byte[] header(Entry file, long loadedBytes) throws IOException {
    byte[] head = read(file, 0, Math.min(loadedBytes, MAX_LINE_BYTES));
    String text = new String(head, ISO_8859_1);
    return text.startsWith("{") ? new byte[0] : Arrays.copyOf(head, text.indexOf('\n') + 1);
  }

  /** Where the first line that was not loaded in full starts. */
  private long lineStart(Entry file, long loadedBytes) throws IOException {
    long from = Math.max(0, loadedBytes - MAX_LINE_BYTES);
    String text = new String(read(file, from, loadedBytes + 1), ISO_8859_1);
    return text.endsWith("\n") || text.endsWith("\r")
        ? loadedBytes + 1
        : from + text.lastIndexOf('\n') + 1;
  }

  private byte[] read(Entry file, long from, long to) throws IOException {
    try (InputStream in = slice(file, from, to)) {
      return in.readAllBytes();
    }
  }

  private InputStream slice(Entry file, long from, long to) throws IOException {
    return BoundedInputStream.builder()
        .setInputStream(home.storage().open(file, from))
        .setMaxCount(to - from)
        .get();
  }
}
