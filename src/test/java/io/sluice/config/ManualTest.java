package io.sluice.config;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What a reader copies from the manual works, and what they click on is there. */
class ManualTest {
  private static final Pattern YAML = Pattern.compile("(?s)```yaml\n(.*?)```");
  private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#]*)#?([^)]*)\\)");
  private static final String SECTION =
      "(?sm).*^(warehouse|staging|aws|service|web|alerts|defaults|feeds):.*";
  private static final String REQUIRED =
      """
      warehouse: { url: 'jdbc:redshift://127.0.0.1/dev', user: loader, password: secret }
      staging: { url: 's3://bucket/sluice/' }
      """;

  @TempDir Path folder;

  @ParameterizedTest
  @MethodSource("examples")
  void everyExampleOfSettingsIsValid(String example) throws IOException {
    String yaml =
        example
            .replace("{{env:REDSHIFT_URL}}", "jdbc:redshift://127.0.0.1/dev")
            .replace("{{env:SLUICE_STAGING_URL}}", "s3://bucket/sluice/")
            .replaceAll("\\{\\{env:\\w+}}", "https://127.0.0.1/secret");
    Config config =
        Config.read(
            Files.writeString(
                folder.resolve("sluice.yaml"), (yaml.contains("staging:") ? "" : REQUIRED) + yaml));
    assertThat(config.setup()).isNotNull();
    assertThat(config.feeds(List.of()).working()).hasSameSizeAs(config.feedNames());
  }

  @ParameterizedTest
  @MethodSource("pages")
  void everyLinkLeadsToAFileAndItsHeading(Path page) throws IOException {
    for (var link : LINK.matcher(Files.readString(page)).results().toList()) {
      Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
      assertThat(target).exists();
      if (!link.group(2).isEmpty()) {
        assertThat(anchors(target)).as(link.group()).contains(link.group(2));
      }
    }
  }

  static List<Path> pages() throws IOException {
    try (Stream<Path> docs = Files.list(Path.of("docs"))) {
      return Stream.concat(Stream.of(Path.of("README.md"), Path.of("CHANGELOG.md")), docs)
          .filter(file -> file.toString().endsWith(".md"))
          .toList();
    }
  }

  static List<Named<String>> examples() throws IOException {
    List<Named<String>> examples = new ArrayList<>();
    examples.add(Named.of("config/sluice.yaml", Files.readString(Path.of("config/sluice.yaml"))));
    for (Path page : pages()) {
      YAML.matcher(Files.readString(page))
          .results()
          .map(block -> block.group(1))
          .filter(yaml -> yaml.matches(SECTION))
          .forEach(yaml -> examples.add(Named.of(page.toString(), yaml)));
    }
    return examples;
  }

  private static List<String> anchors(Path page) throws IOException {
    return Files.readAllLines(page).stream()
        .filter(line -> line.startsWith("#"))
        .map(line -> line.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").strip())
        .map(heading -> heading.replace(' ', '-'))
        .toList();
  }
}
