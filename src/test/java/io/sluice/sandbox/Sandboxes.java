package io.sluice.sandbox;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.util.FileSystemUtils;

/**
 * One sandbox of each kind for the whole JVM, started on first use. Tests share them, so each uses
 * its own tables, keys and folders, and clears the faults that it sets.
 */
public final class Sandboxes {
  private static final int SLICES = 4;
  private static final Map<Sandbox.Kind, Sandbox> SHARED = new ConcurrentHashMap<>();
  private static final Map<Sandbox, FaultInjector> FAULTS = new ConcurrentHashMap<>();

  private Sandboxes() {}

  public static Sandbox provisioned() {
    return of(Sandbox.Kind.PROVISIONED);
  }

  public static Sandbox serverless() {
    return of(Sandbox.Kind.SERVERLESS);
  }

  public static Sandbox of(Sandbox.Kind kind) {
    return SHARED.computeIfAbsent(kind, Sandboxes::start);
  }

  /** The faults of a shared sandbox. */
  public static FaultInjector faults(Sandbox shared) {
    return requireNonNull(FAULTS.get(shared), "only shared sandboxes take faults");
  }

  private static Sandbox start(Sandbox.Kind kind) {
    try {
      Path dir = Files.createTempDirectory("sluice-sandbox");
      FaultInjector faults =
          new FaultInjector(new WarehouseFaults(), new S3Faults(), new SftpFaults());
      Sandbox sandbox = Sandbox.start(dir, kind, SLICES, faults.hooks());
      faults.s3().started(sandbox);
      FAULTS.put(sandbox, faults);
      Runtime.getRuntime().addShutdownHook(new Thread(() -> discard(sandbox, dir)));
      return sandbox;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void discard(Sandbox sandbox, Path dir) {
    faults(sandbox).clear();
    sandbox.close();
    try {
      faults(sandbox).s3().close();
      FileSystemUtils.deleteRecursively(dir);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
