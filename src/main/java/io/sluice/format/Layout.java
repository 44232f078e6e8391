package io.sluice.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.schema.ColumnType;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;

/**
 * How one file, or one entry of an archive, is laid out.
 *
 * @param name what faults call it
 * @param description how it is read, for people, such as {@code JSON Lines}
 * @param columns the names as the file spells them; empty if each record names its own values
 * @param declaredTypes by column name, where the format has them. The size of a VARCHAR or VARBYTE
 *     is ignored, since it comes from the data.
 * @param typed whether "" and null are different values
 * @param header the text that goes above rejected records, with its line end
 * @param charset the encoding in which rejected records are saved
 * @param pointsInDoubt whether a point in a number may group thousands
 */
public record Layout(
    String name,
    String description,
    List<String> columns,
    Map<String, ColumnType> declaredTypes,
    boolean typed,
    String header,
    Charset charset,
    boolean pointsInDoubt) {

  /** For a format whose records name their own values. */
  public static Layout keyed(String name, String description) {
    return declared(name, description, List.of(), Map.of());
  }

  /** For a format that states its columns and their types. */
  public static Layout declared(
      String name, String description, List<String> columns, Map<String, ColumnType> types) {
    return new Layout(name, description, columns, types, true, "", UTF_8, false);
  }

  public boolean isKeyed() {
    return columns.isEmpty();
  }
}
