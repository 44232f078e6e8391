package io.sluice.schema;

import io.sluice.model.Mode;
import java.util.List;
import java.util.Optional;

/**
 * What a load's mode asks of its rows. In settings the names are as the user wrote them; {@code
 * Prepared} gives them as the table has them, with the primary key where no keys were set.
 */
public record RowRules(
    Mode mode,
    List<String> keys,
    Optional<String> latestBy,
    Optional<DeleteWhen> deleteWhen,
    List<String> replaceWhere) {

  /**
   * Rows whose {@code column} holds one of {@code values} remove their key, or with {@code mark}
   * set that BOOLEAN column of the table to true.
   */
  public record DeleteWhen(String column, List<String> values, Optional<String> mark) {}
}
