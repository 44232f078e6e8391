package io.sluice.config;

import io.sluice.model.Mode;
import io.sluice.model.TableName;
import io.sluice.plan.PlanSettings;
import io.sluice.schema.Table;
import io.sluice.settings.Form;
import io.sluice.settings.Section;
import io.sluice.source.SourceSettings;
import io.sluice.warehouse.WriteSettings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Everything about one feed. */
public record FeedSettings(
    String name,
    TableName table,
    SourceSettings source,
    PlanSettings plan,
    WriteSettings write,
    BatchSettings batch,
    Duplicates duplicates,
    OnDeadLetter onDeadLetter,
    boolean asIs,
    boolean keepFiles,
    Optional<Duration> expectEvery) {
  /** What makes a delivery a resend, which an append skips. */
  public enum Duplicates {
    NAME_AND_CONTENT,
    CONTENT,
    ALLOW
  }

  public enum OnDeadLetter {
    CONTINUE,
    HOLD
  }

  enum Snapshot {
    FILE,
    GROUP
  }

  /** A feed that the service watches must say more than the settings for one command. */
  static FeedSettings read(String name, Section feed, Path directory, boolean watched) {
    TableName table =
        feed.required(
                "table",
                Form.parsed(TableName::parse),
                "The target, as `table` or `schema.table`. It is created if it is not there.")
            .orElse(new TableName("public", name));
    SourceSettings source = SourceSettings.read(feed, directory);
    PlanSettings plan = PlanSettings.read(feed);
    boolean asIs =
        feed.get(
            "asIs",
            Form.FLAG,
            false,
            "COPYs well-formed CSV, JSON or Parquet unchanged, without Sluice's checks of each value.");
    Optional<Snapshot> snapshot =
        feed.optional(
            "snapshot",
            Form.oneOf(Snapshot.class),
            "What an overwrite or `replaceWhere` feed takes as one snapshot: each `file`, or each marked `group`. Such a feed must set it.");
    FeedSettings settings =
        new FeedSettings(
            name,
            table,
            source,
            plan,
            WriteSettings.read(feed, plan.rules(), asIs),
            BatchSettings.read(feed),
            feed.get(
                "duplicates",
                Form.oneOf(Duplicates.class),
                Duplicates.NAME_AND_CONTENT,
                "What an append skips as sent before: the same `name-and-content`, the same `content` under any name, or nothing (`allow`)."),
            feed.get(
                "onDeadLetter",
                Form.oneOf(OnDeadLetter.class),
                OnDeadLetter.CONTINUE,
                "`hold` makes later files wait until the dead letter is replayed or removed."),
            asIs,
            feed.get(
                "keepFiles",
                Form.FLAG,
                false,
                "Keeps the staged parts and manifests, below `kept/` in the staging prefix."),
            feed.optional(
                "expectEvery",
                Form.DURATION,
                "Raises a `late` event when no file has come for this long."));
    if (asIs && plan.rules().mode() == Mode.UPSERT) {
      feed.refuse(
          "asIs",
          "cannot upsert: that needs the order and the keys of the rows checked. Remove one of the two");
    }
    for (String key : List.of("control", "trailer", "rejects", "add", "values", "column")) {
      if (asIs && feed.has(key)) {
        feed.refuse(
            key, "needs Sluice to read the rows, which asIs does not. Remove one of the two");
      }
    }
    if (asIs && settings.write.method().drops()) {
      feed.refuse("asIs", "cannot make a table anew; use overwrite.method delete or truncate");
    }
    if (watched) {
      settings.checkForWatching(feed, snapshot);
    }
    return settings;
  }

  /** Whether each delivery replaces rows, so that it must load alone. */
  public boolean replaces() {
    return plan.rules().mode() == Mode.OVERWRITE;
  }

  /** Whether the table depends on the order of the deliveries. */
  public boolean ordered() {
    return plan.rules().mode() != Mode.APPEND || onDeadLetter == OnDeadLetter.HOLD;
  }

  /** The table that the files must fit: none, if it is to be dropped and made anew. */
  public Optional<Table> tableToFit(Optional<Table> existing) {
    return existing.filter(kept -> !write.method().drops());
  }

  public boolean skipsResends() {
    return plan.rules().mode() == Mode.APPEND && duplicates != Duplicates.ALLOW;
  }

  private void checkForWatching(Section feed, Optional<Snapshot> snapshot) {
    if (!feed.has("from")) {
      feed.refuse(
          "from", "is missing. Name a folder, sftp://USER@HOST/PATH or s3://BUCKET/PREFIX/");
    }
    if (write.method() != WriteSettings.Method.DELETE) {
      feed.section("overwrite")
          .refuse(
              "method",
              "must be delete in a feed: the others are not safe to retry unattended. Use them with sluice load");
    }
    if (replaces() && snapshot.isEmpty()) {
      feed.refuse(
          "snapshot",
          "is missing. Say whether each file or each marked group replaces the rows: snapshot: file, or snapshot: group");
    }
    if (snapshot.isPresent() && (snapshot.get() == Snapshot.GROUP) != source.grouped()) {
      feed.refuse(
          "snapshot", "must be group if the feed sets ready.groupMarker, and file if it does not");
    }
  }
}
