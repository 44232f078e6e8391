package io.sluice.plan;

import io.sluice.schema.Column;
import io.sluice.schema.RowRules;
import io.sluice.schema.Table;
import io.sluice.schema.TableChange;
import java.util.List;
import java.util.Optional;

/**
 * A batch that is checked and written to parts.
 *
 * @param deliveries the batch's first deliveries, at least one. The rest wait for the next batch:
 *     they bring other columns, so one COPY cannot load them too.
 * @param table the table after {@code change}; empty if there is none and no delivery makes one
 * @param columns the table's columns that the parts hold, in the parts' order. In an upsert each
 *     record has two more fields: a BIGINT that grows with delivery and line order, and a BOOLEAN
 *     that is true on rows which {@code deleteWhen} matches.
 * @param nullMarker the text that stands for NULL in the parts
 * @param notes what a person would ask about, such as why a mostly numeric column is text
 */
public record Prepared(
    List<Checked> deliveries,
    Optional<Table> table,
    TableChange change,
    List<Column> columns,
    RowRules rules,
    String nullMarker,
    List<String> notes) {

  public long rows() {
    return deliveries.stream().mapToLong(Checked::rowsLoaded).sum();
  }
}
