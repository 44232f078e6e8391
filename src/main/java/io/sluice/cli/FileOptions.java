package io.sluice.cli;

import static java.util.stream.Collectors.joining;

import io.sluice.config.Config;
import io.sluice.config.FeedSettings;
import io.sluice.model.Delivery;
import io.sluice.model.Printable;
import io.sluice.model.SourceFile;
import io.sluice.model.TableName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The options of the commands that read files. */
final class FileOptions {
  final List<Path> files = new ArrayList<>();

  private @Nullable String table;
  private @Nullable String feed;
  private @Nullable String mode;
  private @Nullable String keys;
  private final Map<String, String> assignments = new LinkedHashMap<>();

  void declare(Syntax syntax) {
    syntax.operands("FILE...", 1, Integer.MAX_VALUE, text -> files.add(Path.of(text)));
    syntax.option("table", "TABLE", "The target, as table or schema.table.", text -> table = text);
    syntax.option("feed", "NAME", "Uses this feed's settings.", text -> feed = text);
    syntax.option("mode", "MODE", "append, upsert or overwrite.", text -> mode = text);
    syntax.option("keys", "A,B", "The key columns of an upsert.", text -> keys = text);
    syntax.option(
        "set", "NAME=VALUE", "Any feed setting, such as rejects.maxRows=5.", this::assign);
  }

  boolean namesTable() {
    return table != null || feed != null || assignments.containsKey("table");
  }

  /** With no table named, one is named after the first file. */
  FeedSettings settings(Config config, Map<String, String> more) {
    for (Path file : files) {
      if (!Files.isRegularFile(file)) {
        throw Command.usage(
            Printable.of(file.toString())
                + (Files.exists(file)
                    ? ": is a folder or a pipe. Name the files themselves."
                    : ": there is no such file."));
      }
    }
    Map<String, String> all = new LinkedHashMap<>(assignments);
    all.putAll(more);
    if (table != null || !namesTable()) {
      all.put("table", table != null ? table : tableNamedAfter(files.getFirst()));
    }
    if (mode != null) {
      all.put("mode", mode);
    }
    if (keys != null) {
      all.put(
          "keys",
          Stream.of(keys.split(",", -1))
              .map(key -> "'" + key.strip().replace("'", "''") + "'")
              .collect(joining(",", "[", "]")));
    }
    return config.forCommand(Optional.ofNullable(feed), all);
  }

  /** The files as {@code load} would deliver them: together if they are a snapshot. */
  List<Delivery> deliveries(FeedSettings settings) throws IOException {
    List<Delivery> deliveries = new ArrayList<>();
    for (Path path : files) {
      SourceFile file = SourceFile.local(String.valueOf(path.getFileName()), path);
      deliveries.add(new Delivery("file-" + deliveries.size(), 1, file.name(), List.of(file)));
    }
    if (settings.replaces() && files.size() > 1) {
      String name = deliveries.getFirst().name() + " and " + (files.size() - 1) + " more";
      return List.of(
          new Delivery(
              "files", 1, name, deliveries.stream().map(one -> one.files().getFirst()).toList()));
    }
    return List.copyOf(deliveries);
  }

  private void assign(String assignment) {
    String[] parts = assignment.split("=", 2);
    if (parts.length < 2) {
      throw new IllegalArgumentException("no =");
    }
    assignments.put(parts[0], parts[1]);
  }

  private static String tableNamedAfter(Path file) {
    String stem = String.valueOf(file.getFileName()).split("\\.", 2)[0].replaceAll("\\W+", "_");
    return stem.isEmpty()
        ? "data"
        : stem.substring(0, Math.min(stem.length(), TableName.MAX_NAME_BYTES));
  }
}
