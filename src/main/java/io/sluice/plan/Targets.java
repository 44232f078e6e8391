package io.sluice.plan;

import io.sluice.model.Mode;
import io.sluice.model.SluiceException;
import io.sluice.plan.asis.CopyLayout;
import io.sluice.schema.Column;
import io.sluice.schema.RowRules;
import io.sluice.schema.Table;
import io.sluice.schema.TableChange;
import io.sluice.warehouse.CopyFormat;
import io.sluice.warehouse.Target;
import java.util.List;
import java.util.Optional;

/** Turns what a batch's check found into what its SQL is made from. */
public final class Targets {
  private Targets() {}

  /** Empty if the batch leaves the table as it is. */
  public static Optional<Target> of(Prepared prepared, boolean tableExists) {
    boolean anyAccepted = prepared.deliveries().stream().anyMatch(checked -> !checked.refused());
    // A snapshot with no rows still empties its table.
    boolean empties =
        tableExists
            && prepared.rules().mode() == Mode.OVERWRITE
            && prepared.rules().replaceWhere().isEmpty();
    return prepared
        .table()
        .filter(table -> anyAccepted && (prepared.rows() > 0 || empties))
        .map(table ->
            new Target(
                table, tableExists, prepared.change(), prepared.columns(), prepared.rules()));
  }

  /** For files that COPY reads as they are; they never change the table's shape. */
  public static Target asIs(Table table, CopyLayout layout, RowRules rules) {
    List<String> partitions =
        rules.replaceWhere().stream()
            .map(name ->
                layout.columns().stream()
                    .map(Column::name)
                    .filter(name::equalsIgnoreCase)
                    .findFirst()
                    .orElseThrow(() ->
                        SluiceException.blocked(
                            "replaceWhere names "
                                + name
                                + ", which the files do not have. Correct it.")))
            .toList();
    return new Target(
        table,
        true,
        new TableChange.None(),
        layout.columns(),
        new RowRules(rules.mode(), List.of(), Optional.empty(), Optional.empty(), partitions));
  }

  public static CopyFormat format(CopyLayout layout) {
    if (layout instanceof CopyLayout.Csv csv) {
      return CopyFormat.csv(csv.delimiter(), csv.headerLines(), keyword(csv.compression()));
    }
    return layout instanceof CopyLayout.Json json
        ? CopyFormat.json(keyword(json.compression()))
        : CopyFormat.parquet(((CopyLayout.Parquet) layout).nested());
  }

  private static String keyword(CopyLayout.Compression compression) {
    return compression == CopyLayout.Compression.NONE ? "" : compression.name();
  }
}
