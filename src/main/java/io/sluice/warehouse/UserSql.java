package io.sluice.warehouse;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Reads the SQL that users write in settings, and refuses what would break a promise. */
final class UserSql {
  /** Literals, quoted names and comments: the places where a word or a semicolon means nothing. */
  private static final Pattern INERT =
      Pattern.compile(
          "'(?:[^'\\\\]++|\\\\.)*+'|\"[^\"]*+\"|(\\$\\w*\\$).*?\\1|--[^\\n]*+|/\\*.*?\\*/",
          Pattern.DOTALL);

  private static final Pattern ENDS_TRANSACTION =
      Pattern.compile(
          "(COMMIT|END|ROLLBACK|ABORT|BEGIN|START|TRUNCATE|VACUUM|CALL|(CREATE|DROP) DATABASE|CREATE EXTERNAL|ALTER TABLE .*(APPEND FROM|ALTER COLUMN .*TYPE))\\b.*");

  private static final Set<String> LOSE_DATA =
      Set.of(
          "MAXERROR",
          "IGNOREALLERRORS",
          "NOLOAD",
          "TRUNCATECOLUMNS",
          "ACCEPTINVCHARS",
          "ACCEPTANYDATE",
          "ROUNDEC",
          "FILLRECORD",
          "JOB");
  private static final Set<String> SET_BY_SLUICE =
      Set.of(
          "FORMAT",
          "CSV",
          "JSON",
          "PARQUET",
          "ORC",
          "AVRO",
          "SHAPEFILE",
          "FIXEDWIDTH",
          "DELIMITER",
          "ESCAPE",
          "REMOVEQUOTES",
          "IGNOREHEADER",
          "ENCODING",
          "GZIP",
          "ZSTD",
          "BZIP2",
          "LZOP",
          "MANIFEST",
          "REGION",
          "IAM_ROLE",
          "CREDENTIALS",
          "ACCESS_KEY_ID",
          "SECRET_ACCESS_KEY",
          "SESSION_TOKEN",
          "ENCRYPTED",
          "MASTER_SYMMETRIC_KEY");

  /** These describe the sender's file, which COPY sees only when it is loaded as it is. */
  private static final Set<String> DESCRIBE_FILE =
      Set.of(
          "NULL",
          "EMPTYASNULL",
          "BLANKSASNULL",
          "TRIMBLANKS",
          "IGNOREBLANKLINES",
          "DATEFORMAT",
          "TIMEFORMAT",
          "QUOTE");

  private UserSql() {}

  static List<String> split(String script) {
    String bare = bare(script) + ";";
    List<String> statements = new ArrayList<>();
    for (int start = 0, end; (end = bare.indexOf(';', start)) >= 0; start = end + 1) {
      if (!bare.substring(start, end).isBlank()) {
        statements.add(script.substring(start, end).strip());
      }
    }
    return statements;
  }

  static List<String> inTransaction(String script) {
    List<String> statements = split(script);
    for (String statement : statements) {
      List<String> words = words(statement);
      if (ENDS_TRANSACTION.matcher(String.join(" ", words)).matches()) {
        throw new IllegalArgumentException(
            words.getFirst()
                + " can commit the load's transaction or cannot run in one; move it to sql.afterCommit");
      }
    }
    return statements;
  }

  static String copyOptions(String options, boolean asIs) {
    if (bare(options).contains(";")) {
      throw new IllegalArgumentException("expected COPY options, with no semicolon");
    }
    for (String word : words(options)) {
      if (LOSE_DATA.contains(word)) {
        throw new IllegalArgumentException(
            word
                + " would let COPY drop or change data unseen; use rejects or the value settings, which count what they do");
      }
      if (SET_BY_SLUICE.contains(word) || (!asIs && DESCRIBE_FILE.contains(word))) {
        throw new IllegalArgumentException(
            word + " is Sluice's to set; describe the file with the feed's own settings");
      }
    }
    return options.strip();
  }

  static List<String> words(String sql) {
    return Pattern.compile("\\w+")
        .matcher(bare(sql).toUpperCase(Locale.ROOT))
        .results()
        .map(MatchResult::group)
        .toList();
  }

  /** The text at its own length, with its inert parts blanked. */
  private static String bare(String sql) {
    return INERT.matcher(sql).replaceAll(inert -> " ".repeat(inert.group().length()));
  }
}
