package io.sluice.plan;

import io.sluice.format.FormatSettings;
import io.sluice.model.Mode;
import io.sluice.parts.Codec;
import io.sluice.schema.ColumnNames;
import io.sluice.schema.ColumnType;
import io.sluice.schema.RowRules;
import io.sluice.schema.TableDesign;
import io.sluice.schema.TableDesign.DistStyle;
import io.sluice.schema.TableDesign.SortStyle;
import io.sluice.schema.ValueSettings;
import io.sluice.settings.Form;
import io.sluice.settings.Section;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * All that a feed says about how its files become rows.
 *
 * @param columns by the name that the user wrote: the file's, or the table's
 * @param primaryKey of a new table; the keys, if none was set
 */
public record PlanSettings(
    RowRules rules,
    Codec codec,
    RejectLimits rejects,
    FormatSettings format,
    ValueSettings values,
    Map<String, ColumnSettings> columns,
    int varcharLength,
    TableDesign design,
    List<String> primaryKey,
    Evolution evolution,
    List<AddedColumn> added) {
  private static final Form<List<String>> NAMES = Form.TEXT.list();
  private static final int MAX_COMPOUND_SORT_COLUMNS = 400;
  private static final int MAX_INTERLEAVED_SORT_COLUMNS = 8;

  public static PlanSettings read(Section feed) {
    RowRules rules = rules(feed);
    RejectLimits rejects = RejectLimits.read(feed.section("rejects"));
    if (rejects.allowsAny()
        && (rules.mode() == Mode.OVERWRITE || !rules.replaceWhere().isEmpty())) {
      feed.refuse(
          "rejects",
          "cannot be used with overwrite or replaceWhere: the mended rows would replace the others");
    }
    FormatSettings format = FormatSettings.read(feed);
    ValueSettings values = ValueSettings.read(feed.section("values"), ValueSettings.DEFAULTS);
    Map<String, ColumnSettings> columns = new LinkedHashMap<>();
    feed.named("column")
        .forEach((name, column) -> columns.put(name, ColumnSettings.read(column, values)));
    Section create = feed.section("create");
    PlanSettings settings =
        new PlanSettings(
            rules,
            feed.get(
                "codec", Form.oneOf(Codec.class), Codec.ZSTD, "How staged parts are compressed."),
            rejects,
            format,
            values,
            Collections.unmodifiableMap(columns),
            create.get(
                "varcharLength",
                Form.whole(1, ColumnType.MAX_VARCHAR),
                256,
                "The least length, in bytes, of a VARCHAR that Sluice creates."),
            design(create),
            create
                .optional(
                    "primaryKey",
                    NAMES,
                    "The primary key of a table that Sluice creates; by default, the keys.")
                .orElse(rules.keys()),
            Evolution.read(feed.section("evolve")),
            AddedColumn.read(feed.section("add")));
    settings.refuseUnfitKeys(feed);
    return settings;
  }

  private static RowRules rules(Section feed) {
    Section delete = feed.section("deleteWhen");
    Optional<String> column =
        delete.optional(
            "column", Form.TEXT, "The column of the file that says whether a row deletes its key.");
    List<String> values =
        delete.get("values", NAMES, List.of(), "The values of that column that mean delete.");
    Optional<String> mark =
        delete.optional(
            "mark", Form.TEXT, "A BOOLEAN column to set to true in place of removing the row.");
    if (feed.has("deleteWhen") && (column.isEmpty() || values.isEmpty())) {
      feed.refuse("deleteWhen", "needs both column and values");
    }
    if (mark.isPresent()
        && mark.map(ColumnNames::essence).equals(column.map(ColumnNames::essence))) {
      delete.refuse(
          "mark",
          "must differ from deleteWhen.column; a flag that the file already has loads as any other column");
    }
    RowRules rules =
        new RowRules(
            feed.get(
                "mode",
                Form.oneOf(Mode.class),
                Mode.APPEND,
                "Whether a load adds rows, replaces those with the same keys, or replaces the table's content."),
            feed.get(
                "keys",
                NAMES,
                List.of(),
                "The columns that identify a row in an upsert; by default, the table's primary key."),
            feed.optional(
                "latestBy",
                Form.TEXT,
                "The column whose greatest value wins among rows with the same key."),
            column.map(name -> new RowRules.DeleteWhen(name, values, mark)),
            feed.get(
                "replaceWhere",
                NAMES,
                List.of(),
                "Makes an overwrite replace only the rows whose values in these columns occur in the delivery."));
    for (String key : List.of("keys", "latestBy", "deleteWhen")) {
      if (feed.has(key) && rules.mode() != Mode.UPSERT) {
        feed.refuse(key, "needs mode: upsert");
      }
    }
    if (!rules.replaceWhere().isEmpty() && rules.mode() != Mode.OVERWRITE) {
      feed.refuse("replaceWhere", "needs mode: overwrite");
    }
    if (rules.latestBy().isPresent() && rules.keys().contains(rules.latestBy().get())) {
      feed.refuse(
          "latestBy", "cannot be one of the keys: rows with the same key would never differ in it");
    }
    return rules;
  }

  private static TableDesign design(Section create) {
    TableDesign design =
        new TableDesign(
            create.optional(
                "distStyle",
                Form.oneOf(DistStyle.class),
                "The DISTSTYLE of a table that Sluice creates."),
            create.optional("distKey", Form.TEXT, "The DISTKEY of a table that Sluice creates."),
            create.get(
                "sortStyle",
                Form.oneOf(SortStyle.class),
                SortStyle.COMPOUND,
                "The kind of its sort key."),
            create.get(
                "sortKey",
                NAMES,
                List.of(),
                "The SORTKEY columns of a table that Sluice creates."));
    if (design.distStyle().isPresent()
        && (design.distStyle().get() == DistStyle.KEY) != design.distKey().isPresent()) {
      create.refuse("distStyle", "must be key when distKey is set, and only then");
    }
    if (create.has("sortStyle") && design.sortKey().isEmpty()) {
      create.refuse("sortStyle", "needs sortKey");
    }
    int most =
        design.sortStyle() == SortStyle.COMPOUND
            ? MAX_COMPOUND_SORT_COLUMNS
            : MAX_INTERLEAVED_SORT_COLUMNS;
    if (design.sortKey().size() > most) {
      create.refuse(
          "sortKey",
          "has more than " + most + " columns, which is Redshift's limit for this sortStyle");
    }
    return design;
  }

  /** Whether some column loads an empty cell as empty text. */
  boolean keepsEmptyText() {
    boolean keeps = !values.emptyIsNull();
    for (ColumnSettings column : columns.values()) {
      keeps |= !column.values().emptyIsNull();
    }
    return keeps;
  }

  /** The columns that a new table's keys name. */
  List<String> designColumns() {
    List<String> names = new ArrayList<>(primaryKey);
    names.addAll(design.sortKey());
    design.distKey().ifPresent(names::add);
    return names;
  }

  private void refuseUnfitKeys(Section feed) {
    for (List<String> names :
        List.of(rules.keys(), rules.replaceWhere(), primaryKey, design.sortKey())) {
      if (Set.copyOf(names).size() < names.size()) {
        feed.refuse(
            names.equals(rules.keys())
                ? "keys"
                : names.equals(rules.replaceWhere()) ? "replaceWhere" : "create",
            "names a column twice");
      }
    }
    List<String> needed = designColumns();
    needed.addAll(rules.keys());
    needed.addAll(rules.replaceWhere());
    rules.latestBy().ifPresent(needed::add);
    for (String name : needed) {
      ColumnSettings column = columns.get(name);
      if (column != null
          && (column.skip()
              || column.type().filter(type -> type.kind() == ColumnType.Kind.SUPER).isPresent())) {
        feed.section("column")
            .refuse(name, "is used as a key, so it can be neither skipped nor SUPER");
      }
    }
  }
}
