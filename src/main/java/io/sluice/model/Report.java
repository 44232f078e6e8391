package io.sluice.model;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * Why a delivery, or some of its rows, did not load. Stored as {@code report.json}, which every
 * later release must read.
 *
 * @param partial the good rows are in the table
 * @param time in ISO 8601
 * @param layouts for each file, how it was read
 * @param changes values that were read as NULL, cut, rounded or replaced, by kind and column
 */
public record Report(
    int formatVersion,
    String feed,
    String table,
    String deliveryId,
    int attempt,
    String name,
    boolean partial,
    String time,
    long rowsRead,
    long rowsLoaded,
    long rowsRejected,
    Faults faults,
    List<String> layouts,
    Map<String, Long> changes) {
  public static final int FORMAT_VERSION = 1;
  public static final String JSON_FILE = "report.json";
  public static final String TEXT_FILE = "report.txt";

  private static final ObjectMapper JSON =
      new ObjectMapper().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);

  public static Report read(InputStream json) throws IOException {
    return JSON.readValue(json, Report.class);
  }

  /** Writes both forms into a folder, and returns them by name. */
  public Map<String, Path> writeTo(Path folder) throws IOException {
    JSON.writerWithDefaultPrettyPrinter().writeValue(folder.resolve(JSON_FILE).toFile(), this);
    Files.writeString(folder.resolve(TEXT_FILE), text());
    return Map.of(JSON_FILE, folder.resolve(JSON_FILE), TEXT_FILE, folder.resolve(TEXT_FILE));
  }

  public String text() {
    String verdict =
        partial
            ? "%s: %d of %d rows are in %s; %d were set aside."
                .formatted(name, rowsLoaded, rowsRead, table, rowsRejected)
            : "%s was refused. Nothing of it is in %s.".formatted(name, table);
    return Printable.of(verdict)
        + "\n\n"
        + faults.text()
        + "\nAfter the fix, send it again. A feed's file can also be fixed beside this report; then run: sluice replay "
        + deliveryId
        + "\n";
  }
}
