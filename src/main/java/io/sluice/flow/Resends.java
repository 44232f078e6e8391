package io.sluice.flow;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import io.sluice.config.FeedSettings;
import io.sluice.model.Delivery;
import io.sluice.model.Fault;
import io.sluice.model.Faults;
import io.sluice.model.SourceFile;
import io.sluice.model.Verdict;
import io.sluice.plan.Fingerprint;
import io.sluice.warehouse.Ledger;
import io.sluice.warehouse.LedgerRow;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the deliveries of an append that the table has had before. */
final class Resends {
  private final Load load;
  private final Ledger ledger;
  private final boolean anyName;

  private record Identity(String name, String sha256) {}

  private record Outline(String name, long bytes) {}

  Resends(Load load, Ledger ledger) {
    this.load = load;
    this.ledger = ledger;
    this.anyName = load.settings().duplicates() == FeedSettings.Duplicates.CONTENT;
  }

  /** Where a delivery came from, as the ledger records it. */
  static String origin(Feed feed, Delivery delivery) {
    if (!feed.source().kept() || delivery.files().size() != 1) {
      return feed.source().url();
    }
    SourceFile.Content content = delivery.files().getFirst().content();
    return content instanceof SourceFile.Local local
        ? local.path().toAbsolutePath().normalize().toString()
        : ((SourceFile.Remote) content).url();
  }

  /** {@code history} holds the loads of the batch's names. */
  void decide(List<LedgerRow> history) {
    Map<Delivery, String> hashes = hashSuspects(history);
    Map<Identity, LedgerRow> loaded = loaded(history, hashes.values());
    Map<List<String>, LedgerRow> places = new HashMap<>();
    loads(history).forEach(row -> places.put(List.of(row.source(), row.name()), row));
    Set<Identity> inBatch = new HashSet<>();
    Set<Delivery> twins = new HashSet<>();
    for (Delivery delivery : load.batch.deliveries()) {
      String sha256 = hashes.get(delivery);
      LedgerRow same = sha256 == null ? null : loaded.get(identity(delivery.name(), sha256));
      LedgerRow samePlace = places.get(List.of(origin(load.feed, delivery), delivery.name()));
      if (same != null) {
        load.batch.decide(Outcome.skipped(delivery, same));
      } else if (samePlace != null && refusesChanged(delivery)) {
        load.batch.decide(Outcome.refused(delivery, 0, Faults.of(changed(delivery, samePlace))));
      } else if (sha256 != null && !inBatch.add(identity(delivery.name(), sha256))) {
        twins.add(delivery);
      }
    }
    // A twin is a resend only if the first one loads, which the next batch will know.
    load.batch.letGo(twins::contains);
  }

  boolean anyLoaded(List<LedgerRow> history) {
    List<Outcome> loading =
        load.batch.outcomes(Verdict.LOADED).stream()
            .filter(outcome -> !outcome.sha256().isEmpty())
            .toList();
    Map<Identity, LedgerRow> loaded =
        loaded(history, loading.stream().map(Outcome::sha256).toList());
    return loading.stream()
        .anyMatch(
            outcome -> loaded.containsKey(identity(outcome.delivery().name(), outcome.sha256())));
  }

  /** Hashing reads a file once more, so only those with a known name and size get it. */
  private Map<Delivery, String> hashSuspects(List<LedgerRow> history) {
    Map<Outline, Long> outlines =
        Stream.concat(
                loads(history).map(row -> new Outline(row.name(), row.bytes())),
                load.batch.deliveries().stream()
                    .map(delivery -> new Outline(delivery.name(), delivery.bytes())))
            .collect(groupingBy(outline -> outline, counting()));
    return load.batch.deliveries().stream()
        .filter(delivery ->
            delivery.files().stream().noneMatch(file -> Originals.staysInS3(load, file)))
        .filter(delivery ->
            anyName
                || outlines.getOrDefault(new Outline(delivery.name(), delivery.bytes()), 0L) > 1)
        .collect(toMap(delivery -> delivery, Fingerprint::of));
  }

  private Map<Identity, LedgerRow> loaded(List<LedgerRow> history, Collection<String> hashes) {
    return loads(anyName ? ledger.loadsOf(List.copyOf(hashes), load.settings().table()) : history)
        .collect(
            toMap(row -> identity(row.name(), row.sha256()), row -> row, (first, second) -> first));
  }

  private Stream<LedgerRow> loads(List<LedgerRow> rows) {
    return rows.stream()
        .filter(row ->
            row.verdict() == Verdict.LOADED
                && row.table().equals(load.settings().table().toString()));
  }

  private Identity identity(String name, String sha256) {
    return new Identity(anyName ? "" : name, sha256);
  }

  /** A replay is a person's word that the file is to be loaded. */
  private boolean refusesChanged(Delivery delivery) {
    return load.feed.source().kept()
        && delivery.attempt() == 1
        && load.settings().source().refusesChangedFiles();
  }

  private static Fault changed(Delivery delivery, LedgerRow earlier) {
    return Fault.ofFile(
        delivery.name(),
        "changed-file",
        "it was loaded at %s and has changed since, so it probably holds the old rows too"
            .formatted(earlier.finished().truncatedTo(ChronoUnit.SECONDS)),
        "Send the new rows under a new name, or use mode: upsert. If every row is new, set changedFiles: load");
  }
}
