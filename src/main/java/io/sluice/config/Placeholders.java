package io.sluice.config;

import io.sluice.settings.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Fills in {@code {{env:NAME}}}, {@code {{file:PATH}}} and {@code {{aws:SECRET#key}}}. */
final class Placeholders {
  private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\{(env|file|aws):(.+?)}}");

  private final Path directory;
  private final UnaryOperator<String> secretsManager;

  Placeholders(Path directory, UnaryOperator<String> secretsManager) {
    this.directory = directory;
    this.secretsManager = secretsManager;
  }

  Value value(String place, String text) {
    return PLACEHOLDER.matcher(text).find()
        ? new Value.Lookup(
            place,
            () ->
                PLACEHOLDER
                    .matcher(text)
                    .replaceAll(
                        found -> Matcher.quoteReplacement(lookUp(found.group(1), found.group(2)))))
        : new Value.Scalar(place, text);
  }

  private String lookUp(String store, String name) {
    return switch (store) {
      case "env" -> environment(name);
      case "file" -> file(directory.resolve(name));
      default -> secretsManager.apply(name);
    };
  }

  private static String environment(String nameAndDefault) {
    String[] parts = nameAndDefault.split(":", 2);
    String value = System.getenv(parts[0]);
    if (value == null && parts.length == 1) {
      throw new IllegalArgumentException("the environment variable " + parts[0] + " is not set");
    }
    return value == null ? parts[1] : value;
  }

  private static String file(Path file) {
    try {
      return Files.readString(file).replaceFirst("\\R\\z", "");
    } catch (IOException e) {
      throw new IllegalArgumentException("the file " + file + " cannot be read", e);
    }
  }
}
