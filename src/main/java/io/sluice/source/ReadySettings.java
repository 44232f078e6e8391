package io.sluice.source;

import io.sluice.settings.Form;
import io.sluice.settings.Section;
import java.time.Duration;
import java.util.Optional;

/** When a file counts as finished. */
public record ReadySettings(
    Duration settle,
    Optional<Companion> marker,
    Optional<String> groupMarker,
    Duration unfinished,
    Duration poll) {

  static ReadySettings read(Section ready, Optional<Location> from) {
    boolean onSftp = from.orElse(null) instanceof Location.Sftp;
    boolean inS3 = from.orElse(null) instanceof Location.Bucket;
    ReadySettings settings =
        new ReadySettings(
            ready
                .optional(
                    "settle",
                    Form.DURATION,
                    "How long a file's size and time must stand still; by default 5s in a directory, 30s on SFTP and 0s in S3.")
                .orElse(Duration.ofSeconds(onSftp ? 30 : inS3 ? 0 : 5)),
            ready.optional(
                "marker",
                Form.parsed(Companion::parse),
                "The file that says a data file is finished, such as \"{name}.done\" or \"{stem}.ok\"."),
            ready.optional(
                "groupMarker",
                Form.parsed(Companion::plainName),
                "The file, such as _SUCCESS, that says its folder is finished and loads as one delivery."),
            ready.get(
                "unfinished",
                Form.DURATION,
                Duration.ofMinutes(10),
                "How long a file that looks cut off must stand still before it is refused."),
            ready
                .optional(
                    "poll",
                    Form.DURATION,
                    "The pause between looks at the source; by default 500ms in a directory and 5s on SFTP and in S3.")
                .orElse(Duration.ofMillis(onSftp || inS3 ? 5000 : 500)));
    if (settings.marker.isPresent() && settings.groupMarker.isPresent()) {
      ready.refuse("groupMarker", "cannot be used with ready.marker; choose one");
    }
    if (settings.poll.isZero()) {
      ready.refuse("poll", "must be at least 1ms");
    }
    return settings;
  }
}
