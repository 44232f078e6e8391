package io.sluice.plan;

import io.sluice.format.Block;
import io.sluice.format.Checksums;
import io.sluice.format.Entries;
import io.sluice.format.Formats;
import io.sluice.format.Intake;
import io.sluice.format.RecordReader;
import io.sluice.format.Refusal;
import io.sluice.model.Delivery;
import io.sluice.model.SourceFile;
import java.io.IOException;
import java.security.MessageDigest;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The one serial stage of a pass: it opens each file, hashes it and cuts it into blocks for the
 * workers. It runs a few blocks ahead of their results.
 */
final class Reading {
  private static final Workers.Step NOTHING = () -> {};

  private final Preparation.Request request;
  private final Lessons lessons;
  private final Output output;
  private final Destination destination;
  private final AtomicLong bytesRead;
  private final Workers workers = new Workers();
  private final Batch batch;
  private @Nullable Binding lastBinding;
  private boolean lastChangesColumns;
  private long blocks;
  private long counted;
  private long storedInFile;

  Reading(Preparation.Request request, Lessons lessons, Output output, AtomicLong bytesRead) {
    this.request = request;
    this.lessons = lessons;
    this.output = output;
    this.destination = output.destination;
    this.bytesRead = bytesRead;
    this.batch = new Batch(destination);
  }

  Batch run() throws IOException, InterruptedException {
    boolean done = false;
    try {
      for (int i = 0; i < lessons.deliveries() && !batch.isClosed(); i++) {
        Checked refused = lessons.refused().get(i);
        if (refused == null) {
          read(request.deliveries().get(i));
        } else {
          workers.then(() -> batch.addRefused(refused), NOTHING);
        }
      }
      workers.drain();
      stopIfCancelled();
      done = true;
      return batch;
    } finally {
      if (!done) {
        output.cancel();
        workers.abandon();
        batch.deleteRejectedRows();
      }
    }
  }

  private void read(Delivery delivery) throws IOException, InterruptedException {
    if (lastChangesColumns) {
      workers.drain();
    }
    DeliveryCheck check = new DeliveryCheck(delivery, destination, request.scratch());
    try {
      for (SourceFile file : delivery.files()) {
        if (!batch.isClosed()) {
          read(file, check);
        }
      }
    } finally {
      workers.then(() -> settle(check), check::deleteUnclaimedRows);
    }
    workers.catchUp();
  }

  private void settle(DeliveryCheck check) {
    Checked checked = check.verdict();
    boolean taken = batch.add(checked, check);
    check.claimed = taken;
    if (check.wroteRows && (checked.refused() || !taken)) {
      output.spoil();
    }
  }

  private void read(SourceFile file, DeliveryCheck check) throws IOException, InterruptedException {
    List<MessageDigest> digests = check.digests();
    MessageDigest sha256 = request.hash() ? Checksums.sha256() : null;
    if (sha256 != null) {
      digests.add(sha256);
    }
    Intake intake = new Intake(file, digests);
    counted = 0;
    storedInFile = 0;
    try {
      readEntries(intake, check);
      if (!batch.isClosed()) {
        intake.finishDigests();
        if (sha256 != null) {
          check.hashed(Checksums.hex(sha256));
        }
      }
    } catch (Refusal refusal) {
      check.doomed = true;
      workers.then(() -> check.stop(refusal), NOTHING);
    } finally {
      intake.release();
    }
    long rest = Math.max(0, file.bytes() - counted - storedInFile);
    bytesRead.addAndGet(rest);
    output.skip(rest);
  }

  private void readEntries(Intake intake, DeliveryCheck check)
      throws IOException, InterruptedException {
    Entries entries = Formats.open(intake, request.settings().format(), request.scratch());
    try {
      RecordReader reader;
      while (!batch.isClosed() && (reader = entries.next()) != null) {
        try {
          readBlocks(
              reader,
              intake,
              new Entry(check, intake.file(), reader.layout(), destination, request));
        } finally {
          workers.then(NOTHING, reader::close);
        }
        workers.catchUp();
      }
    } finally {
      workers.then(NOTHING, entries::close);
    }
  }

  private void readBlocks(RecordReader reader, Intake intake, Entry entry)
      throws IOException, InterruptedException {
    DeliveryCheck check = entry.delivery;
    if (entry.binding != null) {
      lookAhead(entry, entry.binding);
    }
    Block block;
    while (!batch.isClosed() && !entry.broken && (block = reader.next()) != null) {
      BlockCheck job = new BlockCheck(output, entry, block, blocks++, sourceBytesOf(block, intake));
      workers.submit(job, () -> check.add(entry, job), job::deleteRejectedRows);
      if (output.form() == null && !check.doomed && (entry.binding == null || !check.started)) {
        // The first rows choose the parts' columns, whichever worker is faster.
        workers.drain();
      }
      check.started = true;
      output.awaitRoom();
      stopIfCancelled();
    }
    OptionalLong statedRows = reader.statedRows();
    workers.then(() -> check.end(entry, statedRows), NOTHING);
  }

  /** Acts on what a header shows before any of its rows is written, which saves a second pass. */
  @SuppressWarnings("ReferenceEquality") // Equal headers share one binding.
  private void lookAhead(Entry entry, Binding binding) throws IOException, InterruptedException {
    if (binding == lastBinding) {
      return;
    }
    Supply header = Supply.of(binding);
    if (!ColumnFit.faults(destination, entry.layout.name(), header, false).isEmpty()) {
      entry.delivery.doomed = true;
      return;
    }
    if (lastBinding != null
        && !entry.delivery.started
        && !lastBinding.slots().keySet().equals(binding.slots().keySet())) {
      workers.drain();
      if (!batch.admits(header, false)) {
        batch.close();
      }
    }
    lastBinding = binding;
    lastChangesColumns = batch.changesColumns(header);
  }

  /** Workers leave their blocks unfinished then, so nothing may be learned from them. */
  private void stopIfCancelled() throws InterruptedException {
    if (output.isCancelled()) {
      throw new InterruptedException();
    }
  }

  private long sourceBytesOf(Block block, Intake intake) {
    long bytes = block.storedBytes() > 0 ? block.storedBytes() : intake.count() - counted;
    if (block.storedBytes() > 0) {
      storedInFile += bytes;
    } else {
      counted += bytes;
    }
    bytesRead.addAndGet(bytes);
    return bytes;
  }
}
