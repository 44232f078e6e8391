package io.sluice.flow;

import java.time.Instant;

/** How far a running load has come. */
public record Progress(
    String loadId,
    Instant started,
    Phase phase,
    int deliveries,
    long bytes,
    long bytesRead,
    int partsStaged) {}
