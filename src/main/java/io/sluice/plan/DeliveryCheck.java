package io.sluice.plan;

import io.sluice.format.Checksums;
import io.sluice.format.Layout;
import io.sluice.format.Records;
import io.sluice.format.Refusal;
import io.sluice.format.Scratch;
import io.sluice.model.Control;
import io.sluice.model.Delivery;
import io.sluice.model.Fault;
import io.sluice.schema.Column;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gathers what reading one delivery shows, and gives the verdict. Workers touch only the volatile
 * and atomic fields; all else happens on the reading thread, in source order.
 */
final class DeliveryCheck {
  final Delivery delivery;
  final Supply supply = new Supply();

  /** It will be refused, so its rows need not be written. */
  volatile boolean doomed;

  volatile boolean wroteRows;
  boolean keyed;

  /** A block of it has gone to the workers. */
  boolean started;

  /** It is in the batch, which now owns its rejected rows. */
  boolean claimed;

  private final Destination destination;
  private final Path scratch;
  private final AtomicLong rejectedSoFar = new AtomicLong();
  private final Tally tally = new Tally();
  private final List<String> layouts = new ArrayList<>();
  private final List<String> fileDigests = new ArrayList<>();
  private final Map<String, Path> rejectedRows = new LinkedHashMap<>();
  private final @Nullable MessageDigest control;
  private boolean refused;
  private boolean stopped;
  private boolean looksUnfinished;

  DeliveryCheck(Delivery delivery, Destination destination, Path scratch) {
    this.delivery = delivery;
    this.destination = destination;
    this.scratch = scratch;
    this.control =
        delivery.control() instanceof Control.Totals totals
            ? totals.checksum().map(Checksums::like).orElse(null)
            : null;
    if (delivery.control() instanceof Control.Broken broken) {
      refuse(broken.fault());
    } else if (delivery.files().isEmpty()) {
      refuse(
          Fault.ofFile(
              delivery.name(),
              "empty-file",
              "the delivery has no files",
              "Send it again with its content."));
    }
  }

  /** The digests that the bytes of its files must pass through, in a list that may be added to. */
  List<MessageDigest> digests() {
    return control == null ? new ArrayList<>() : new ArrayList<>(List.of(control));
  }

  void hashed(String sha256) {
    fileDigests.add(sha256);
  }

  /** Called by workers, so that writing stops as soon as it is pointless. */
  void countRejected(int rows) {
    if (destination.settings.rejects().exceededBy(rejectedSoFar.addAndGet(rows))) {
      doomed = true;
    }
  }

  void refuse(Fault fault) {
    doomed = true;
    refused = true;
    tally.addFirst(fault);
  }

  /** Refuses it for something after which the file's totals mean nothing. */
  void stop(Refusal refusal) {
    refuse(refusal.fault());
    stopped = true;
    looksUnfinished |= refusal.looksUnfinished();
  }

  void add(Entry entry, BlockCheck block) throws IOException {
    if (entry.broken) {
      return;
    }
    tally.add(block.tally);
    entry.rows += block.tally.rows;
    looksUnfinished |= block.endsShort;
    block.keyedBindings.forEach((line, binding) -> addKeyed(entry, binding, line));
    if (block.refusal != null) {
      stop(block.refusal);
      entry.broken = true;
    }
    if (block.rejectedRows != null && !doomed) {
      try (OutputStream file =
          Files.newOutputStream(rejectsFile(entry.layout), StandardOpenOption.APPEND)) {
        Files.copy(block.rejectedRows, file);
      }
    }
  }

  private void addKeyed(Entry entry, Binding binding, long line) {
    entry.supply.add(binding);
    for (Column column : destination.columns()) {
      if (!column.nullable()
          && column.filler() != Column.Filler.NULL
          && !binding.slots().containsKey(column.name())) {
        entry.firstLacking.putIfAbsent(column.name(), line);
      }
    }
  }

  private Path rejectsFile(Layout layout) throws IOException {
    Path file = rejectedRows.get(layout.name());
    if (file == null) {
      file = Scratch.newFile(scratch, ".rejected");
      rejectedRows.put(layout.name(), file);
      Files.write(file, layout.header().getBytes(layout.charset()));
    }
    return file;
  }

