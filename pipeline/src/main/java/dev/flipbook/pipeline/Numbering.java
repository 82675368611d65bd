package dev.flipbook.pipeline;

import java.util.concurrent.atomic.AtomicLong;

/** What the contexts of one run share, so that numbers and keys are unique across them. */
final class Numbering {
  private final AtomicLong steps = new AtomicLong();
  final Occurrences occurrences = new Occurrences();
  final OpenHandles handles = new OpenHandles();

  /**
   * The count until the first instrument arrives. Only error messages show it, so it goes without
   * the atomic increment that would be most of an unwatched step's cost. Threads may lose counts.
   */
  private long unwatchedSteps;

  private volatile boolean watched;

  long next() {
    return watched ? steps.getAndIncrement() : unwatchedSteps++;
  }

  /** Makes numbers unique across threads from now on. */
  synchronized void watch() {
    if (!watched) {
      steps.set(unwatchedSteps);
      watched = true;
    }
  }
}
