package io.sluice.cli;

import io.sluice.config.Config;
import io.sluice.config.FeedSettings;
import io.sluice.config.Setup;
import io.sluice.flow.Probe;
import io.sluice.flow.Service;
import io.sluice.model.SluiceException;
import io.sluice.monitor.Alerts;
import io.sluice.settings.Mistakes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

final class ValidateCommand extends Command {
  private boolean connect;
  private final List<String> mistakes = new ArrayList<>();

  private interface Part<T> {
    T read() throws IOException;
  }

  ValidateCommand() {
    super("validate", "Lists every mistake in the configuration and the routes.");
  }

  @Override
  protected void declare(Syntax syntax) {
    syntax.flag(
        "connect",
        "Also tries the bucket, the role, the grants and each source.",
        () -> connect = true);
  }

  @Override
  protected int call() throws IOException {
    List<Probe.Finding> findings = new ArrayList<>();
    Optional<Config> config = checked(this::config);
    Optional<Setup> setup = config.isEmpty() ? Optional.empty() : checked(config.get()::setup);
    List<FeedSettings> feeds = new ArrayList<>();
    if (config.isPresent()) {
      for (String name : checked(config.get()::feedNames).orElse(Set.of())) {
        checked(() -> config.get().feeds(List.of(name)))
            .ifPresent(read -> {
              feeds.addAll(read.working());
              read.broken().values().forEach(mistakes::addAll);
            });
      }
    }
    Optional<Service> started =
        setup.isEmpty()
            ? Optional.empty()
            : checked(() -> Service.start(setup.get(), Service.Life.DRY));
    if (started.isPresent()) {
      try (Service service = started.get()) {
        checked(() -> Alerts.start(service.camel(), setup.orElseThrow().alerts()));
        if (connect) {
          findings.addAll(
              new Probe(service.connections()).all(feeds.stream().map(service::open).toList()));
        }
      }
    }
    report(findings, feeds.size());
    List<SluiceException> failures =
        findings.stream().flatMap(finding -> finding.failure().stream()).toList();
    if (mistakes.isEmpty() && failures.isEmpty()) {
      return DONE;
    }
    return mistakes.isEmpty()
            && failures.stream().anyMatch(failure -> failure.kind() == SluiceException.Kind.OUTAGE)
        ? UNREACHABLE
        : SET_UP;
  }

  private <T> Optional<T> checked(Part<T> part) throws IOException {
    try {
      return Optional.of(part.read());
    } catch (Mistakes e) {
      mistakes.addAll(e.lines());
      return Optional.empty();
    }
  }

  private void report(List<Probe.Finding> findings, int feeds) {
    if (json) {
      out()
          .println(
              Json.line(
                  Json.object(
                      "mistakes",
                      mistakes,
                      "checks",
                      findings.stream()
                          .map(finding ->
                              Json.object(
                                  "what",
                                  finding.what(),
                                  "failure",
                                  finding.failure().map(Throwable::getMessage).orElse(null)))
                          .toList())));
      return;
    }
    mistakes.forEach(out()::println);
    findings.forEach(finding ->
        out()
            .println(
                finding
                    .failure()
                    .map(failure -> "FAILED  " + finding.what() + ": " + failure.getMessage())
                    .orElse("ok      " + finding.what())));
    if (mistakes.isEmpty()) {
      out().println("No mistakes in the settings, the routes or the feeds (" + feeds + ").");
    }
  }
}
