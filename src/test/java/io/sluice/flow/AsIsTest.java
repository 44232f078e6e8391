package io.sluice.flow;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.cli.Cli;
import io.sluice.model.Verdict;
import io.sluice.sandbox.Sandbox;
import io.sluice.sandbox.Sandboxes;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.core.sync.RequestBody;

class AsIsTest {
  @Test
  void filesWithOneLayoutShareACopyAndOthersWait() throws IOException {
    TestFeed feed = Rig.feed("asIs: true").withTable("a INT, b VARCHAR(9), c INT DEFAULT 7");
    ByteArrayOutputStream gzip = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(gzip)) {
      out.write("b\ta\nz\t3\n".getBytes(UTF_8));
    }
    feed.deliver("1.csv", "a,b\n1,x\n")
        .deliver("2.csv", "a,b\n2,y\n")
        .deliver("3.tsv.gz", gzip.toByteArray())
        .deliver("4.jsonl", "{\"A\":4,\"b\":\"w\",\"c\":1}\n");

    assertThat(feed.drain()).extracting(load -> load.outcomes().size()).containsExactly(2, 1, 1);

    assertThat(feed.rows()).containsExactly("1|x|7", "2|y|7", "3|z|7", "4|w|1");
    assertThat(feed.ledger())
        .containsExactly(
            "1.csv|loaded|NULL|NULL|NULL",
            "2.csv|loaded|NULL|NULL|NULL",
            "3.tsv.gz|loaded|1|1|0",
            "4.jsonl|loaded|1|1|0");
    assertThat(feed.load("1.csv", "a,b\n1,x\n").verdict()).isEqualTo(Verdict.SKIPPED);
  }

  @Test
  void aFileThatCopyRejectsHoldsUpNoOther() throws IOException {
    TestFeed feed =
        Rig.feed("asIs: true")
            .withTable("a INT")
            .deliver("1.csv", "a\n1\n")
            .deliver("2.csv", "a\n2\nx\n")
            .deliver("3.csv", "a\n3\n");

    List<Outcome> outcomes = feed.load();

    assertThat(feed.rows()).containsExactly("1", "3");
    assertThat(outcomes.get(1).reason()).contains("2.csv, line 3", "Redshift rejected");
    assertThat(feed.deadFile()).hasContent("a\n2\nx\n");
  }

  @Test
  void objectsInS3AreCopiedWhereTheyLie(@TempDir Path folder) throws IOException {
    Sandbox sandbox = Sandboxes.provisioned();
    Rig.query(sandbox, "CREATE TABLE public.in_place (a INT)");
    sandbox
        .s3Client()
        .putObject(
            put -> put.bucket(sandbox.bucket()).key("in-place/a.csv"),
            RequestBody.fromString("a\n" + "1\n".repeat(1_000_000)));
    Path config =
        Files.writeString(
            folder.resolve("sluice.yaml"),
            sandbox.configYaml()
                + "feeds: { in-place: { from: 's3://"
                + sandbox.bucket()
                + "/in-place/', table: in_place, asIs: true, ready: { poll: 20ms } } }");
    List<String> requests = Sandboxes.faults(sandbox).s3().recordRequests();

    try {
      Cli.run("run", "--once", "--config", config).ending(0);
      assertThat(requests)
          .filteredOn(request -> request.startsWith("PUT"))
          .singleElement()
          .asString()
          .contains("manifest.json");
      assertThat(requests)
          .filteredOn(request -> request.startsWith("GET") && request.contains("/in-place/a.csv"))
          .isNotEmpty()
          .allMatch(request -> request.contains("Range: bytes="));
    } finally {
      Sandboxes.faults(sandbox).clear();
    }
    assertThat(Rig.query(sandbox, "SELECT COUNT(*) FROM public.in_place"))
        .containsExactly("1000000");
  }
}
