package io.sluice.plan;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Runs a pass's blocks on the one pool that all loads share, and takes up their results in source
 * order. Each pass has only a few blocks in the pool's queue, so a huge load starves no small one.
 */
final class Workers {
  private static final int THREADS = Runtime.getRuntime().availableProcessors();
  private static final int MOST_IN_FLIGHT = Math.min(4 * THREADS, THREADS + 16);
  private static final int MOST_STEPS = 16 * MOST_IN_FLIGHT;
  private static final ExecutorService POOL =
      Executors.newFixedThreadPool(THREADS, job -> daemon(job, "sluice-worker"));

  /** Something for the reading thread to do once all that came before it is done. */
  interface Step {
    void run() throws IOException;
  }

  private record Pending(@Nullable Future<?> job, Step step, Step cleanUp) {}

  private final Queue<Pending> pending = new ArrayDeque<>();
  private int inFlight;

  static Thread daemon(Runnable job, String name) {
    Thread thread = new Thread(job, name);
    thread.setDaemon(true);
    return thread;
  }

  /** Starts a job. {@code cleanUp} runs after {@code step}, or in its place if the pass fails. */
  void submit(Callable<?> job, Step step, Step cleanUp) throws IOException, InterruptedException {
    pending.add(new Pending(POOL.submit(job), step, cleanUp));
    inFlight++;
    while (inFlight >= MOST_IN_FLIGHT || pending.size() >= MOST_STEPS) {
      takeOldest();
    }
  }

  /** Adds a step after all that came before. */
  void then(Step step, Step cleanUp) {
    pending.add(new Pending(null, step, cleanUp));
  }

  /** Runs the steps that wait for nothing, and waits if too many wait. */
  void catchUp() throws IOException, InterruptedException {
    while (!pending.isEmpty() && (pending.element().job == null || pending.size() >= MOST_STEPS)) {
      takeOldest();
    }
  }

  void drain() throws IOException, InterruptedException {
    while (!pending.isEmpty()) {
      takeOldest();
    }
  }

  private void takeOldest() throws IOException, InterruptedException {
    Pending oldest = pending.element();
    if (oldest.job != null) {
      await(oldest.job);
    }
    oldest.step.run();
    pending.remove();
    inFlight -= oldest.job == null ? 0 : 1;
    oldest.cleanUp.run();
  }

  private static void await(Future<?> job) throws IOException, InterruptedException {
    try {
      job.get();
    } catch (ExecutionException e) {
      if (e.getCause() instanceof IOException failure) {
        throw failure;
      }
      throw e.getCause() instanceof RuntimeException failure
          ? failure
          : new IllegalStateException("a worker failed: " + e.getCause(), e.getCause());
    }
  }

  /** After a failure: waits for the jobs that are under way, and frees what each holds. */
  void abandon() {
    for (Pending each = pending.poll(); each != null; each = pending.poll()) {
      while (each.job != null && !each.job.isDone()) {
        // An interrupt has been acted on by now, and the job must end before its file is closed.
        var _ = Thread.interrupted();
        LockSupport.parkNanos(1_000_000);
      }
      try {
        each.cleanUp.run();
      } catch (IOException | RuntimeException e) {
        // The failure that ended the pass is the one to report.
      }
    }
  }
}
