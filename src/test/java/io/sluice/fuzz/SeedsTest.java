package io.sluice.fuzz;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs each target on its seeds, among which is every input that once found a fault. */
class SeedsTest {
  static List<Path> seeds() throws IOException {
    try (Stream<Path> files = Files.walk(Path.of("src/test/resources/io/sluice/fuzz"))) {
      return files.filter(Files::isRegularFile).sorted().toList();
    }
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void sluiceAgreesWithTheOracle(Path seed) throws Exception {
    byte[] input = Files.readAllBytes(seed);
    switch (seed.getParent().getFileName().toString()) {
      case "Csv" -> Csv.fuzzerTestOneInput(input);
      case "Numbers" -> Numbers.fuzzerTestOneInput(input);
      case "Moments" -> Moments.fuzzerTestOneInput(input);
      default -> throw new AssertionError("No target reads " + seed);
    }
  }
}
