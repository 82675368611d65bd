package dev.flipbook.benchmarks;

/** How long JMH works on each step, and how long the rest will take. */
final class Schedule {
  /** Of warm-up, and then of measurement. */
  static final int ITERATIONS = 5;

  private static final long QUICK_MILLIS = 30_000;
  private static final long FULL_ITERATION_MILLIS = 400;

  private final boolean quick;
  private final int steps;
  private int done;
  private long spent;

  /** What a step costs beyond its iterations: starting JVMs, and reaching the step in them. */
  private long overhead = 800;

  Schedule(boolean quick, int steps) {
    this.quick = quick;
    this.steps = steps;
  }

  int forks() {
    return quick ? 1 : 2;
  }

  /** A quick run shares what is left of half a minute among the steps that are left. */
  long iterationMillis() {
    long share = ((QUICK_MILLIS - spent) / left() - overhead) / (2 * ITERATIONS);
    return quick ? Math.max(10, Math.min(150, share)) : FULL_ITERATION_MILLIS;
  }

  String status() {
    long millis = left() * (overhead + iterating());
    return "("
        + (done + 1)
        + " of "
        + Math.max(steps, done + 1)
        + "), about "
        + (millis + 999) / 1000
        + " s left";
  }

  void finished(long millis) {
    overhead = (overhead * done + millis - iterating()) / (done + 1);
    spent += millis;
    done++;
  }

  private long iterating() {
    return forks() * 2L * ITERATIONS * iterationMillis();
  }

  private int left() {
    return Math.max(1, steps - done);
  }
}
