package dev.flipbook.targets.internal.backend;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.trace.internal.kernel.KernelTrace;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Puts the kernels of one queue in the trace. Whoever uses it holds the queue's lock. */
public final class Timeline {
  private static final AtomicLong QUEUES = new AtomicLong();
  private static final int MOST_PENDING = 4096;

  private final KernelTrace.Queue track;
  private final List<Runnable> pending = new ArrayList<>();
  private long lastEnd = Long.MIN_VALUE;

  /** When a kernel ran, on the JVM's clock. */
  public record Span(long start, long nanos) {}

  /** Asks the driver when a kernel ran. It is asked once, after the kernel has ended. */
  public interface Timer {
    /** The kernel was submitted between these two readings of the JVM's clock. */
    Span read(long before, long after);
  }

  /** Makes the timeline of the host. */
  public Timeline() {
    track = new KernelTrace.Queue(QUEUES.incrementAndGet(), KernelTrace.host());
  }

  /** Makes the timeline of a device, and adds the device to every trace. */
  public Timeline(String type, int cores, String name, String vendor) {
    track =
        new KernelTrace.Queue(
            QUEUES.incrementAndGet(), KernelTrace.addAgent(type, cores, name, vendor, name));
  }

  /**
   * Notes that a kernel is about to be submitted.
   *
   * @return what takes its timer once it has been, or null if no trace records kernels
   */
  public @Nullable Consumer<Timer> launch(
      KernelTrace.Kernel kernel, List<Long> range, List<Long> group) {
    KernelTrace.Launch launch = KernelTrace.launch();
    if (launch == null) {
      return null;
    }
    KernelTrace.Dispatch dispatch = new KernelTrace.Dispatch(track, kernel, group, range);
    long before = System.nanoTime();
    return timer -> {
      long after = System.nanoTime();
      pending.add(
          () -> {
            Span span = timer.read(before, after);
            long start = Math.max(lastEnd, span.start);
            lastEnd = start + span.nanos;
            launch.finished(dispatch, start, lastEnd);
          });
    };
  }

  public boolean hasPending() {
    return !pending.isEmpty();
  }

  /** Returns whether so many kernels wait to be reported that the queue should finish. */
  public boolean isFull() {
    return pending.size() >= MOST_PENDING;
  }

  /** Reports the pending kernels, which must have ended. */
  public void report() {
    try {
      pending.forEach(Runnable::run);
    } finally {
      pending.clear();
    }
  }

  /** Has a queue finish before any trace closes, so that its running kernels are reported. */
  public static void beforeClosing(Runnable finish, String queue) {
    KernelTrace.beforeClosing(() -> await(finish, queue, Duration.ofSeconds(10)));
  }

  static void await(Runnable finish, String queue, Duration patience) {
    Executor daemon =
        work ->
            new ThreadFactoryBuilder()
                .setDaemon(true)
                .setNameFormat("flipbook-kernels")
                .build()
                .newThread(work)
                .start();
    // A trace also closes at Ctrl-C, which a kernel that never ends must not block.
    boolean finished =
        CompletableFuture.runAsync(finish, daemon)
            .thenApply(unused -> true)
            .completeOnTimeout(false, patience.toMillis(), TimeUnit.MILLISECONDS)
            .join();
    if (!finished) {
      PassContext.current().warn(queue + " is still busy, so the trace lacks its latest kernels");
    }
  }
}
