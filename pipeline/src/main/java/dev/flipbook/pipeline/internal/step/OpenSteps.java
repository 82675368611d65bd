package dev.flipbook.pipeline.internal.step;

import static java.util.Objects.requireNonNull;

import dev.flipbook.pipeline.FlipbookException;
import dev.flipbook.pipeline.InstrumentException;
import dev.flipbook.pipeline.StepAbandonedException;
import dev.flipbook.pipeline.internal.Failures;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The steps and groups of one context that have begun and not ended, which closing it fails. A step
 * that a host pushed is listed by itself. For passes, which end in order, a thread is listed while
 * its pipeline runs, so that the steps inside take no lock.
 */
public final class OpenSteps {
  private final Entry head = new Entry(null, null);

  /** A thread holds its state only weakly, and that state knows that its group is open. */
  private final Map<LiveGroup, ThreadState> groups = new LinkedHashMap<>(2);

  /** A step, or a thread with its steps. */
  interface Source {
    void addOpenSteps(Collection<LiveStep> open);
  }

  /** A place in the list. It is a linked list because hashing would cost more than a step does. */
  public final class Entry {
    private final @Nullable Source source;
    private final @Nullable Entry outer;
    private Entry previous = this;
    private Entry next = this;

    private Entry(@Nullable Source source, @Nullable Entry outer) {
      this.source = source;
      this.outer = outer;
    }

    boolean isIn(OpenSteps list) {
      return list == OpenSteps.this;
    }

    /** Returns the entry that its thread had before this one. */
    @Nullable Entry remove() {
      synchronized (OpenSteps.this) {
        previous.next = next;
        next.previous = previous;
      }
      return outer;
    }
  }

  synchronized Entry add(Source source, @Nullable Entry outer) {
    Entry entry = new Entry(source, outer);
    entry.previous = head;
    entry.next = head.next;
    head.next.previous = entry;
    head.next = entry;
    return entry;
  }

  synchronized void addGroup(LiveGroup group, ThreadState home) {
    groups.put(group, home);
  }

  /** Returns true the first time, for the one ending of a host's group that counts. */
  public synchronized boolean claimEnding(LiveGroup group) {
    return groups.remove(group) != null;
  }

  /** Fails what is open in these contexts, the latest first. Returns what the instruments threw. */
  public static @Nullable FlipbookException abandon(Set<? extends StepContext> contexts) {
    List<LiveStep> steps = new ArrayList<>();
    List<LiveGroup> groups = new ArrayList<>();
    for (StepContext context : contexts) {
      context.openSteps().takeInto(steps, groups);
    }
    if (steps.isEmpty() && groups.isEmpty()) {
      return null;
    }
    steps.removeIf(step -> !contexts.contains(step.context()));
    steps.sort(Comparator.comparingLong(step -> -step.number(Caller.OUTSIDE)));
    Collections.reverse(groups);
    ThreadState thread = ThreadState.current();
    FlipbookException failure = null;
    for (LiveStep step : steps) {
      failure = Failures.merge(failure, abandon(cause -> step.fail(thread, cause)));
    }
    for (LiveGroup group : groups) {
      failure = Failures.merge(failure, abandon(cause -> group.fail(thread, cause)));
    }
    return failure;
  }

  private static @Nullable FlipbookException abandon(Consumer<Throwable> ending) {
    FlipbookException abandoned = new StepAbandonedException();
    ending.accept(abandoned);
    FlipbookException failure = null;
    for (Throwable suppressed : abandoned.getSuppressed()) {
      if (suppressed instanceof InstrumentException broken) {
        failure = Failures.merge(failure, broken);
      }
    }
    return failure;
  }

  /** A listed thread also gives its steps in other contexts. */
  private synchronized void takeInto(List<LiveStep> steps, List<LiveGroup> open) {
    for (Entry entry = head.next; entry != head; entry = entry.next) {
      requireNonNull(entry.source).addOpenSteps(steps);
    }
    open.addAll(groups.keySet());
    groups.clear();
  }
}
