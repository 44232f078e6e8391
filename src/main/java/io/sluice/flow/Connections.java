package io.sluice.flow;

import io.sluice.config.Setup;
import io.sluice.staging.Aws;
import io.sluice.staging.Staging;
import io.sluice.warehouse.CopyAccess;
import io.sluice.warehouse.Ledger;
import io.sluice.warehouse.Warehouse;
import java.util.Optional;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;

/** The warehouse and S3, as a configuration names them. Nothing connects until it is used. */
public record Connections(Setup setup, Aws aws, Staging staging, Warehouse warehouse)
    implements AutoCloseable {
  public static Connections open(Setup setup) {
    Aws aws = new Aws(setup.aws());
    // One connection for each load of each lane.
    return new Connections(
        setup,
        aws,
        new Staging(setup.staging(), aws),
        new Warehouse(setup.warehouse(), setup.service().maxLoads() * 2));
  }

  public Ledger ledger() {
    return new Ledger(warehouse, setup.warehouse().ledgerSchema());
  }

  /** How COPY may read the staging bucket. Keys are fetched anew each time, as they expire. */
  public CopyAccess copyAccess() {
    return setup
        .warehouse()
        .iamRole()
        .map(CopyAccess::role)
        .orElseGet(this::ownKeys)
        .between(setup.warehouse().region(), aws.region());
  }

  @Override
  public void close() {
    warehouse.close();
    staging.close();
  }

  private CopyAccess ownKeys() {
    AwsCredentials keys = aws.credentials();
    return CopyAccess.keys(
        keys.accessKeyId(),
        keys.secretAccessKey(),
        keys instanceof AwsSessionCredentials session
            ? Optional.of(session.sessionToken())
            : Optional.empty());
  }
}
