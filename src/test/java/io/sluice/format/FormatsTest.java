package io.sluice.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.format.FormatSettings.Format;
import io.sluice.format.container.Packed;
import io.sluice.format.container.Packing;
import io.sluice.format.parquet.ParquetFiles;
import io.sluice.model.SourceFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class FormatsTest {
  @TempDir Path scratch;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a.csv     | {"a":1}~            | JSON Lines
          a.txt     | ~ [ {"a":1} ]       | JSON array
          a.json    | a,b~1,2             | JSON
          a.json.gz | oops~{"a":1}~       | JSON Lines
          a.json.csv| a,b~1,2             | comma
          a         | [id],[name]~1,x     | comma
          a         | {id},name~1,x       | comma
          a         | PAR1,PAR2~1,x       | comma
          """)
  void contentTellsTheFormatAndAJsonNameKeepsBrokenJsonFromLoadingAsText(
      String name, String text, String format) throws IOException {
    Intake intake =
        new Intake(FileRead.remote(name, text.replace('~', '\n').getBytes(UTF_8)), List.of());
    try (Entries entries = Formats.open(intake, FileRead.DEFAULTS, scratch);
        RecordReader reader = entries.next()) {
      assertThat(reader.layout().description()).startsWith(format);
    }
  }

  @Test
  void eachEntryOfAnArchiveHasItsOwnFormatAndNoCopyIsLeftBehind() throws IOException {
    byte[] zip =
        Packed.archive(
            Packing.ZIP,
            Map.of(
                "a.csv", "id,b\n1,x\n".getBytes(UTF_8),
                "b.jsonl.gz", Packed.as(Packing.GZIP, "{\"id\":2}".getBytes(UTF_8)),
                "c.parquet", ParquetFiles.of("required int32 id;", row -> row.append("id", 3))));

    FileRead read = FileRead.of(FileRead.remote("all.zip", zip), FileRead.DEFAULTS, scratch);

    assertThat(read.layouts())
        .map(Layout::name)
        .containsExactly("all.zip/a.csv", "all.zip/b.jsonl.gz", "all.zip/c.parquet");
    assertThat(read.values())
        .containsExactly("id=UNTYPED 1, b=UNTYPED x", "id=NUMBER 2", "id=NUMBER 3");
    assertThat(scratch).isEmptyDirectory();
  }

  @Test
  void aFileOfAnotherFormatThanTheFeedsIsRefusedByName() throws IOException {
    SourceFile parquet = FileRead.remote("f", ParquetFiles.of("required int32 id;"));
    SourceFile text = FileRead.remote("f", "a\n1\n".getBytes(UTF_8));
    assertThatThrownBy(() -> FileRead.of(parquet, FileRead.settings(Format.JSON), scratch))
        .hasMessageContaining("is Parquet, but format is json");
    assertThatThrownBy(() -> FileRead.of(text, FileRead.settings(Format.PARQUET), scratch))
        .hasMessageContaining("is not Parquet");
  }

  @ParameterizedTest
  @EnumSource
  void anEmptyFileLooksUnfinishedInEveryFormat(Format format) {
    assertThatThrownBy(() ->
            FileRead.of(FileRead.remote("f.json", new byte[0]), FileRead.settings(format), scratch))
        .isInstanceOfSatisfying(
            Refusal.class, refusal -> assertThat(refusal.looksUnfinished()).isTrue());
  }
}
