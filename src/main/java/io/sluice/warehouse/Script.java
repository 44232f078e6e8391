package io.sluice.warehouse;

import static java.util.stream.Collectors.joining;

import io.sluice.model.Mode;
import io.sluice.schema.RowRules;
import io.sluice.schema.TableChange;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * The statements that put a batch into its table, in the order in which they run.
 *
 * @param alter run outside the transaction: in it they would block readers, or are not allowed
 * @param open make the table ready for the rows
 * @param copy each COPY, followed by the query for its count
 * @param apply move the rows from the stage, if there is one, to the table
 */
public record Script(
    List<Sql> alter, List<Sql> open, List<Sql> copy, List<Sql> apply, List<Sql> afterCommit) {
  public static final Script NOTHING =
      new Script(List.of(), List.of(), List.of(), List.of(), List.of());

  public static Script of(Target target, Copies copies, WriteSettings settings, String loadId) {
    Script script =
        new Script(
            new ArrayList<>(),
            new ArrayList<>(),
            new ArrayList<>(),
            new ArrayList<>(),
            users(settings.afterCommit()));
    script.add(target, copies, settings, new Stage(target, loadId));
    return script;
  }

  private void add(Target target, Copies copies, WriteSettings settings, Stage stage) {
    RowRules rules = target.rules();
    boolean snapshot = rules.mode() == Mode.OVERWRITE && rules.replaceWhere().isEmpty();
    boolean guarded = snapshot && target.existed() && !settings.allowShrink();
    if (target.change() instanceof TableChange.Alter change) {
      if (guarded) {
        // An ALTER is not rolled back, so a snapshot that would be refused later is refused now.
        alter.add(Sql.noteCount(target.name()));
        alter.add(
            new Sql(
                "SELECT "
                    + copies.sources().stream()
                        .flatMapToLong(source -> source.rows().stream())
                        .sum(),
                new Sql.HalfOfNoted()));
      }
      alter.addAll(TableSql.alter(target.table().name(), change));
    }
    if (target.existed() && settings.lock()) {
      open.add(new Sql("LOCK " + target.name()));
    }
    if (guarded) {
      open.add(Sql.noteCount(target.name()));
    }
    if (target.existed() && settings.method().drops()) {
      open.add(
          new Sql(
              "DROP TABLE "
                  + target.name()
                  + (settings.method() == WriteSettings.Method.CASCADE ? " CASCADE" : "")));
    }
    if (target.change() instanceof TableChange.Create create) {
      open.addAll(TableSql.create(create));
    }
    open.addAll(users(settings.before()));

    boolean truncates = target.existed() && settings.method() == WriteSettings.Method.TRUNCATE;
    boolean staged = truncates || rules.mode() == Mode.UPSERT || !rules.replaceWhere().isEmpty();
    if (snapshot && target.existed() && settings.method() == WriteSettings.Method.DELETE) {
      open.add(new Sql("DELETE FROM " + target.name()));
    }
    copy.addAll(
        staged
            ? stage.fill(copies, settings.copyOptions())
            : copies.into(target.name(), target.columnNames(), settings.copyOptions()));
    if (guarded) {
      apply.add(
          new Sql(
              "SELECT COUNT(*) FROM " + (staged ? stage.name() : target.name()),
              new Sql.HalfOfNoted()));
    }
    if (rules.mode() == Mode.UPSERT) {
      apply.addAll(Upsert.apply(target, stage, settings.onMatch()));
    } else if (staged) {
      apply.add(truncates ? new Sql("TRUNCATE " + target.name()) : deletePartitions(target, stage));
      apply.add(stage.insertAll());
    }
    if (staged) {
      apply.add(stage.drop());
    }
    apply.addAll(users(settings.after()));
  }

  /** The script as a person would run it, with no secret in it. */
  public String text() {
    List<Sql> transaction =
        Stream.of(List.of(new Sql("BEGIN")), open, copy, apply, List.of(new Sql("COMMIT")))
            .flatMap(List::stream)
            .toList();
    return open.isEmpty() && copy.isEmpty() && apply.isEmpty()
        ? ""
        : Stream.of(alter, transaction, afterCommit)
            .flatMap(List::stream)
            .map(Script::shown)
            .collect(joining("\n"));
  }

  private static String shown(Sql sql) {
    String expected =
        sql.expectation() instanceof Sql.Copied copied && copied.written().isPresent()
            ? " -- must be " + copied.written().getAsLong()
            : "";
    return sql + ";" + expected + "\n";
  }

  private static Sql deletePartitions(Target target, Stage stage) {
    List<String> columns = target.rules().replaceWhere();
    return new Sql(
        "DELETE FROM %s\nUSING (SELECT DISTINCT %s FROM %s) AS %s\nWHERE %s"
            .formatted(
                target.name(),
                Quoting.names(columns),
                stage.name(),
                stage.name(),
                stage.matches(columns)));
  }

  private static List<Sql> users(List<String> statements) {
    return statements.stream().map(Sql::new).toList();
  }
}
