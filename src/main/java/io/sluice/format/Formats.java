package io.sluice.format;

import io.sluice.format.FormatSettings.Format;
import io.sluice.format.container.Unpacker;
import io.sluice.format.delimited.DelimitedReader;
import io.sluice.format.json.JsonText;
import io.sluice.format.parquet.Footer;
import io.sluice.format.parquet.ParquetReader;
import io.sluice.model.SourceFile;
import io.sluice.settings.Form;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Turns a source file into its readers: unpacks it, and tells each file's format. */
public final class Formats implements Entries {
  private static final List<String> JSON_ENDINGS = List.of(".json", ".jsonl", ".ndjson");

  private final SourceFile file;
  private final Unpacker unpacker;
  private final FormatSettings settings;
  private final Path scratch;
  private boolean readInPlace;

  private Formats(Intake intake, FormatSettings settings, Path scratch) {
    this.file = intake.file();
    this.unpacker = new Unpacker(file.name(), intake);
    this.settings = settings;
    this.scratch = scratch;
  }

  /**
   * Opens a file, whose bytes come from {@code intake}.
   *
   * @param scratch the folder for a copy that a format needs to read at any position
   */
  public static Entries open(Intake intake, FormatSettings settings, Path scratch) {
    return new Formats(intake, settings, scratch);
  }

  @Override
  public @Nullable RecordReader next() throws IOException {
    Unpacker.Entry entry = readInPlace ? null : unpacker.next();
    if (entry == null) {
      return null;
    }
    if (!isParquet(entry.name(), entry.head(), settings)) {
      JsonText text = new JsonText(Text.of(entry.content(), settings.encoding()));
      return isJson(entry.name(), text, settings)
          ? text.reader(entry.name())
          : DelimitedReader.open(entry.name(), text.text(), settings);
    }
    if (entry.packings().isEmpty() && file.content() instanceof SourceFile.Local local) {
      readInPlace = true;
      return ParquetReader.open(entry.name(), local.path());
    }
    return ParquetReader.spool(entry.name(), entry.content(), scratch);
  }

  /**
   * Whether a file with these first bytes is Parquet.
   *
   * @throws Refusal if the feed's format says otherwise
   */
  public static boolean isParquet(String name, String head, FormatSettings settings) {
    boolean parquet = Footer.startsParquet(head);
    if (settings.format() != Format.AUTO
        && parquet != (settings.format() == Format.PARQUET)
        && !head.isEmpty()) {
      throw Refusal.of(
          name,
          0,
          "wrong-format",
          "the file is "
              + (parquet ? "" : "not ")
              + "Parquet, but format is "
              + Form.spelling(settings.format()),
          "Send the format that the feed expects, or set format to auto.");
    }
    return parquet;
  }

  /** Whether text is JSON rather than delimited. Blank text is neither, and is refused as such. */
  public static boolean isJson(String name, JsonText text, FormatSettings settings) {
    if (text.isBlank() || settings.format() != Format.AUTO) {
      return !text.isBlank() && settings.format() == Format.JSON;
    }
    if (!settings.columns().isEmpty() || settings.trailer().isPresent()) {
      return false;
    }
    String lowerCase = name.toLowerCase(Locale.ROOT);
    // Broken JSON must not load as one column of text. The ending may have .gz after it.
    String unpacked = lowerCase.substring(0, Math.max(0, lowerCase.lastIndexOf('.')));
    boolean packed =
        List.of(".gz", ".zst", ".bz2", ".xz").contains(lowerCase.substring(unpacked.length()));
    return text.looksLikeJson()
        || JSON_ENDINGS.stream().anyMatch((packed ? unpacked : lowerCase)::endsWith);
  }

  @Override
  public void close() throws IOException {
    unpacker.close();
  }
}
