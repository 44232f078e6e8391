package io.sluice.warehouse;

import static java.util.stream.Collectors.joining;

import io.sluice.model.S3Url;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** The COPYs of one load, to be run one after another. */
public record Copies(List<Source> sources, CopyFormat format, CopyAccess access) {
  /** A manifest, and the rows behind it if Sluice has counted them. */
  public record Source(S3Url manifest, OptionalLong rows) {}

  List<Sql> into(String table, List<String> columns, String options) {
    List<Sql> statements = new ArrayList<>();
    for (Source source : sources) {
      statements.add(
          new Sql(
              "COPY %s (%s)\nFROM %s\n%s\nMANIFEST %s"
                  .formatted(
                      table,
                      Quoting.names(columns),
                      Quoting.literal(source.manifest().toString()),
                      access.clauses(),
                      (format.clauses() + " " + options).strip())));
      // The driver reports no count for COPY itself.
      statements.add(new Sql("SELECT pg_last_copy_count()", new Sql.Copied(source.rows())));
    }
    return statements;
  }

  /** Analysing a table that is about to be dropped only costs time. */
  List<Sql> intoTemporary(String table, List<String> columns, String options) {
    List<String> given = UserSql.words(options);
    String quick =
        (format.columnar() ? Stream.of("STATUPDATE") : Stream.of("COMPUPDATE", "STATUPDATE"))
            .filter(option -> !given.contains(option))
            .map(option -> option + " OFF ")
            .collect(joining());
    return into(table, columns, quick + options);
  }
}
