package io.sluice.flow;

import io.sluice.model.Masking;
import io.sluice.settings.Mistakes;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.camel.util.ObjectHelper;

/** Finds the YAML routes, and says in one line what is wrong with them. */
final class RouteFiles {
  private RouteFiles() {}

  /** Camel would start with no routes and no word if the folder were wrong. */
  static String pattern(Path folder) {
    if (!Files.isDirectory(folder)) {
      throw new Mistakes(
          List.of(folder + ": there is no such folder of routes. Correct service.routes."));
    }
    return "file:" + folder.toAbsolutePath().normalize() + "/*.yaml";
  }

  static void explainingMistakes(Runnable startUp) {
    try {
      startUp.run();
    } catch (RuntimeException e) {
      List<String> lines = new ArrayList<>();
      ObjectHelper.createExceptionIterable(e)
          .forEach(
              cause -> lines.add(0, Masking.apply(String.valueOf(cause.getMessage()).strip())));
      throw new Mistakes(lines);
    }
  }
}
