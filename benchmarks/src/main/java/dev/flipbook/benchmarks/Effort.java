package dev.flipbook.benchmarks;

/** How long JMH works on each step. */
record Effort(int forks, int warmups, int iterations, long millis) {
  private static final long QUICK_MILLIS = 30_000;

  /** What starting a JVM and reaching the step take, about. */
  private static final long FORK_MILLIS = 700;

  static final Effort FULL = new Effort(2, 5, 5, 400);

  /** Shares half a minute among the steps. */
  static Effort quick(int steps) {
    long each = (QUICK_MILLIS / Math.max(1, steps) - FORK_MILLIS) / 10;
    return new Effort(1, 5, 5, Math.max(20, Math.min(100, each)));
  }

  long expectedMillis() {
    return forks * (FORK_MILLIS + (warmups + iterations) * millis);
  }
}
