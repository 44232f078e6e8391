package io.sluice.model;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;

/**
 * One file of a delivery, as it was when it was listed.
 *
 * @param name its path below the feed's root, as the sender named it
 */
public record SourceFile(String name, long bytes, Instant modified, Content content) {

  /** Where the bytes are. They can be opened any number of times. */
  public sealed interface Content {}

  /** On this machine's file system, so it can be read at any position. */
  public record Local(Path path) implements Content {}

  /** On a server, so it can only be streamed. */
  public record Remote(String url, Opener opener) implements Content {}

  /** Opens a remote file at its first byte. */
  public interface Opener {
    InputStream open() throws IOException;
  }

  public static SourceFile local(String name, Path path) throws IOException {
    BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class);
    return new SourceFile(name, file.size(), file.lastModifiedTime().toInstant(), new Local(path));
  }

  public InputStream open() throws IOException {
    return content instanceof Local local
        ? Files.newInputStream(local.path())
        : ((Remote) content).opener().open();
  }
}
