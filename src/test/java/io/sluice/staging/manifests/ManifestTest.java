package io.sluice.staging.manifests;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.sluice.model.S3Url;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class ManifestTest {
  @Test
  void everyEntryIsMandatoryAndKeepsItsOwnKeyAndLength() throws IOException {
    List<StagedObject> objects =
        List.of(
            new StagedObject(new S3Url("bucket", "plain.zst"), 12),
            new StagedObject(new S3Url("bucket", "a \"b\"\\\n/é😀.zst"), 5_000_000_000L));
    ByteArrayOutputStream out = new ByteArrayOutputStream();

    Manifest.write(objects, out);

    JsonNode entries = new ObjectMapper().readTree(out.toByteArray()).get("entries");
    assertThat(entries).allMatch(entry -> entry.get("mandatory").booleanValue());
    assertThat(entries)
        .map(entry ->
            new StagedObject(
                S3Url.parse(entry.get("url").textValue()),
                entry.at("/meta/content_length").longValue()))
        .isEqualTo(objects);
  }
}
