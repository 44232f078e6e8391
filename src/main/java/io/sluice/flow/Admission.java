package io.sluice.flow;

import com.github.luben.zstd.util.Native;
import io.sluice.model.SluiceException;
import io.sluice.parts.Codec;
import java.io.IOException;
import java.util.concurrent.Semaphore;
import org.apache.camel.Exchange;
import org.apache.camel.support.SynchronizationAdapter;
import org.slf4j.MDC;

/**
 * Bounds the loads that run at once, and gives each its scratch folder. Small loads have a lane of
 * their own, so that huge ones cannot starve them.
 */
public final class Admission {
  private static final long SMALL_BYTES = 64L << 20;

  private final Semaphore small;
  private final Semaphore large;
  private final Scratch scratch;

  Admission(int loadsALane, Scratch scratch) {
    this.small = new Semaphore(loadsALane, true);
    this.large = new Semaphore(loadsALane, true);
    this.scratch = scratch;
  }

  public void admit(Load load, Exchange exchange) throws InterruptedException, IOException {
    exchange.setProperty(Load.PROPERTY, load);
    exchange
        .getExchangeExtension()
        .addOnCompletion(
            new SynchronizationAdapter() {
              @Override
              public void onDone(Exchange done) {
                load.release();
              }
            });
    if (load.settings().plan().codec() == Codec.ZSTD) {
      unpackZstd();
    }
    Semaphore lane = load.bytes() < SMALL_BYTES ? small : large;
    lane.acquire();
    load.hold(lane::release);
    load.workIn(scratch.newFolder());
    load.hold(MDC.putCloseable("feed", load.feed.name()));
    load.hold(MDC.putCloseable("load", load.id()));
    load.feed.state().running(load);
    load.hold(() -> load.feed.state().running(null));
  }

  /**
   * Left to zstd's own classes, this would be tried once, and a full disk would spoil them for
   * good.
   */
  private static void unpackZstd() {
    try {
      Native.load();
    } catch (LinkageError e) {
      throw new SluiceException(
          SluiceException.Kind.BLOCKED,
          "The zstd library cannot be unpacked and run in %s (%s). Make room there, set another java.io.tmpdir, or use codec: gzip."
              .formatted(System.getProperty("java.io.tmpdir"), e.getMessage()),
          e);
    }
  }
}
