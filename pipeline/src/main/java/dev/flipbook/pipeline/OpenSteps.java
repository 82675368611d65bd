package dev.flipbook.pipeline;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The steps and groups of one context that have begun and not ended, which closing it fails. A step
 * that a host pushed is listed by itself. For passes, which end in order, a thread is listed while
 * its outermost group or step runs, so that the steps inside take no lock.
 */
final class OpenSteps {
  private final Entry head = new Entry(open -> {});
  private final Set<GroupHandle> groups = new LinkedHashSet<>(2);

  /** A step, or a thread with its steps. */
  interface Source {
    void addOpenSteps(Collection<StepRunner> open);
  }

  /** A place in the list. It is a linked list because hashing would cost more than a step does. */
  final class Entry {
    private final Source source;
    private Entry previous = this;
    private Entry next = this;

    private Entry(Source source) {
      this.source = source;
    }

    void remove() {
      synchronized (OpenSteps.this) {
        previous.next = next;
        next.previous = previous;
        previous = this;
        next = this;
      }
    }
  }

  synchronized Entry add(Source source) {
    Entry entry = new Entry(source);
    entry.previous = head;
    entry.next = head.next;
    head.next.previous = entry;
    head.next = entry;
    return entry;
  }

  synchronized void addGroup(GroupHandle group) {
    groups.add(group);
  }

  synchronized void removeGroup(GroupHandle group) {
    groups.remove(group);
  }

  /**
   * Fails what is open in a context that closes and in its heirs, the latest first. Returns what
   * the instruments threw.
   */
  @Nullable FlipbookException abandon(PassContext context, List<PassContext> heirs) {
    List<StepRunner> steps = new ArrayList<>();
    addTo(steps);
    heirs.forEach(heir -> heir.openSteps().addTo(steps));
    steps.removeIf(each -> !each.step().context().inheritsFrom(context));
    steps.sort(Comparator.comparingLong(each -> -each.step().seenFrom(context).number()));
    FlipbookException failure = null;
    for (StepRunner step : steps) {
      failure = Failures.merge(failure, abandon(cause -> step.fail(ThreadState.current(), cause)));
    }
    for (GroupHandle group : groupsLatestFirst()) {
      failure = Failures.merge(failure, abandon(group::fail));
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

  private synchronized List<GroupHandle> groupsLatestFirst() {
    List<GroupHandle> open = new ArrayList<>(groups);
    Collections.reverse(open);
    return open;
  }

  /** Adds the steps. A listed thread also gives its steps in other contexts. */
  private synchronized void addTo(Collection<StepRunner> open) {
    for (Entry entry = head.next; entry != head; entry = entry.next) {
      entry.source.addOpenSteps(open);
    }
  }
}
