package io.sluice.flow;

import io.sluice.model.Delivery;
import io.sluice.model.Fault;
import io.sluice.model.Faults;
import io.sluice.model.RowCounts;
import io.sluice.model.Verdict;
import io.sluice.plan.Checked;
import io.sluice.warehouse.LedgerRow;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * What becomes of one delivery.
 *
 * @param sha256 empty if the content was not read to its end
 * @param rows empty where COPY loaded several files that Sluice did not read
 * @param reason why it is skipped, refused or partial; else empty
 * @param checked what reading it showed, if this load read it
 */
public record Outcome(
    Delivery delivery,
    Verdict verdict,
    String sha256,
    Optional<RowCounts> rows,
    String reason,
    Faults faults,
    Optional<Checked> checked) {
  public static Outcome of(Checked checked) {
    return new Outcome(
        checked.delivery(),
        checked.refused() ? Verdict.DEAD : Verdict.LOADED,
        checked.sha256().orElse(""),
        Optional.of(new RowCounts(checked.rowsRead(), checked.rowsRejected())),
        firstOf(checked.faults()),
        checked.faults(),
        Optional.of(checked));
  }

  static Outcome unread(Delivery delivery, String sha256, OptionalLong rows) {
    return new Outcome(
        delivery,
        Verdict.LOADED,
        sha256,
        rows.stream().mapToObj(count -> new RowCounts(count, 0)).findAny(),
        "",
        Faults.NONE,
        Optional.empty());
  }

  static Outcome skipped(Delivery delivery, LedgerRow earlier) {
    String reason =
        "%s with the same content was loaded at %s by load %s"
            .formatted(
                earlier.name(),
                earlier.finished().truncatedTo(ChronoUnit.SECONDS),
                earlier.loadId());
    return new Outcome(
        delivery,
        Verdict.SKIPPED,
        earlier.sha256(),
        Optional.of(RowCounts.NONE),
        reason,
        Faults.NONE,
        Optional.empty());
  }

  static Outcome refused(Delivery delivery, long rows, Faults faults) {
    return new Outcome(
        delivery,
        Verdict.DEAD,
        "",
        Optional.of(new RowCounts(rows, rows)),
        firstOf(faults),
        faults,
        Optional.empty());
  }

  static Outcome recalled(Delivery delivery, LedgerRow row) {
    return new Outcome(
        delivery,
        row.verdict(),
        row.sha256(),
        row.rows(),
        row.reason(),
        Faults.NONE,
        Optional.empty());
  }

  /** Loaded, with some rows set aside. */
  public boolean partial() {
    return verdict.isPartial(rows);
  }

  public boolean needsAttention() {
    return verdict == Verdict.DEAD || partial();
  }

  /** The verdict as users read it. */
  public String label() {
    return verdict.label(rows);
  }

  /** Values that were read as NULL, cut, rounded or replaced, counted by kind and column. */
  public Map<String, Long> changes() {
    return checked.map(Checked::changes).orElse(Map.of());
  }

  private static String firstOf(Faults faults) {
    return faults.first().stream().findFirst().map(Fault::text).orElse("");
  }
}
