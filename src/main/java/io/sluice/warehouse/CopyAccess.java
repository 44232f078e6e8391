package io.sluice.warehouse;

import io.sluice.model.Masking;
import java.util.Optional;

/** The clauses with which COPY may read a bucket. */
public record CopyAccess(String authorization, Optional<String> foreignRegion) {
  /** For SQL that is shown or saved, where no warehouse is configured. */
  public static final CopyAccess DEFAULT_ROLE = role("default");

  public static CopyAccess role(String role) {
    return new CopyAccess(
        "IAM_ROLE " + (role.equalsIgnoreCase("default") ? "default" : Quoting.literal(role)),
        Optional.empty());
  }

  public static CopyAccess keys(String id, String secret, Optional<String> token) {
    return new CopyAccess(
        "ACCESS_KEY_ID "
            + hidden(id)
            + " SECRET_ACCESS_KEY "
            + hidden(secret)
            + token.map(text -> " SESSION_TOKEN " + hidden(text)).orElse(""),
        Optional.empty());
  }

  /** Names the bucket's region only when it must: with Parquet, naming even the right one fails. */
  public CopyAccess between(Optional<String> warehouseRegion, String bucketRegion) {
    return new CopyAccess(
        authorization,
        warehouseRegion.filter(region -> !region.equals(bucketRegion)).map(region -> bucketRegion));
  }

  String clauses() {
    return authorization
        + foreignRegion.map(region -> " REGION " + Quoting.literal(region)).orElse("");
  }

  private static String hidden(String secret) {
    return Quoting.literal(Masking.remember(secret));
  }

  @Override
  public String toString() {
    return Masking.apply(authorization);
  }
}
