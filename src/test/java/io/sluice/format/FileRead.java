package io.sluice.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.model.SourceFile;
import io.sluice.schema.Cells;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;

/**
 * All that {@link Formats} reads from one file.
 *
 * @param rows each as "line: column=KIND value, ..." with no NULLs
 * @param rejected each as "line: cause"
 */
public record FileRead(
    List<Layout> layouts,
    List<String> rows,
    List<String> rejected,
    List<String> originals,
    boolean endsShort) {
  public static final FormatSettings DEFAULTS = settings(FormatSettings.Format.AUTO);

  public static FormatSettings settings(FormatSettings.Format format) {
    return new FormatSettings(
        format,
        UTF_8,
        Optional.empty(),
        Optional.of('"'),
        Optional.empty(),
        List.of(),
        Optional.empty(),
        Optional.empty(),
        Optional.empty());
  }

  public static SourceFile remote(String name, byte[] bytes) {
    return new SourceFile(
        name,
        bytes.length,
        Instant.EPOCH,
        new SourceFile.Remote(name, () -> new ByteArrayInputStream(bytes)));
  }

  public static FileRead of(String text) throws IOException {
    return of(remote("f", text.getBytes(UTF_8)), DEFAULTS, Path.of("unused"));
  }

  public static FileRead of(SourceFile file, FormatSettings settings, Path scratch)
      throws IOException {
    Intake intake = new Intake(file, List.of());
    try (Entries entries = Formats.open(intake, settings, scratch)) {
      return of(entries);
    } finally {
      intake.release();
    }
  }

  public static FileRead of(Entries entries) throws IOException {
    FileRead read =
        new FileRead(
            new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), false);
    Records records = new Records();
    for (RecordReader next = entries.next(); next != null; next = entries.next()) {
      try (RecordReader reader = next) {
        read.layouts.add(reader.layout());
        for (Block block = reader.next(); block != null; block = reader.next()) {
          for (boolean more = true; more; ) {
            records.reset(reader.layout(), true);
            more = block.fill(records);
            read.add(records);
          }
          block.close();
        }
      }
    }
    return new FileRead(
        read.layouts, read.rows, read.rejected, read.originals, records.traits().endsShort());
  }

  private void add(Records records) {
    Cells cells = records.cells();
    Set<Integer> bad = new HashSet<>();
    for (Records.Rejection rejection : records.rejections()) {
      bad.add(rejection.row());
      rejected.add(records.line(rejection.row()) + ": " + rejection.misfit().cause());
      originals.add(cells.text(records.originalOf(rejection.row())));
    }
    List<String> columns = records.columns();
    for (int row = 0; row < records.size(); row++) {
      StringJoiner values = new StringJoiner(", ", records.line(row) + ": ", "");
      for (int column = 0; column < columns.size(); column++) {
        long cell = cells.get(row, column);
        if (cell != Cells.NULL) {
          values.add(columns.get(column) + "=" + Cells.kind(cell) + " " + cells.text(cell));
        }
      }
      if (!bad.contains(row)) {
        rows.add(values.toString());
      }
    }
  }

  /** The rows without their lines. */
  public List<String> values() {
    return rows.stream().map(row -> row.substring(row.indexOf(' ') + 1)).toList();
  }
}
