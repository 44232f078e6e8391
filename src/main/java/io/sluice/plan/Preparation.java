package io.sluice.plan;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.sluice.model.Delivery;
import io.sluice.model.Mode;
import io.sluice.model.SluiceException;
import io.sluice.model.TableName;
import io.sluice.parts.PartWriter;
import io.sluice.schema.Table;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Checks a batch against its table and writes it to parts. The first pass writes while it checks,
 * in the hope that all is well; if that hope fails, a second one writes what the first found out.
 */
public final class Preparation {
  /**
   * A batch and where it is going.
   *
   * @param table empty if it does not exist yet
   * @param hash whether to compute each delivery's SHA-256
   */
  public record Request(
      List<Delivery> deliveries,
      TableName tableName,
      Optional<Table> table,
      PlanSettings settings,
      int slices,
      Path scratch,
      boolean hash,
      String loadId,
      Instant loadTime) {
    public Request {
      deliveries = List.copyOf(deliveries);
      if (deliveries.isEmpty() || slices < 1) {
        throw new IllegalArgumentException("a batch needs a delivery and a slice");
      }
    }
  }

  private final Request request;
  private final AtomicLong bytesRead = new AtomicLong();
  private volatile Lessons lessons;
  private volatile @Nullable PartWriter parts;
  private volatile @Nullable Prepared result;

  public Preparation(Request request) {
    this.request = request;
    this.lessons = Lessons.none(request);
  }

  /**
   * Starts reading.
   *
   * @throws SluiceException if the feed's settings do not fit the table
   */
  public Pass nextPass() {
    result = null;
    PartWriter writer =
        new PartWriter(
            request.settings().codec(),
            request.slices(),
            lessons.bytesToRead(request),
            request.scratch());
    parts = writer;
    Output output = output(writer);
    return new Pass(writer, output, () -> read(output));
  }

  /** After a pass: what it found, or empty if its parts must be discarded and another pass made. */
  public Optional<Prepared> result() {
    return Optional.ofNullable(result);
  }

  /** Finds all that the passes would, and writes nothing. */
  public Prepared checkOnly() {
    result = null;
    try {
      boolean settled = false;
      while (!settled) {
        settled = read(output(null));
      }
      return requireNonNull(result);
    } catch (IOException e) {
      throw new UncheckedIOException(e.getMessage(), e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw SluiceException.outage("The check was stopped while its files were being read.");
    }
  }

  /** How many parts this pass will have, as far as is known. */
  public int plannedParts() {
    PartWriter writer = parts;
    return writer == null ? 0 : writer.planned();
  }

  /** The source bytes that this pass has read. */
  public long bytesRead() {
    return bytesRead.get();
  }

  private Output output(@Nullable PartWriter writer) {
    return new Output(
        new Destination(request, lessons.types()), request.scratch(), writer, lessons.form());
  }

  /** Reads the batch once, and says whether what it wrote stands. */
  private boolean read(Output output) throws IOException, InterruptedException {
    bytesRead.set(0);
    Batch batch = new Reading(request, lessons, output, bytesRead).run();
    Map<Integer, Checked> refused = new HashMap<>();
    for (int i = 0; i < batch.deliveries.size(); i++) {
      if (batch.deliveries.get(i).refused()) {
        refused.put(i, batch.deliveries.get(i));
      }
    }
    if (!lessons.types().isEmpty() && refused.size() > lessons.refused().size()) {
      // A file that had a say in the types has failed them, so they are inferred afresh.
      batch.deleteRejectedRows();
      lessons = new Lessons(batch.deliveries.size(), refused, null, Map.of(), List.of());
      return false;
    }
    TablePlan plan = new TablePlan(output.destination, batch.supply);
    List<String> needed = List.copyOf(batch.supply.slots.keySet());
    PartForm form = requireNonNullElse(output.form(), new PartForm(needed, ""));
    boolean formHolds = holds(form, batch.supply, output.destination);
    PartForm next = form.corrected(formHolds ? form.columns() : needed, output.hasMarkerClashed());
    boolean partsStand = !output.writesParts() || (formHolds && !output.isSpoiled());
    if (partsStand && !plan.needsRewriting()) {
      result = plan.prepared(batch.deliveries, next, lessons.notes());
      return true;
    }
    batch.deleteRejectedRows();
    lessons =
        new Lessons(
            batch.deliveries.size(),
            refused,
            needed.isEmpty() ? null : next,
            plan.newTypes(),
            lessons.notes().isEmpty() ? plan.notes() : lessons.notes());
    return false;
  }

  /** Whether the parts have every column of the batch, and others only where NULL does no harm. */
  private static boolean holds(PartForm form, Supply supply, Destination destination) {
    int needed = 0;
    for (String column : form.columns()) {
      if (supply.slots.containsKey(column)) {
        needed++;
      } else {
        Slot extra = destination.slot(column);
        if (extra.existing() == null
            || !extra.isNullWhenAbsent()
            || destination.rules().mode() == Mode.UPSERT) {
          return false;
        }
      }
    }
    return needed == supply.slots.size();
  }
}
