package io.sluice.config;

import static java.util.Objects.requireNonNull;

import io.sluice.model.Printable;
import io.sluice.settings.Declaration;
import io.sluice.settings.Mistakes;
import io.sluice.settings.Section;
import io.sluice.settings.Spelling;
import io.sluice.settings.Value;
import io.sluice.staging.AwsSettings;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * A configuration file and the feeds in {@code feeds.d} beside it. Each part is checked when it is
 * asked for, so a command that needs no warehouse runs without one.
 */
public final class Config {
  /** The feed's name in the ledger and in dead letters when a command is given no feed. */
  public static final String COMMAND_FEED = "load";

  private static final Pattern FEED_NAME = Pattern.compile("[A-Za-z0-9][\\w-]{0,47}");

  private final Path directory;
  private final Placeholders placeholders;
  private final Value.Mapping root;

  /** The feeds that are right, and for each broken file in {@code feeds.d}, its mistakes. */
  public record Feeds(List<FeedSettings> working, Map<String, List<String>> broken) {}

  private Config(Path directory, Function<Placeholders, Value.Mapping> parser) {
    AwsSecrets secrets = new AwsSecrets(this::aws);
    this.directory = directory;
    this.placeholders = new Placeholders(directory, secrets::read);
    this.root = parser.apply(placeholders);
  }

  public static Config read(Path file) {
    return new Config(
        requireNonNull(file.toAbsolutePath().normalize().getParent()),
        placeholders -> Yaml.read(file, placeholders));
  }

  /** For commands that are run with no configuration file. */
  public static Config none() {
    return new Config(
        Path.of("").toAbsolutePath(), placeholders -> Value.Mapping.empty("command line"));
  }

  /** Every setting that there is. */
  public static List<Declaration> declarations() {
    return Section.describe(root -> {
      Setup.read(root, Path.of(""));
      root.named("feeds").forEach((name, feed) -> FeedSettings.read(name, feed, Path.of(""), true));
    });
  }

  public boolean hasWarehouse() {
    return root.entries().containsKey("warehouse");
  }

  public Setup setup() {
    Map<String, Value> shared = new LinkedHashMap<>(root.entries());
    shared.replaceAll((key, value) ->
        key.equals("feeds") || key.equals("defaults") ? Value.Mapping.empty(value.place()) : value);
    return Section.read(
        new Value.Mapping(root.place(), shared),
        section -> {
          section.section("feeds");
          section.section("defaults");
          return Setup.read(section, directory);
        });
  }

  public AwsSettings aws() {
    return Section.read(child(root, "aws"), AwsSettings::read);
  }

  /**
   * The feeds to watch: the named ones, or all if none is named.
   *
   * @throws Mistakes if one in the main file is wrong
   */
  public Feeds feeds(List<String> only) {
    Feeds feeds = new Feeds(new ArrayList<>(), new LinkedHashMap<>());
    List<String> mistakes = new ArrayList<>();
    only.forEach(this::requireFeed);
    for (String name : only.isEmpty() ? feedNames() : new LinkedHashSet<>(only)) {
      try {
        feeds.working().add(feed(name, feedValues(name), true));
      } catch (Mistakes e) {
        if (child(root, "feeds").entries().containsKey(name)) {
          mistakes.addAll(e.lines());
        } else {
          feeds.broken().put(name, e.lines());
        }
      }
    }
    if (!mistakes.isEmpty()) {
      throw new Mistakes(mistakes);
    }
    return feeds;
  }

  /** The settings for one command: the defaults, then a feed's if one is named, then its own. */
  public FeedSettings forCommand(Optional<String> feed, Map<String, String> assignments) {
    feed.ifPresent(this::requireFeed);
    Value.Mapping values = feed.map(this::feedValues).orElse(child(root, "defaults"));
    for (Map.Entry<String, String> assignment : assignments.entrySet()) {
      values =
          values.overlaid(
              Yaml.assignment(assignment.getKey(), assignment.getValue(), placeholders));
    }
    return feed.isPresent()
        ? feed(feed.get(), values, false)
        : Section.read(
            values, section -> FeedSettings.read(COMMAND_FEED, section, directory, false));
  }

  private FeedSettings feed(String name, Value.Mapping values, boolean watched) {
    if (!FEED_NAME.matcher(name).matches()) {
      throw new Mistakes(
          List.of(
              values.place()
                  + ": a feed's name has up to 48 letters, digits, _ and -; rename "
                  + Printable.of(name)));
    }
    Value.Mapping feeds = new Value.Mapping(values.place(), Map.of(name, values));
    return Section.read(
        new Value.Mapping(values.place(), Map.of("feeds", feeds)),
        section ->
            FeedSettings.read(name, section.section("feeds").section(name), directory, watched));
  }

  private Value.Mapping feedValues(String name) {
    Path file = feedFiles().get(name);
    Value.Mapping feeds = child(root, "feeds");
    if (file != null && feeds.entries().containsKey(name)) {
      throw new Mistakes(
          List.of(file + ": the feed " + name + " is in the main file too; remove one"));
    }
    return child(root, "defaults")
        .overlaid(file == null ? child(feeds, name) : Yaml.read(file, placeholders));
  }

  private void requireFeed(String name) {
    Set<String> known = feedNames();
    if (!known.contains(name)) {
      throw new Mistakes(
          List.of(
              root.place()
                  + ": there is no feed "
                  + name
                  + Spelling.nearest(name, known)
                      .map(near -> "; did you mean \"" + near + "\"?")
                      .orElse("; known: " + known)));
    }
  }

  public Set<String> feedNames() {
    Set<String> names = new LinkedHashSet<>(child(root, "feeds").entries().keySet());
    names.addAll(feedFiles().keySet());
    return names;
  }

  private Map<String, Path> feedFiles() {
    Map<String, Path> files = new TreeMap<>();
    Path folder = directory.resolve("feeds.d");
    if (Files.isDirectory(folder)) {
      try (DirectoryStream<Path> listed = Files.newDirectoryStream(folder, "[!.]*.{yaml,yml}")) {
        listed.forEach(
            file -> files.put(file.getFileName().toString().replaceFirst("\\.ya?ml$", ""), file));
      } catch (IOException e) {
        throw new Mistakes(List.of(folder + ": cannot be read: " + e));
      }
    }
    return files;
  }

  private static Value.Mapping child(Value.Mapping parent, String key) {
    Value value = parent.entries().getOrDefault(key, Value.Mapping.empty(parent.place()));
    if (value instanceof Value.Mapping mapping) {
      return mapping;
    }
    throw new Mistakes(
        List.of(value.place() + ": " + key + " is wrong: expected key: value pairs below it"));
  }
}
