package io.sluice.flow;

import io.sluice.config.FeedSettings;
import io.sluice.format.parquet.Ranges;
import io.sluice.model.Delivery;
import io.sluice.model.Fault;
import io.sluice.model.Faults;
import io.sluice.model.S3Url;
import io.sluice.model.SluiceException;
import io.sluice.model.SourceFile;
import io.sluice.model.Verdict;
import io.sluice.plan.Fingerprint;
import io.sluice.plan.Targets;
import io.sluice.plan.asis.AsIs;
import io.sluice.plan.asis.CopyLayout;
import io.sluice.plan.asis.Verdict.Loadable;
import io.sluice.plan.asis.Verdict.Refused;
import io.sluice.schema.Table;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import software.amazon.awssdk.services.s3.S3Client;

/**
 * Stages an {@code asIs} batch: the senders' own files, of which only heads and footers are read.
 */
public final class Originals {
  private static final long MAX_PUT_BYTES = 5L << 30;

  private final S3Client s3;
  private final StagedFolders folders;

  Originals(S3Client s3, StagedFolders folders) {
    this.s3 = s3;
    this.folders = folders;
  }

  /** Whether COPY reads a file where it lies, so that its data never passes through Sluice. */
  static boolean staysInS3(Load load, SourceFile file) {
    return load.settings().asIs()
        && file.content() instanceof SourceFile.Remote remote
        && remote.url().startsWith("s3://");
  }

  /** Takes the batch's first deliveries that one COPY can read. */
  public void inspect(Load load) throws IOException {
    load.enter(Phase.STAGE);
    FeedSettings settings = load.settings();
    Table table =
        load.table.orElseThrow(() ->
            SluiceException.blocked(
                "asIs needs the table "
                    + settings.table()
                    + " to exist. Create it, or load one file without asIs first."));
    CopyLayout layout = null;
    List<Outcome> outcomes = new ArrayList<>();
    List<Delivery> unfinished = new ArrayList<>();
    for (Delivery delivery : load.batch.undecided()) {
      var verdict = inspect(load, delivery, table);
      if (verdict instanceof Refused refused) {
        outcomes.add(Outcome.refused(delivery, 0, Faults.of(refused.fault())));
        if (refused.looksUnfinished()) {
          unfinished.add(delivery);
        }
      } else if (verdict instanceof Loadable loadable) {
        if (layout != null && !layout.equals(loadable.layout())) {
          break;
        }
        layout = loadable.layout();
        outcomes.add(
            Outcome.unread(
                delivery,
                staysInS3(load, delivery.files().getFirst()) ? "" : Fingerprint.of(delivery),
                loadable.rows()));
      }
    }
    Findings.accept(load, outcomes, unfinished);
    if (layout != null) {
      load.target = Optional.of(Targets.asIs(table, layout, settings.plan().rules()));
      load.format = Optional.of(Targets.format(layout));
    }
  }

  /** The files that are not in S3 yet. Each is fetched only when its turn to upload comes. */
  public Iterator<Upload> uploads(Load load) {
    load.enter(Phase.UPLOAD);
    S3Url folder = folders.open(load);
    List<Supplier<Upload>> uploads = new ArrayList<>();
    for (Outcome outcome : load.batch.outcomes(Verdict.LOADED)) {
      for (SourceFile file : outcome.delivery().files()) {
        if (staysInS3(load, file)) {
          load.parts.add(Staged.unread(urlOf(file), outcome.delivery(), file));
        } else {
          String name = "file-" + (uploads.size() + 1);
          uploads.add(() ->
              new Upload(
                  inScratch(file, load.scratch().resolve(name)),
                  Staged.unread(folder.resolve(name), outcome.delivery(), file)));
        }
      }
    }
    Iterator<Supplier<Upload>> waiting = uploads.iterator();
    return new Iterator<>() {
      private boolean failed;

      @Override
      public boolean hasNext() {
        // The splitter keeps pulling after a failure unless the iterator ends itself.
        return !failed && waiting.hasNext();
      }

      @Override
      public Upload next() {
        failed = true;
        Upload upload = waiting.next().get();
        failed = false;
        return upload;
      }
    };
  }

  private io.sluice.plan.asis.Verdict inspect(Load load, Delivery delivery, Table table)
      throws IOException {
    for (SourceFile file : delivery.files()) {
      if (file.bytes() > MAX_PUT_BYTES && !staysInS3(load, file)) {
        return new Refused(
            Fault.ofFile(
                file.name(),
                "not-as-is",
                "it is larger than the 5 GB that S3 takes in one upload",
                "Load it without asIs, which cuts it into parts"),
            false);
      }
    }
    return AsIs.inspect(
        delivery.files().stream()
            .map(file -> new AsIs.Candidate(file.name(), file.bytes(), ranges(load, file)))
            .toList(),
        table,
        load.settings().plan().format());
  }

  private Ranges ranges(Load load, SourceFile file) {
    return (offset, length) -> {
      if (staysInS3(load, file)) {
        S3Url url = urlOf(file);
        return s3.getObjectAsBytes(get ->
                get.bucket(url.bucket())
                    .key(url.key())
                    .range("bytes=" + offset + "-" + (offset + length - 1)))
            .asByteArray();
      }
      try (DataInputStream content = new DataInputStream(file.open())) {
        byte[] bytes = new byte[length];
        content.skipNBytes(offset);
        content.readFully(bytes);
        return bytes;
      }
    };
  }

  private static S3Url urlOf(SourceFile file) {
    return S3Url.parse(((SourceFile.Remote) file.content()).url());
  }

  /** The upload deletes what it is given, so a local file goes by a link. */
  private static Path inScratch(SourceFile file, Path scratch) {
    try {
      if (file.content() instanceof SourceFile.Local local) {
        return Files.createSymbolicLink(scratch, local.path().toAbsolutePath());
      }
      try (InputStream content = file.open()) {
        Files.copy(content, scratch);
      }
      return scratch;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
