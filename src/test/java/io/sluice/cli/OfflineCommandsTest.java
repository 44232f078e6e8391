package io.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.sluice.sandbox.Sandboxes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OfflineCommandsTest {
  @TempDir Path folder;

  private Path file(String name, String content) throws IOException {
    return Files.writeString(folder.resolve(name), content);
  }

  @Test
  void prepareWritesPartsAManifestAndTheSqlAndCanRunAgain() throws IOException {
    Path out = folder.resolve("out");
    Path file = file("orders.csv", "id;day\r\n1;2024-01-31\r\n");
    Cli.run("prepare", file, "--out", out).ending(0);

    Cli.run("prepare", file, "--out", out, "--codec", "gzip", "--prefix", "s3://bucket/in")
        .ending(0);

    JsonNode entry =
        new ObjectMapper().readTree(out.resolve("manifest.json").toFile()).at("/entries/0");
    Path part = out.resolve(entry.get("url").asText().replace("s3://bucket/in/", ""));
    assertThat(out.toFile().list()).hasSize(3);
    assertThat(entry.get("mandatory").asBoolean()).isTrue();
    assertThat(entry.at("/meta/content_length").asLong()).isEqualTo(Files.size(part));
    assertThat(new GZIPInputStream(Files.newInputStream(part))).hasContent("1,2024-01-31\n");
    assertThat(out.resolve("load.sql"))
        .content()
        .contains("CREATE TABLE \"public\".\"orders\"", "'s3://bucket/in/manifest.json'", "GZIP");
  }

  @Test
  void prepareNeverDeletesAFileThatItDidNotWrite() throws IOException {
    Path theirs = file("part-00001.csv.gz", "theirs");

    assertThat(Cli.run("prepare", file("a.csv", "n\n1\n"), "--out", folder).ending(2))
        .contains("is in the way");
    assertThat(theirs).hasContent("theirs");
  }

  @Test
  void checkNeedsNoWarehouseAndShowsEveryRefusal() throws IOException {
    String shown =
        Cli.run(
                "check",
                file("good.csv", "id,n\n1,2\n"),
                file("bad.csv", "id,n\n1,x\n2,y\n"),
                "--set",
                "column.n.type=INTEGER")
            .ending(1);

    assertThat(shown)
        .contains(
            "good.csv loaded 1 1 0",
            "bad.csv refused 2 0 2",
            "bad.csv, line 2, column n, value \"x\"",
            "line 3",
            "n INTEGER",
            "COPY \"public\".\"good\"");
  }

  @Test
  void manifestsCutASavedListingByBytes() throws IOException {
    Path listing =
        file("listing.csv", "s3://bucket/d/a,60\ns3://bucket/d/b,30\ns3://bucket/d/c,30\n");

    String shown =
        Cli.run(
                "manifests",
                "s3://bucket/d/",
                "--listing",
                listing,
                "--batches",
                2,
                "--out",
                folder.resolve("m"))
            .ending(0);

    assertThat(shown).contains(".json 1 60", ".json 2 60");
    assertThat(folder.resolve("m").toFile().list()).hasSize(2);
  }

  @Test
  void aMistakeInUsePrintsNoStackTrace() throws IOException {
    Path file = file("a.csv", "n\n1\n");

    assertThat(Cli.run("check", folder.resolve("absent.csv")).ending(2))
        .endsWith("there is no such file.\n");
    assertThat(Cli.run("check", file, "--set", "mood=upsert").ending(2))
        .isEqualTo("--set: mood is not a setting; did you mean \"mode\"?\n");
    assertThat(Cli.run("load", file).ending(2)).contains("--table");
    assertThat(Cli.run("lode").ending(2)).contains("load");
  }

  @Test
  void validateNamesTheFileAndLineOfABrokenRoute() throws IOException {
    Path routes = Files.createDirectory(folder.resolve("routes"));
    Files.writeString(
        routes.resolve("mine.yaml"),
        "- route:\n    from:\n      uri: direct:a\n      steps:\n        - lgo: { message: hello }\n");
    Path config =
        file(
            "sluice.yaml",
            Sandboxes.provisioned().configYaml()
                + "service: { routes: routes }\nfeeds: { a: { from: in } }\n");

    assertThat(Cli.run("validate", "--config", config).ending(2))
        .contains("feeds.a.table is missing", "mine.yaml", "line 5", "lgo");
  }
}
