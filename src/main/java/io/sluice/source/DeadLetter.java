package io.sluice.source;

import java.io.InputStream;
import java.time.Instant;
import java.util.List;

/**
 * A delivery, or some rows of one, that did not load.
 *
 * @param place the URL of the folder with its report and its files
 * @param partial it holds the rejected rows of a load whose other rows are in the table
 */
public record DeadLetter(
    String id,
    int attempt,
    String name,
    Instant time,
    String place,
    boolean partial,
    Contents contents) {

  /** The files in a dead letter's folder, such as {@code report.txt} and {@code files/a.csv}. */
  public interface Contents {
    List<String> names();

    InputStream open(String name);
  }

  public List<String> files() {
    return contents.names();
  }

  public InputStream open(String file) {
    return contents.open(file);
  }
}
