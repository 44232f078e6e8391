package io.sluice.model;

import org.jspecify.annotations.Nullable;

/**
 * One thing that is wrong with a file.
 *
 * @param line the source line on which the record starts, or 0 when the whole file is meant
 * @param cause a short, stable code in kebab case; reports count faults by it
 * @param fix the setting, SQL or edit that mends it
 */
public record Fault(
    String file,
    long line,
    @Nullable String column,
    @Nullable String value,
    String cause,
    String reason,
    String fix) {

  public static Fault ofFile(String file, String cause, String reason, String fix) {
    return new Fault(file, 0, null, null, cause, reason, fix);
  }

  /** The place, the cause and the next step, on one line. */
  public String text() {
    return Printable.of(
        file
            + (line > 0 ? ", line " + line : "")
            + (column == null ? "" : ", column " + column)
            + (value == null ? "" : ", value \"" + value + "\"")
            + ": "
            + sentence(reason)
            + " "
            + sentence(fix));
  }

  private static String sentence(String text) {
    return text.endsWith(".") || text.endsWith(";") || text.endsWith("?") ? text : text + ".";
  }
}
