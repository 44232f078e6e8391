package io.sluice.plan;

import io.sluice.model.Delivery;
import io.sluice.model.Faults;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What reading one delivery showed.
 *
 * @param sha256 of the bytes as delivered; empty if hashing was off or the reading stopped early
 * @param rowsRejected rows set aside; all of them when the delivery is refused
 * @param rejectedRows scratch files with the bad rows of a partial load, by source file name
 * @param layouts for each file, a line that says how it was read
 * @param changes values that were read as NULL, cut, rounded or replaced, counted by kind and
 *     column
 * @param looksUnfinished refused for how it ends, as if its writer had not finished
 */
public record Checked(
    Delivery delivery,
    boolean refused,
    Optional<String> sha256,
    long rowsRead,
    long rowsRejected,
    Faults faults,
    Map<String, Path> rejectedRows,
    List<String> layouts,
    Map<String, Long> changes,
    boolean looksUnfinished) {

  public long rowsLoaded() {
    return rowsRead - rowsRejected;
  }
}
