package io.sluice.faults;

import static io.sluice.faults.Campaign.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.cli.Sluice;
import io.sluice.flow.Service;
import io.sluice.model.Mode;
import io.sluice.sandbox.FaultInjector;
import io.sluice.sandbox.Injected;
import io.sluice.sandbox.Sandboxes;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * What an operator sees of one running service. The tests share its process, and the last kills it.
 */
@EnabledOnOs(value = OS.LINUX, disabledReason = "It needs prlimit")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class OwnProcessTest {
  /** Longer than the pause between looks at an idle source, and than that between sweeps. */
  private static final Duration IDLE = Duration.ofMillis(5500);

  private final Site site = new Site("own", 0);
  private final Sender sender = site.local(Mode.APPEND);
  private final Audit audit = new Audit(site);
  private final FaultInjector faults = Sandboxes.faults(site.sandbox);

  /** At the site's age of a second, the sweep would take a slow load's parts, and log that. */
  private final Path config = site.config("a", yaml -> yaml.replace("maxAge: 1s", "maxAge: 1h"));

  private final Instance instance =
      new Instance(site, "a", Jvm.running(Sluice.class), config, Map.of());

  private void loadAFile() {
    BooleanSupplier loaded = instance.logs(" loaded: ");
    sender.send(Sender.Kind.CLEAN);
    patiently().until(loaded::getAsBoolean);
  }

  @AfterEach
  void clearFaults() {
    faults.clear();
  }

  @AfterAll
  void stop() {
    instance.close();
  }

  @Test
  @Order(1)
  void aDiskThatIsFullAtTheFirstLoadDoesNoLastingHarm() {
    instance.limitFilesTo("0");
    BooleanSupplier full = instance.logs("File too large");
    sender.send(Sender.Kind.CLEAN);
    patiently().until(full::getAsBoolean);
    BooleanSupplier loaded = instance.logs(" loaded: ");
    instance.limitFilesTo("unlimited");
    patiently().until(loaded::getAsBoolean);
  }

  @Test
  void anIdleServiceRunsNoQueryAndHoldsNoTransaction() throws InterruptedException {
    loadAFile();
    List<String> statements = faults.warehouse().recordStatements();
    Thread.sleep(IDLE.toMillis());
    assertThat(statements).isEmpty();
    assertThat(site.sql("SELECT pid FROM svv_transactions WHERE pid <> pg_backend_pid()"))
        .isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"S3", "warehouse"})
  void anOutageIsLoggedWhenItStartsAndWhenItEnds(String down) {
    loadAFile();
    int before = instance.log().size();
    BooleanSupplier loaded = instance.logs(" loaded: ");
    List<String> statements = faults.warehouse().recordStatements();
    Injected outage =
        down.equals("S3")
            ? faults.s3().reset("part-").always()
            : faults.warehouse().cutDuring("^COPY").always();
    sender.send(Sender.Kind.CLEAN);
    // An attempt asks the ledger once or twice, so this is at least the third.
    int asks = down.equals("S3") ? 3 : 5;
    patiently()
        .until(() ->
            statements.stream().filter(sql -> sql.contains("delivery_id IN")).count() >= asks);
    outage.clear();
    patiently().until(loaded::getAsBoolean);
    assertThat(outage.fired()).isGreaterThan(1);
    assertThat(instance.log().stream().skip(before))
        .satisfiesExactly(
            first -> assertThat(first).contains("WARN", " outage: "),
            second -> assertThat(second).contains(" recovered: "),
            third -> assertThat(third).contains(" loaded: "));
  }

  @Test
  @Order(Integer.MAX_VALUE)
  void whatAKilledInstanceHadClaimedIsLoadedByTheOther() throws IOException {
    Injected claimed = faults.warehouse().pause("^LOCK").always();
    for (int row = 0; row < 20; row++) {
      sender.deliver(
          new Sender.Sent(
              row + ".csv", Sender.Kind.CLEAN, 1, "id,file,amount,note\n" + row + ",-1,0,\n"));
    }
    claimed.awaitFired();
    try (Service _ = site.serve(site.config("b"), sender.feed)) {
      instance.kill();
      claimed.clear();
      audit.awaitSettled();
    }
    assertThat(
            site.sql(
                "SELECT COUNT(*), COUNT(DISTINCT id) FROM " + sender.table + " WHERE file = -1"))
        .containsExactly("20|20");
    audit.theLedgerAgrees(sender);
  }
}
