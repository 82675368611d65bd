package dev.flipbook.suite;

import com.sun.management.ThreadMXBean;
import dev.flipbook.instruments.PassTimingInstrument;
import dev.flipbook.pipeline.ForEach;
import dev.flipbook.pipeline.Pass;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.pipeline.Sequential;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/**
 * A step under {@code time}: against the clock that it reads, nested deeply, and on two threads.
 */
final class TimedSteps {
  private static final int UNITS = 1_000;
  private static final int PASSES = 100;
  private static final int STEPS = UNITS * PASSES;
  private static final int ROUNDS = 200;

  private static final List<String> MODULE =
      IntStream.range(0, UNITS).mapToObj(i -> "f" + i).toList();

  private TimedSteps() {}

  static String table() {
    List<Pass<String>> bodies = OurCosts.fourBodies();
    Pass<String> hundred =
        Sequential.of(
            "no-ops",
            IntStream.range(0, PASSES).mapToObj(i -> bodies.get(i % bodies.size())).toList());
    Pass<List<String>> flat = ForEach.of("function", all -> all, name -> name, hundred);
    Pass<List<String>> deep = flat;
    for (int depth = 1; depth < 12; depth++) {
      deep = Pass.of("outer", deep::apply);
    }
    double clock = Race.ratio(ROUNDS, timed(flat, 1), TimedSteps::readTheClock);
    double bytes = bytes(timed(flat, 1)) / STEPS;
    double depth = Race.ratio(ROUNDS, timed(deep, 1), timed(flat, 1));
    double threads = Race.ratio(ROUNDS, timed(flat, 1), timed(flat, 2));
    return Scale.HEADER
        + Scale.row("A step under `time`, against two calls of `System.nanoTime()`", times(clock))
        + Scale.row("What it allocates", Math.round(bytes) + " bytes")
        + Scale.row("The same step 12 steps deep, against one at the top", times(depth))
        + Scale.row("The same steps on two threads, against one", times(threads) + " faster");
  }

  private static Runnable timed(Pass<List<String>> pipeline, int threads) {
    return () -> {
      try (PassContext context =
          PassContext.builder().threads(threads).instruments(new PassTimingInstrument()).enter()) {
        pipeline.apply(MODULE);
      }
    };
  }

  private static void readTheClock() {
    long sum = 0;
    for (int step = 0; step < STEPS; step++) {
      long start = System.nanoTime();
      sum += System.nanoTime() - start;
    }
    if (sum < 0) {
      throw new AssertionError("the clock ran backwards");
    }
  }

  private static double bytes(Runnable work) {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long before = threads.getCurrentThreadAllocatedBytes();
    work.run();
    return (double) (threads.getCurrentThreadAllocatedBytes() - before);
  }

  private static String times(double ratio) {
    return String.format(Locale.ROOT, "%.2f×", ratio);
  }
}
