package dev.flipbook.instruments.internal;

import dev.flipbook.pipeline.Flags;
import dev.flipbook.pipeline.IrView;
import dev.flipbook.pipeline.Needs;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.pipeline.PassInstrument;
import dev.flipbook.pipeline.Step;
import dev.flipbook.text.Json;
import java.lang.management.ManagementFactory;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Locale;

/**
 * Says for how long a process ran no step on any thread. The shares in a timing tree add up to
 * 100%, even if an attached hook misses the costliest phase.
 */
final class TimeInNoStep implements PassInstrument {
  private static final int MOST_KEPT = 1024;

  private final Flags flags;

  /** The latest stretches of time in steps, which a long step on another thread may yet cover. */
  private final Deque<long[]> stretches = new ArrayDeque<>();

  private long inSteps;

  TimeInNoStep(Flags flags) {
    this.flags = flags;
  }

  @Override
  public Needs needs() {
    return Needs.TIME.sumsOnly();
  }

  @Override
  public void afterPass(Step step, IrView ir) {
    add(step);
  }

  @Override
  public void passFailed(Step step, Throwable cause) {
    add(step);
  }

  private void add(Step step) {
    if (step.parent().isEmpty()) {
      synchronized (this) {
        long end = System.nanoTime();
        long start = end - step.totalNanos();
        while (!stretches.isEmpty() && stretches.getLast()[1] > start) {
          long[] overlapped = stretches.removeLast();
          inSteps -= overlapped[1] - overlapped[0];
          start = Math.min(start, overlapped[0]);
        }
        inSteps += end - start;
        stretches.addLast(new long[] {start, end});
        if (stretches.size() > MOST_KEPT) {
          stretches.removeFirst();
        }
      }
    }
  }

  @Override
  public synchronized void exitContext(PassContext context) {
    if (inSteps == 0 || context.name().isPresent()) {
      return;
    }
    long process = Math.max(inSteps, ManagementFactory.getRuntimeMXBean().getUptime() * 1_000_000);
    long outside = process - inSteps;
    String report =
        flags.has("json")
            ? Json.write(Json.object("in_no_step_ns", outside, "process_ns", process))
            : String.format(
                Locale.ROOT,
                "in no step: %dus, which is %.2f%% of the process's %dus",
                outside / 1000,
                100.0 * outside / process,
                process / 1000);
    ReportWriter.write(report + "\n", "time", flags, context);
  }
}
