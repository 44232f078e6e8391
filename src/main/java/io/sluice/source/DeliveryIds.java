package io.sluice.source;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;
import org.apache.commons.codec.digest.DigestUtils;

/** Delivery ids that sort in the order of their making: a UTC time, then a random suffix. */
final class DeliveryIds {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuuMMdd-HHmmss-SSSSSS", Locale.ROOT).withZone(ZoneOffset.UTC);
  static final Pattern ID = Pattern.compile("\\d{8}-\\d{6}-\\d{6}-[0-9a-z-]+");
  private static final int TIME_LENGTH = 22;

  private Instant latest = Instant.EPOCH;

  static Instant timeOf(String id) {
    return TIME.parse(id.substring(0, TIME_LENGTH), Instant::from);
  }

  /** Makes later ids sort after this one, even if it came from a clock that is ahead. */
  synchronized void follow(String id) {
    latest = Collections.max(List.of(latest, timeOf(id)));
  }

  synchronized String next() {
    latest =
        Collections.max(
            List.of(
                latest.plus(1, ChronoUnit.MICROS), Instant.now().truncatedTo(ChronoUnit.MICROS)));
    return TIME.format(latest)
        + "-"
        + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextInt());
  }

  /** The id of files that stay where they are: the same for as long as they are. */
  static String ofKept(String feed, Storage storage, List<Entry> files) {
    StringBuilder identity = new StringBuilder(feed);
    for (Entry file : files) {
      identity
          .append('\0')
          .append(storage.url(file.path()))
          .append('\0')
          .append(file.bytes())
          .append('\0')
          .append(file.modified())
          .append('\0')
          .append(file.etag());
    }
    return DigestUtils.sha256Hex(identity.toString()).substring(0, 32);
  }
}
