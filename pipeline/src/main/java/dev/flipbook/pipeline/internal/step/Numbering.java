package dev.flipbook.pipeline.internal.step;

import dev.flipbook.pipeline.UnitPath;
import dev.flipbook.pipeline.internal.selection.Occurrences;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * One sequence of step numbers, with the occurrences of its passes. Contexts that nest on a thread
 * share one, and the instruments from {@code FLIPBOOK} have one that spans the process.
 *
 * <p>Until an instrument reads the numbers, only errors show them. So they go without the atomic
 * increment, which would be most of a step's cost, and each worker counts in a {@link Share}.
 */
public final class Numbering {
  private final AtomicLong exactCount = new AtomicLong();
  private final Occurrences occurrences = new Occurrences();
  private long count;
  private volatile boolean exact;

  /** The steps that one worker has counted by itself. */
  final class Share {
    private final long first = count;
    private long next = first;
    private final @Nullable Share other;

    /** Makes a share. A worker that has two sequences gives its share of the other. */
    Share(@Nullable Share other) {
      this.other = other;
    }

    long next(Numbering wanted) {
      if (wanted == Numbering.this && !exact) {
        return next++;
      }
      return other == null ? wanted.next() : other.next(wanted);
    }

    /** Adds this worker's steps to the sequences. */
    void handIn() {
      synchronized (Numbering.this) {
        count += next - first;
        exactCount.addAndGet(next - first);
      }
      if (other != null) {
        other.handIn();
      }
    }
  }

  long next() {
    return exact ? exactCount.getAndIncrement() : count++;
  }

  long nextOccurrence(String pass, UnitPath unit) {
    return occurrences.next(pass, unit);
  }

  /** Makes the numbers unique across threads from now on. */
  synchronized void makeExact() {
    if (!exact) {
      exactCount.set(count);
      exact = true;
    }
  }
}
