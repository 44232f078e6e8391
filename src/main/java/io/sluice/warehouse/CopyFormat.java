package io.sluice.warehouse;

import io.sluice.parts.Codec;

/** The clauses that tell COPY what the objects hold. */
public record CopyFormat(String clauses, boolean columnar) {
  /** The form in which Sluice writes parts. */
  public static CopyFormat plain(Codec codec, String nullMarker) {
    return new CopyFormat(
        "FORMAT AS CSV " + codec.name() + " NULL AS " + Quoting.literal(nullMarker), false);
  }

  /** A sender's own CSV. {@code compression} is COPY's keyword, or empty. */
  public static CopyFormat csv(char delimiter, int headerLines, String compression) {
    String character = delimiter == '\t' ? "'\\t'" : Quoting.literal(String.valueOf(delimiter));
    return new CopyFormat(
        ("FORMAT AS CSV DELIMITER "
                + character
                + " IGNOREHEADER "
                + headerLines
                + " "
                + compression)
            .strip(),
        false);
  }

  public static CopyFormat json(String compression) {
    return new CopyFormat(("FORMAT AS JSON 'auto ignorecase' " + compression).strip(), false);
  }

  public static CopyFormat parquet(boolean nested) {
    return new CopyFormat("FORMAT AS PARQUET" + (nested ? " SERIALIZETOJSON" : ""), true);
  }
}
