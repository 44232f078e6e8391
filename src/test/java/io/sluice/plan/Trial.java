package io.sluice.plan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.ZstdInputStream;
import de.siegmar.fastcsv.reader.CsvReader;
import io.sluice.model.Control;
import io.sluice.model.Delivery;
import io.sluice.model.Fault;
import io.sluice.model.SourceFile;
import io.sluice.model.TableName;
import io.sluice.parts.Part;
import io.sluice.schema.Column;
import io.sluice.schema.ColumnType;
import io.sluice.schema.Table;
import io.sluice.settings.Section;
import io.sluice.settings.Value;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

/** Prepares files in a test, and reads the parts back as COPY would. */
final class Trial {
  private final Path folder;
  private final List<Delivery> deliveries = new ArrayList<>();
  private Optional<Table> table = Optional.empty();
  private Value.Mapping settings = Value.Mapping.empty("test");

  Trial(Path folder) {
    this.folder = folder;
  }

  /** What came of it. A row is its values joined by |, with NULL for null. */
  record Result(Prepared prepared, int passes, List<Part> parts, String text) {
    List<String> rows() {
      List<String> rows = new ArrayList<>();
      CsvReader.builder()
          .skipEmptyLines(false)
          .ofCsvRecord(text)
          .forEach(record ->
              rows.add(
                  IntStream.range(0, record.getFieldCount())
                      .mapToObj(i -> shown(i, record.getField(i)))
                      .collect(joining("|"))));
      return rows;
    }

    private String shown(int index, String value) {
      boolean isText =
          index < prepared.columns().size() && prepared.columns().get(index).type().isText();
      return value.equals(prepared.nullMarker()) || (value.isEmpty() && !isText) ? "NULL" : value;
    }

    List<String> columns() {
      return prepared.columns().stream()
          .map(column -> column.name() + " " + column.type())
          .toList();
    }

    Checked first() {
      return prepared.deliveries().getFirst();
    }

    Fault fault() {
      return first().faults().first().getFirst();
    }

    List<Boolean> refusals() {
      return prepared.deliveries().stream().map(Checked::refused).toList();
    }
  }

  /** Settings as key=value, with dotted keys; a value in brackets is a list. */
  Trial set(String... assignments) {
    for (String assignment : assignments) {
      String[] sides = assignment.split("=", 2);
      Value value =
          sides[1].startsWith("[")
              ? new Value.Sequence(
                  "test",
                  Stream.of(sides[1].substring(1, sides[1].length() - 1).split(",", -1))
                      .<Value>map(item -> new Value.Scalar("test", item))
                      .toList())
              : new Value.Scalar("test", sides[1]);
      String[] keys = sides[0].split("\\.", -1);
      for (int i = keys.length - 1; i >= 0; i--) {
        value = new Value.Mapping("test", Map.of(keys[i], value));
      }
      settings = settings.overlaid((Value.Mapping) value);
    }
    return this;
  }

  /**
   * Someone else's table. A column is its name and type, then NOT NULL, DEFAULT, IDENTITY or KEY.
   */
  Trial table(String... columns) {
    return table(false, columns);
  }

  Trial ownTable(String... columns) {
    return table(true, columns);
  }

  private Trial table(boolean own, String... specs) {
    List<Column> columns = new ArrayList<>();
    List<String> key = new ArrayList<>();
    for (String spec : specs) {
      String[] words = spec.split(" ", -1);
      Column.Filler filler =
          spec.contains(" DEFAULT")
              ? Column.Filler.DEFAULT
              : spec.contains(" IDENTITY") ? Column.Filler.IDENTITY : Column.Filler.NULL;
      columns.add(
          new Column(
              words[0],
              ColumnType.parse(words[1]),
              !spec.contains(" NOT NULL") && !spec.contains(" KEY"),
              filler));
      if (spec.contains(" KEY")) {
        key.add(words[0]);
      }
    }
    return table(new Table(TableName.parse("t"), columns, key, own));
  }

  Trial table(Table existing) {
    table = Optional.of(existing);
    return this;
  }

  /** One delivery for each text. */
  Trial files(String... texts) {
    Stream.of(texts)
        .forEach(text -> file("f" + (deliveries.size() + 1) + ".csv", text.getBytes(UTF_8)));
    return this;
  }

  Trial file(String name, byte[] content) {
    return delivery(new Control.None(), source(name, content));
  }

  Trial delivery(Control control, SourceFile... files) {
    deliveries.add(
        new Delivery("d" + deliveries.size(), 1, files[0].name(), List.of(files), control));
    return this;
  }

  static SourceFile source(String name, byte[] content) {
    return new SourceFile(
        name,
        content.length,
        Instant.EPOCH,
        new SourceFile.Remote(name, () -> new ByteArrayInputStream(content)));
  }

  PlanSettings settings() {
    return Section.read(settings, PlanSettings::read);
  }

  Preparation preparation(int slices) {
    return new Preparation(
        new Preparation.Request(
            deliveries,
            TableName.parse("t"),
            table,
            settings(),
            slices,
            folder,
            true,
            "load-1",
            Instant.parse("2024-05-06T07:08:09Z")));
  }

  Result run() {
    Preparation preparation = preparation(4);
    for (int passes = 1; passes <= 3; passes++) {
      List<Part> parts = new ArrayList<>();
      StringBuilder text = new StringBuilder();
      try (Pass pass = preparation.nextPass()) {
        pass.forEachRemaining(part -> {
          parts.add(part);
          text.append(take(part));
        });
      }
      if (preparation.result().isPresent()) {
        Result result = new Result(preparation.result().get(), passes, parts, text.toString());
        assertThat(parts.stream().mapToLong(Part::rows).sum())
            .isEqualTo(result.prepared.rows())
            .isEqualTo(result.rows().size());
        return result;
      }
    }
    throw new AssertionError("no result after three passes");
  }

  private static String take(Part part) {
    try (InputStream file = Files.newInputStream(part.file(), StandardOpenOption.DELETE_ON_CLOSE);
        InputStream plain =
            part.file().toString().endsWith(".gz")
                ? new GZIPInputStream(file)
                : new ZstdInputStream(file)) {
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(plain.readAllBytes())).toString();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