  /** Called after the entry's last block. */
  void end(Entry entry, OptionalLong statedRows) {
    String name = entry.layout.name();
    layouts.add(name + ": " + entry.layout.description());
    keyed |= entry.layout.isKeyed();
    if (entry.broken) {
      return;
    }
    if (!entry.layout.isKeyed() || !entry.supply.slots.isEmpty() || entry.rows > tally.rejected) {
      ColumnFit.faults(destination, name, entry.supply, entry.layout.isKeyed())
          .forEach(this::refuse);
    }
    entry.firstLacking.forEach((column, line) -> {
      if (entry.supply.slots.containsKey(column)) {
        refuse(
            new Fault(
                name,
                line,
                column,
                null,
                "null-value",
                "some records have this NOT NULL column and others lack it",
                "Give it in every record, or in none."));
      }
    });
    if (!stopped && statedRows.isPresent() && statedRows.getAsLong() != entry.rows) {
      wrongTotal(name, "its trailer", statedRows.getAsLong(), entry.rows);
    }
    if (entry.rows > 0) {
      if (!supply.slots.isEmpty()
          && !supply.sharesCopyWith(entry.supply, destination.rules().mode())) {
        List<String> differing =
            Stream.concat(
                    supply.beyond(entry.supply).stream(), entry.supply.beyond(supply).stream())
                .map(Slot::name)
                .toList();
        refuse(
            Fault.ofFile(
                name,
                "mixed-columns",
                "it differs from the delivery's other files in "
                    + ColumnFit.listed(differing)
                    + ", where NULL would replace a default or a kept value",
                "Give the files the same columns, or deliver them one by one."));
      }
      supply.add(entry.supply);
    }
  }

  private void wrongTotal(String file, String source, long stated, long read) {
    refuse(
        Fault.ofFile(
            file,
            "row-count-mismatch",
            source + " states " + stated + " rows, but there are " + read,
            "Ask the sender for the file again."));
    looksUnfinished |= read < stated;
  }

  /** Called once, after its last entry. */
  Checked verdict() {
    if (!stopped && delivery.control() instanceof Control.Totals totals) {
      checkTotals(totals);
    }
    if (destination.table == null && supply.slots.size() > Records.MAX_COLUMNS && !refused) {
      refuse(Records.tooManyColumns(delivery.name(), 0).fault());
    }
    refused |= destination.settings.rejects().exceededBy(tally.rejected, tally.rows);

    if (refused) {
      doomed = true;
      deleteRejectedRows();
    }
    boolean hashed = !fileDigests.isEmpty() && fileDigests.size() == delivery.files().size();
    return new Checked(
        delivery,
        refused,
        hashed ? Optional.of(Fingerprint.combined(fileDigests)) : Optional.empty(),
        tally.rows,
        refused ? tally.rows : tally.rejected,
        tally.faults(),
        Collections.unmodifiableMap(new LinkedHashMap<>(rejectedRows)),
        List.copyOf(layouts),
        Collections.unmodifiableMap(tally.changes),
        looksUnfinished);
  }

  private void checkTotals(Control.Totals totals) {
    if (totals.rows().isPresent() && totals.rows().getAsLong() != tally.rows) {
      wrongTotal(delivery.name(), totals.file(), totals.rows().getAsLong(), tally.rows);
    }
    String found = control == null ? "" : Checksums.hex(control);
    if (!found.equalsIgnoreCase(totals.checksum().orElse(""))) {
      refuse(
          Fault.ofFile(
              delivery.name(),
              "checksum-mismatch",
              totals.file()
                  + " states the checksum "
                  + totals.checksum().orElse("")
                  + ", but it is "
                  + found,
              "Ask the sender for the file again."));
    }
  }

  void deleteUnclaimedRows() {
    if (!claimed) {
      deleteRejectedRows();
    }
  }

  private void deleteRejectedRows() {
    rejectedRows.values().forEach(Scratch::delete);
    rejectedRows.clear();
  }
}
