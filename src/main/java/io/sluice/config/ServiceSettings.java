package io.sluice.config;

import io.sluice.settings.Form;
import io.sluice.settings.Section;
import java.nio.file.Path;
import java.time.Duration;

/** The bounds and places of one running instance. */
public record ServiceSettings(Path routes, Path workDirectory, int maxLoads, Duration sweepEvery) {
  /** Where the distribution or the checkout is. The launcher sets it. */
  public static Path home() {
    return Path.of(System.getProperty("sluice.home", "."));
  }

  static ServiceSettings read(Section service, Path directory) {
    Form<Path> path = Form.parsed(directory::resolve);
    return new ServiceSettings(
        service
            .optional(
                "routes", path, "The folder of YAML routes; by default Sluice's own `routes`.")
            .orElse(home().resolve("routes")),
        service
            .optional(
                "workDirectory",
                path,
                "Scratch space for parts on their way to S3; by default in the system's temporary folder. It may be wiped between runs.")
            .orElse(
                Path.of(
                    System.getProperty("java.io.tmpdir"),
                    "sluice-" + System.getProperty("user.name"))),
        service.get(
            "maxLoads",
            Form.whole(1, 32),
            2,
            "How many large loads run at once. As many small ones, below 64 MB, run beside them."),
        service.get(
            "sweepEvery",
            Form.DURATION,
            Duration.ofMinutes(10),
            "The time between sweeps for leftovers, old archives and files that grew after loading."));
  }
}
