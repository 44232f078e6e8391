package io.sluice.warehouse;

import io.sluice.parts.Codec;

/** The clauses that tell COPY what the objects hold. */
public record CopyFormat(String clauses, boolean columnar) {
  /** The form in which Sluice writes parts. */
  public static CopyFormat plain(Codec codec, String nullMarker) {
    return new CopyFormat(
        "FORMAT AS CSV " + codec.name() + " NULL AS " + Quoting.literal(nullMarker), false);
  }
}
