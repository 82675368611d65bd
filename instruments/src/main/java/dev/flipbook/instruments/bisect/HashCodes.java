package dev.flipbook.instruments.bisect;

/**
 * Gives each trial other identity hash codes.
 *
 * <p>HotSpot draws them from a sequence for each thread, which is the same in every run. A pass
 * that depends on them therefore repeats itself until something else draws one more, as loading a
 * class does. Left alone, they would follow the trial's plan, and an innocent step would seem to
 * matter.
 */
final class HashCodes {
  /** More than a small pass draws, so that two trials don't give it the same codes in turn. */
  private static final int STRIDE = 1009;

  @SuppressWarnings("ThreadLocalUsage") // A test in this JVM has many trials on one thread.
  private final ThreadLocal<Boolean> shifted = ThreadLocal.withInitial(() -> false);

  private final int trial;

  HashCodes(int trial) {
    this.trial = trial;
  }

  /** Moves the calling thread along its sequence, unless that has been done. */
  @SuppressWarnings("ReturnValueIgnored")
  void shift() {
    if (!shifted.get()) {
      shifted.set(true);
      for (int i = 0; i < trial * STRIDE; i++) {
        System.identityHashCode(new Object());
      }
    }
  }
}
