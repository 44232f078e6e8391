package io.sluice.staging.manifests;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.List;

/** Writes the JSON that tells COPY which objects to read, one entry a line. */
public final class Manifest {
  private Manifest() {}

  /** Flushes {@code out} and leaves it open. */
  public static void write(List<StagedObject> objects, OutputStream out) throws IOException {
    Writer json = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
    json.write("{\"entries\": [");
    String separator = "\n";
    for (StagedObject object : objects) {
      json.write(separator);
      json.write("  {\"url\": \"");
      json.write(JsonStringEncoder.getInstance().quoteAsString(object.url().toString()));
      // Without "mandatory", COPY skips a missing object and reports success.
      json.write("\", \"mandatory\": true, \"meta\": {\"content_length\": ");
      json.write(Long.toString(object.bytes()));
      json.write("}}");
      separator = ",\n";
    }
    json.write("\n]}\n");
    json.flush();
  }
}
