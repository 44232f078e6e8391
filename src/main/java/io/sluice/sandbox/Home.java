package io.sluice.sandbox;

import io.sluice.model.SluiceException;
import java.io.Closeable;
import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Properties;

/** A sandbox's directory, held by one process at a time, and the secrets and ports kept in it. */
final class Home implements Closeable {
  private static final SecureRandom RANDOM = new SecureRandom();

  private final Path dir;
  private final Path file;
  private final FileChannel lock;
  private final Properties kept = new Properties();

  Home(Path dir) throws IOException {
    this.dir = Files.createDirectories(dir).toRealPath();
    file = this.dir.resolve("sandbox.properties");
    lock =
        FileChannel.open(
            this.dir.resolve("sandbox.lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    if (!tryLock()) {
      lock.close();
      throw SluiceException.blocked(
          "A sandbox is already running in " + dir + ". Stop it, or choose another directory.");
    }
    if (Files.exists(file)) {
      try (Reader in = Files.newBufferedReader(file)) {
        kept.load(in);
      }
    }
  }

  Path resolve(String name) {
    return dir.resolve(name);
  }

  /** The secret of this name, generated on first use. */
  synchronized String secret(String name) throws IOException {
    if (!kept.containsKey(name)) {
      byte[] bytes = new byte[16];
      RANDOM.nextBytes(bytes);
      // The letter keeps YAML from reading a secret as a number.
      keep(name, "s" + HexFormat.of().formatHex(bytes));
    }
    return kept.getProperty(name);
  }

  /** The port that this server had last time if it is free, else 0 for any. */
  synchronized int lastPort(String server) {
    int port = Integer.parseInt(kept.getProperty(server + ".port", "0"));
    try (ServerSocket probe = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
      return port == 0 ? 0 : probe.getLocalPort();
    } catch (IOException taken) {
      return 0;
    }
  }

  synchronized void keepPort(String server, int port) throws IOException {
    keep(server + ".port", Integer.toString(port));
  }

  @Override
  public void close() throws IOException {
    lock.close();
  }

  private boolean tryLock() throws IOException {
    try {
      return lock.tryLock() != null;
    } catch (OverlappingFileLockException heldByThisProcess) {
      return false;
    }
  }

  private void keep(String name, String value) throws IOException {
    kept.setProperty(name, value);
    // Only its owner can read a temporary file, and the rename survives a kill.
    Path next = Files.createTempFile(dir, "sandbox", ".tmp");
    try (Writer out = Files.newBufferedWriter(next)) {
      kept.store(out, null);
    }
    Files.move(next, file, StandardCopyOption.ATOMIC_MOVE);
  }
}
