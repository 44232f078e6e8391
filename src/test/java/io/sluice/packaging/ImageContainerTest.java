package io.sluice.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.testcontainers.containers.Container.ExecResult;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.startupcheck.OneShotStartupCheckStrategy;
import org.testcontainers.containers.wait.strategy.Wait;
import org.testcontainers.images.builder.Transferable;

/** Runs the two images of docker/Dockerfile, which must have been built. */
@WithDocker
class ImageContainerTest {
  private static final long GIB = 1L << 30;
  private static final int ENDED_BY_SIGTERM = 143;

  /** Nothing listens at these ports. The service starts all the same. */
  private static final String CONFIG =
      """
      warehouse: { url: "jdbc:redshift://127.0.0.1:1/dev", user: loader, password: unused-password }
      staging: { url: s3://bucket/sluice/ }
      aws: { region: us-east-1, endpoint: "http://127.0.0.1:1", accessKeyId: unused-id, secretAccessKey: unused-key }
      web: { host: 0.0.0.0, password: a-password-for-the-test }
      feeds:
        orders: { from: /data/orders, table: sales.orders }
      """;

  @Test
  void theDemoImageLoadsItsSamples() {
    try (GenericContainer<?> demo = new GenericContainer<>("sluice-demo:latest")) {
      demo.withCommand("demo", "--once")
          .withStartupCheckStrategy(
              new OneShotStartupCheckStrategy().withTimeout(Duration.ofMinutes(3)))
          .start();

      assertThat(demo.getLogs()).containsPattern("orders-january.csv +loaded");
    }
  }

  @Test
  void theProductionImageServesAsItsOwnUserAndStopsOnSigterm() throws Exception {
    try (GenericContainer<?> sluice = new GenericContainer<>("sluice:latest")) {
      sluice
          .withCopyToContainer(Transferable.of(CONFIG), "/opt/sluice/config/sluice.yaml")
          .withCreateContainerCmdModifier(create -> create.getHostConfig().withMemory(GIB))
          .withExposedPorts(8080)
          .waitingFor(Wait.forHttp("/health/live"))
          .start();

      assertThat(sluice.execInContainer("id", "-u").getStdout()).isEqualTo("10001\n");
      ExecResult demo = sluice.execInContainer("sluice", "demo");
      assertThat(demo.getExitCode()).isEqualTo(2);
      assertThat(demo.getStderr()).hasLineCount(1).contains("not in this package");
      String flags =
          sluice
              .execInContainer("sh", "-c", "java $JAVA_OPTS -XX:+PrintCommandLineFlags -version")
              .getStdout();
      assertThat(Long.parseLong(flags.replaceAll("(?s).*MaxHeapSize=(\\d+).*", "$1")))
          .isBetween(GIB / 2, GIB * 2 / 3);

      sluice.getDockerClient().stopContainerCmd(sluice.getContainerId()).withTimeout(30).exec();

      assertThat(sluice.getCurrentContainerInfo().getState().getExitCodeLong())
          .isEqualTo(ENDED_BY_SIGTERM);
      assertThat(sluice.getLogs()).doesNotContain("work unfinished");
    }
  }
}
