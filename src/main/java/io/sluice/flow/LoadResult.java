package io.sluice.flow;

import java.util.List;
import java.util.Map;

/**
 * A finished load with all its deliveries.
 *
 * @param reports the folder of each report, by delivery id
 */
public record LoadResult(
    LoadSummary summary, List<Outcome> outcomes, Map<String, String> reports) {}
