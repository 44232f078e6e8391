package io.sluice.source;

import io.sluice.model.Printable;
import io.sluice.model.SluiceException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The name of a delivery's folder, such as {@code 20240301-080000-000001-9f3a61c2.1.s.5120.v1}. It
 * is a stored format. It holds the size so that a backlog is measured from one listing.
 */
record Claim(String id, int attempt, Origin origin, long bytes) {
  static final int FORMAT_VERSION = 1;
  private static final String SUFFIX = ".v" + FORMAT_VERSION;
  private static final Pattern NAME =
      Pattern.compile(
          "("
              + DeliveryIds.ID
              + ")\\.([1-9]\\d{0,8})\\.([smgw])\\.(\\d{1,18})"
              + Pattern.quote(SUFFIX));
  private static final Pattern ANY_VERSION = Pattern.compile("\\d.*\\.v\\d+");

  /** Empty for what others leave in a folder, such as .DS_Store. */
  static Optional<Claim> parse(String name) {
    Matcher parts = NAME.matcher(name);
    if (parts.matches()) {
      return Optional.of(
          new Claim(
              parts.group(1),
              Integer.parseInt(parts.group(2)),
              Origin.of(parts.group(3).charAt(0)),
              Long.parseLong(parts.group(4))));
    }
    if (ANY_VERSION.matcher(name).matches() && !name.endsWith(SUFFIX)) {
      throw SluiceException.blocked(
          "The claim "
              + Printable.of(name)
              + " was made by a newer release of Sluice. Upgrade this instance.");
    }
    return Optional.empty();
  }

  String key() {
    return Label.key(id, attempt);
  }

  Claim withBytes(long size) {
    return new Claim(id, attempt, origin, size);
  }

  @Override
  public String toString() {
    return id + "." + attempt + "." + origin.letter + "." + bytes + SUFFIX;
  }
}
