package dev.flipbook.pipeline;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** What the contexts of one run share, so that numbers and keys are unique across them. */
final class Numbering {
  private final AtomicLong steps = new AtomicLong();
  final Occurrences occurrences = new Occurrences();

  /** Kept here as well as on their threads, because a thread may die with a handle open. */
  final Set<Step> openHandles = ConcurrentHashMap.newKeySet();

  long next() {
    return steps.getAndIncrement();
  }
}
