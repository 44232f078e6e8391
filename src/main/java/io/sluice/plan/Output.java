package io.sluice.plan;

import io.sluice.format.Layout;
import io.sluice.parts.Part;
import io.sluice.parts.PartWriter;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Where a pass's rows go. Once its parts are known to be useless, it takes no more. */
final class Output {
  final Destination destination;
  final Path scratch;

  private final @Nullable PartWriter parts;
  private volatile @Nullable PartForm form;
  private volatile boolean spoiled;
  private volatile boolean markerClashed;
  private volatile boolean cancelled;

  /**
   * An output to parts, or to nowhere.
   *
   * @param form null to guess it from the first rows
   */
  Output(
      Destination destination, Path scratch, @Nullable PartWriter parts, @Nullable PartForm form) {
    this.destination = destination;
    this.scratch = scratch;
    this.parts = parts;
    this.form = form;
  }

  /** The form of the parts, which these rows decide if they are the first. */
  synchronized PartForm form(Layout layout, Binding binding) {
    PartForm known = form;
    if (known == null) {
      known = PartForm.guess(destination, layout, binding);
      form = known;
    }
    return known;
  }

  /** Null until a row is written. */
  @Nullable PartForm form() {
    return form;
  }

  void write(byte[] records, int length, Part.Span span, long sourceBytes)
      throws IOException, InterruptedException {
    if (parts != null) {
      parts.write(records, length, span, sourceBytes);
    }
  }

  void skip(long sourceBytes) {
    if (parts != null && sourceBytes > 0) {
      parts.skip(sourceBytes);
    }
  }

  void awaitRoom() throws InterruptedException {
    if (parts != null) {
      parts.awaitRoom();
    }
  }

  boolean writesParts() {
    return parts != null;
  }

  /** The parts hold rows that must not load, or lack something. Checking goes on. */
  void spoil() {
    spoiled = true;
    if (parts != null) {
      parts.discard();
    }
  }

  boolean isSpoiled() {
    return spoiled;
  }

  void markerClashed() {
    if (!markerClashed) {
      markerClashed = true;
      spoil();
    }
  }

  boolean hasMarkerClashed() {
    return markerClashed;
  }

  void cancel() {
    cancelled = true;
    spoil();
  }

  boolean isCancelled() {
    return cancelled;
  }
}
