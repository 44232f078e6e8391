package io.sluice.packaging;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** The production image has no lib/sandbox, which no other test would notice. */
class DistributionTest {
  @Test
  void everyGroupThatIsLeftOutOfTheRuntimeIsInTheSandbox() throws IOException {
    assertThat(groups("exclude")).isNotEmpty().isEqualTo(groups("include"));
  }

  @Test
  void theServiceUsesNoJarOfTheSandbox() throws IOException {
    List<String> folders =
        groups("include").stream().map(group -> "/" + group.replace('.', '/') + "/").toList();
    Predicate<JavaClass> ofTheSandbox =
        type -> {
          URL place = ClassLoader.getSystemResource(type.getName().replace('.', '/') + ".class");
          return place != null
              && folders.stream().anyMatch(place.getPath().split("!", 2)[0]::contains);
        };
    List<JavaClass> users =
        new ClassFileImporter()
                .withImportOption(new ImportOption.DoNotIncludeTests())
                .importPackages("io.sluice")
                .stream()
                .filter(type ->
                    type.getDirectDependenciesFromSelf().stream()
                        .anyMatch(use -> ofTheSandbox.test(use.getTargetClass())))
                .toList();

    assertThat(users).isNotEmpty().allMatch(resideInAPackage("io.sluice.sandbox.."));
  }

  private static List<String> groups(String element) throws IOException {
    return Pattern.compile("<" + element + ">([\\w.]+):\\*<")
        .matcher(Files.readString(Path.of("src/assembly/distribution.xml")))
        .results()
        .map(found -> found.group(1))
        .toList();
  }
}
