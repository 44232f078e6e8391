package io.sluice.flow;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.util.FileSystemUtils;

/**
 * The work directory. A folder in use is locked, and the lock ends with its process, so any
 * instance can tell what a crash left behind.
 */
public final class Scratch {
  private static final String PREFIX = "work-";
  private static final String LOCK = ".lock";

  /** Covers the moment between a folder's making and its locking. */
  private static final Duration GRACE = Duration.ofSeconds(2);

  /** Testing a lock from the process that holds it would release it. */
  private static final Set<Path> ours = ConcurrentHashMap.newKeySet();

  private final Path root;

  /** A folder that only its owner can read, deleted on close. */
  public record Folder(Path path, FileChannel lock) implements Closeable {
    @Override
    public void close() throws IOException {
      try (lock) {
        FileSystemUtils.deleteRecursively(path);
      } finally {
        ours.remove(path);
      }
    }
  }

  public Scratch(Path root) {
    this.root = root.toAbsolutePath().normalize();
  }

  public Folder newFolder() throws IOException {
    Path path = Files.createTempDirectory(Files.createDirectories(root), PREFIX);
    ours.add(path);
    FileChannel lock = lockFile(path);
    lock.lock();
    return new Folder(path, lock);
  }

  void sweep() throws IOException {
    try (DirectoryStream<Path> folders =
        Files.newDirectoryStream(Files.createDirectories(root), PREFIX + "*")) {
      for (Path folder : folders) {
        try {
          removeIfAbandoned(folder);
        } catch (NoSuchFileException finishedMeanwhile) {
          // Its load ended, or another instance swept it.
        }
      }
    }
  }

  private static void removeIfAbandoned(Path folder) throws IOException {
    if (!ours.contains(folder)
        && Files.getLastModifiedTime(folder).toInstant().plus(GRACE).isBefore(Instant.now())) {
      try (FileChannel lock = lockFile(folder)) {
        if (lock.tryLock() != null) {
          FileSystemUtils.deleteRecursively(folder);
        }
      }
    }
  }

  private static FileChannel lockFile(Path folder) throws IOException {
    return FileChannel.open(
        folder.resolve(LOCK), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
  }
}
