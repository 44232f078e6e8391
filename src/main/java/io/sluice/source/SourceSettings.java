package io.sluice.source;

import io.sluice.settings.Form;
import io.sluice.settings.Section;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Optional;

/**
 * Where a feed's files come from, when they count as finished, and what becomes of them.
 *
 * @param from empty for a feed that is only used by {@code load}
 */
public record SourceSettings(
    Optional<Location> from,
    List<Glob> include,
    List<Glob> exclude,
    boolean recursive,
    After after,
    Optional<Duration> retention,
    Optional<Instant> startFrom,
    Order order,
    ReadySettings ready,
    SftpSettings sftp,
    ControlSettings control,
    Optional<Location> deadLetters,
    ChangedFiles changedFiles) {

  public enum After {
    ARCHIVE,
    KEEP
  }

  public enum Order {
    MODIFIED,
    NAME
  }

  /** What a kept append feed does with new content under a name that it has loaded. */
  public enum ChangedFiles {
    REFUSE,
    LOAD
  }

  public static SourceSettings read(Section feed, Path baseDirectory) {
    Form<Location> location = Form.parsed(text -> Location.parse(text, baseDirectory));
    Form<List<Glob>> globs = Form.parsed(Glob::new).list();
    Optional<Location> from =
        feed.optional(
            "from",
            location,
            "The directory, sftp://user@host/folder or s3://bucket/prefix/ that the feed watches.");
    boolean inS3 = from.orElse(null) instanceof Location.Bucket;
    ReadySettings ready = ReadySettings.read(feed.section("ready"), from);
    SourceSettings settings =
        new SourceSettings(
            from,
            feed.get(
                "include",
                globs,
                List.of(),
                "Only files that match one of these globs are loaded; without it, all are."),
            feed.get(
                "exclude", globs, List.of(), "Files that match one of these globs are left alone."),
            feed.get("recursive", Form.FLAG, false, "Whether files in subfolders are loaded too."),
            feed.optional(
                    "after",
                    Form.oneOf(After.class),
                    "Whether files move to .sluice/ in the source (archive, the default) or stay untouched (keep, always so in S3).")
                .orElse(inS3 ? After.KEEP : After.ARCHIVE),
            feed.section("archive")
                .optional(
                    "retention",
                    Form.DURATION,
                    "How long loaded files stay in the archive; without it, for ever."),
            feed.optional(
                "startFrom",
                Form.parsed(SourceSettings::instant),
                "Files last modified before this date (in UTC) or this time with a zone are left alone."),
            feed.get(
                "order",
                Form.oneOf(Order.class),
                Order.MODIFIED,
                "Whether files found together load by modified time and then name, or by name alone."),
            ready,
            SftpSettings.read(
                feed.section("sftp"), baseDirectory, from.orElse(null) instanceof Location.Sftp),
            ControlSettings.read(feed.section("control"), ready.groupMarker().isPresent()),
            feed.section("deadLetters")
                .optional(
                    "url",
                    location,
                    "The directory or s3:// prefix for dead letters of kept sources and of load; by default beside the staging prefix."),
            feed.get(
                "changedFiles",
                Form.oneOf(ChangedFiles.class),
                ChangedFiles.REFUSE,
                "Whether a kept append feed refuses or loads new content under a name that it has already loaded."));
    if (inS3 && settings.after == After.ARCHIVE) {
      feed.refuse("after", "must be keep for a source in S3, which cannot rename objects");
    }
    if (settings.deadLetters.orElse(null) instanceof Location.Sftp) {
      feed.section("deadLetters").refuse("url", "must be a directory or an s3:// prefix");
    }
    return settings;
  }

  /** Whether each delivery is a marked folder. */
  public boolean grouped() {
    return ready.groupMarker().isPresent();
  }

  public boolean refusesChangedFiles() {
    return changedFiles == ChangedFiles.REFUSE;
  }

  private static Instant instant(String text) {
    try {
      return text.contains("T")
          ? OffsetDateTime.parse(text).toInstant()
          : LocalDate.parse(text).atStartOfDay(ZoneOffset.UTC).toInstant();
    } catch (DateTimeParseException e) {
      throw new IllegalArgumentException("expected 2024-03-01 or 2024-03-01T08:00:00+01:00", e);
    }
  }
}
