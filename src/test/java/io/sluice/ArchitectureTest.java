package io.sluice;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final List<String> LAYERS =
      Stream.of(
              "model",
              "settings",
              "schema",
              "format",
              "parts",
              "staging",
              "warehouse",
              "plan",
              "source",
              "config",
              "flow",
              "monitor",
              "cli",
              "sandbox")
          .map(name -> "io.sluice." + name + "..")
          .toList();

  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("io.sluice");

  @Test
  void aPackageUsesOnlyThoseBeforeIt() {
    for (int layer = 1; layer < LAYERS.size(); layer++) {
      noClasses()
          .that()
          .resideInAnyPackage(layers(0, layer))
          .should()
          .dependOnClassesThat()
          .resideInAPackage(LAYERS.get(layer))
          .check(PRODUCT);
    }
    noClasses().should().resideOutsideOfPackages(layers(0, LAYERS.size())).check(PRODUCT);
  }

  @Test
  void planAndAllBeforeItKnowNothingOfCamel() {
    noClasses()
        .that()
        .resideInAnyPackage(layers(0, LAYERS.indexOf("io.sluice.plan..") + 1))
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.apache.camel..")
        .check(PRODUCT);
  }

  @Test
  void theSandboxSharesNoParsingWithTheProduct() {
    noClasses()
        .that()
        .resideInAPackage("io.sluice.sandbox..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("io.sluice.schema..", "io.sluice.format..", "io.sluice.warehouse..")
        .check(PRODUCT);
  }

  private static String[] layers(int from, int to) {
    return LAYERS.subList(from, to).toArray(String[]::new);
  }
}
