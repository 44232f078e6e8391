package io.sluice.sandbox.copy;

import io.sluice.sandbox.sql.Cursor;
import io.sluice.sandbox.sql.SqlError;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A COPY statement.
 *
 * @param columns empty if it lists none
 * @param options each option by its name, with its argument or the empty text
 */
public record CopyCommand(
    List<String> table, List<String> columns, String url, Map<String, String> options) {
  private static final Set<String> FOR_PARQUET =
      Set.of(
          "PARQUET",
          "IAM_ROLE",
          "ACCESS_KEY_ID",
          "SECRET_ACCESS_KEY",
          "SESSION_TOKEN",
          "MANIFEST",
          "STATUPDATE",
          "EXPLICIT_IDS");
  private static final Pattern ROLE =
      Pattern.compile("default|SESSION|(,?arn:aws[a-z-]*:iam::\\d{12}:role/[\\w+=.@/-]+)+");

  /** Reads what follows the word COPY. */
  public static CopyCommand read(Cursor in) {
    List<String> table = in.qualifiedName();
    List<String> columns = in.sees("(") ? in.names() : List.of();
    in.expect("from");
    String url = in.string();
    Map<String, String> options = new LinkedHashMap<>();
    while (!in.atEnd()) {
      in.accept("format");
      in.accept("as");
      String option = in.word().toUpperCase(Locale.ROOT);
      if (options.put(option, argument(option, in)) != null) {
        throw new SqlError("42601", "conflicting or redundant options: " + option);
      }
    }
    CopyCommand command = new CopyCommand(table, columns, url, options);
    command.checkAuthorization();
    command.checkFormat();
    return command;
  }

  public boolean has(String option) {
    return options.containsKey(option);
  }

  String get(String option, String otherwise) {
    return options.getOrDefault(option, otherwise);
  }

  public String tableName() {
    return table.getLast();
  }

  @Override
  public String toString() {
    return "COPY " + tableName() + " " + options.keySet();
  }

  private static String argument(String option, Cursor in) {
    in.accept("as");
    return switch (option) {
      case "MANIFEST", "CSV", "PARQUET", "ZSTD", "GZIP", "BZIP2", "EMPTYASNULL", "EXPLICIT_IDS" ->
          "";
      case "ACCESS_KEY_ID", "SECRET_ACCESS_KEY", "SESSION_TOKEN", "REGION", "NULL" -> in.string();
      case "IAM_ROLE" -> in.accept("default") ? "default" : in.string();
      case "DELIMITER", "QUOTE" -> character(option, in.string());
      case "JSON" -> oneOf(option, in.string(), "auto", "auto ignorecase");
      case "DATEFORMAT", "TIMEFORMAT" -> oneOf(option, in.string(), "auto");
      case "IGNOREHEADER" -> number(option, in.integer(), 0);
      case "COMPROWS" -> number(option, in.integer(), 1000);
      case "COMPUPDATE" -> in.accept("preset") ? "preset" : onOrOff(in);
      case "STATUPDATE" -> onOrOff(in);
      default -> throw SqlError.notImitated("The COPY option " + option);
    };
  }

  private static String onOrOff(Cursor in) {
    return Stream.of("on", "true", "off", "false").anyMatch(in::sees) ? in.word() : "on";
  }

  private static String character(String option, String text) {
    refuseIf(
        text.length() != 1 || text.charAt(0) > 127,
        "COPY " + option + " must be a single ASCII character");
    return text;
  }

  private static String number(String option, long value, int least) {
    refuseIf(
        value < least || value > Integer.MAX_VALUE,
        "COPY " + option + " must be between " + least + " and " + Integer.MAX_VALUE);
    return Long.toString(value);
  }

  private static String oneOf(String option, String value, String... known) {
    if (!List.of(known).contains(value)) {
      throw SqlError.notImitated("The COPY option " + option + " '" + value + "'");
    }
    return value;
  }

  private void checkAuthorization() {
    boolean keys = has("ACCESS_KEY_ID") && has("SECRET_ACCESS_KEY");
    refuseIf(
        has("IAM_ROLE") ? count("ACCESS_KEY_ID", "SECRET_ACCESS_KEY", "SESSION_TOKEN") > 0 : !keys,
        "COPY needs either IAM_ROLE, or ACCESS_KEY_ID and SECRET_ACCESS_KEY");
    if (!ROLE.matcher(get("IAM_ROLE", "default")).matches()) {
      throw SqlError.internal("Invalid IAM role ARN: " + get("IAM_ROLE", ""), "");
    }
  }

  private void checkFormat() {
    if (count("CSV", "JSON", "PARQUET") == 0) {
      throw SqlError.notImitated("COPY without FORMAT AS CSV, JSON or PARQUET");
    }
    refuseIf(
        count("CSV", "JSON", "PARQUET") > 1 || count("ZSTD", "GZIP", "BZIP2") > 1,
        "conflicting or redundant options");
    refuseIf(
        get("DELIMITER", ",").equals(get("QUOTE", "\"")), "COPY DELIMITER and QUOTE must differ");
    for (String option : options.keySet()) {
      if (has("PARQUET") && !FOR_PARQUET.contains(option)) {
        throw new SqlError("0A000", option + " argument is not supported for PARQUET based COPY");
      }
      refuseIf(
          has("JSON") && Set.of("DELIMITER", "QUOTE", "NULL").contains(option),
          option + " is not supported for JSON based COPY");
    }
  }

  private long count(String... names) {
    return Stream.of(names).filter(this::has).count();
  }

  private static void refuseIf(boolean wrong, String message) {
    if (wrong) {
      throw new SqlError("42601", message);
    }
  }
}
