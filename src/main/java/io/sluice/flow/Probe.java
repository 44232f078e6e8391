package io.sluice.flow;

import io.sluice.config.Setup;
import io.sluice.model.LoadId;
import io.sluice.model.Printable;
import io.sluice.model.S3Url;
import io.sluice.model.SluiceException;
import io.sluice.warehouse.Grants;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import software.amazon.awssdk.core.sync.RequestBody;

/** Tries each permission that a load needs, end to end, and leaves nothing behind. */
public final class Probe {
  private final Connections connections;
  private final List<Finding> findings = new ArrayList<>();

  public record Finding(String what, Optional<SluiceException> failure) {}

  public Probe(Connections connections) {
    this.connections = connections;
  }

  public List<Finding> all(List<Feed> feeds) {
    Setup setup = connections.setup();
    Grants grants = new Grants(connections.warehouse());
    S3Url folder = connections.staging().folder("validate", LoadId.at(Instant.now()), false);
    S3Url object = folder.resolve("probe.csv");

    boolean warehouse = attempt("log in to " + setup.warehouse().address(), grants::user);
    boolean bucket =
        attempt(
            "write to " + setup.staging().url() + " in " + connections.aws().region(),
            () ->
                connections
                    .staging()
                    .s3()
                    .putObject(
                        put -> put.bucket(object.bucket()).key(object.key()),
                        RequestBody.fromString("1\n")));
    if (warehouse && bucket) {
      attempt(
          "COPY from there with "
              + setup
                  .warehouse()
                  .iamRole()
                  .map(role -> "the role " + role)
                  .orElse("Sluice's own keys"),
          () -> grants.copyOneRow(object, connections.copyAccess()));
    }
    if (bucket) {
      attempt("list and delete there", () -> connections.staging().clear(folder));
    }
    if (warehouse) {
      attempt(
          "keep the ledger in the schema " + setup.warehouse().ledgerSchema(),
          () -> grants.requireForLedger(setup.warehouse().ledgerSchema()));
    }
    for (Feed feed : feeds) {
      attempt(feed + ": use " + feed.source().url(), feed.source()::probe);
      if (warehouse) {
        attempt(
            feed + ": write " + feed.settings().table(),
            () -> grants.requireFor(feed.settings().table(), feed.settings().plan().rules()));
      }
    }
    return findings;
  }

  private boolean attempt(String what, Runnable check) {
    Optional<SluiceException> failure = Optional.empty();
    try {
      check.run();
    } catch (RuntimeException e) {
      failure = Optional.of(Failures.sort(e));
    }
    findings.add(new Finding(Printable.of(what), failure));
    return failure.isEmpty();
  }
}
