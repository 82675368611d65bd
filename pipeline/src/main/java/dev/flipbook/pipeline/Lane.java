package dev.flipbook.pipeline;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * What one thread is doing: its context, its group and its open steps. Time goes to the latest open
 * step, so self times add up to the thread's total even when steps don't end in stack order.
 */
final class Lane {
  private static final Set<Lane> ALL =
      Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));
  private static final ThreadLocal<Lane> CURRENT = ThreadLocal.withInitial(Lane::register);

  /** Whether any step was ever watched. Until then a task need not look up its thread. */
  static boolean anyStep;

  @Nullable PassContext bound;
  @Nullable Group group;

  /** How many hooks or workers are on the stack beneath the bound context. */
  int muted;

  /** The step that this thread works for, if it is a worker. */
  @Nullable Step serving;

  @Nullable PassContext workerContext;

  private final Thread thread = Thread.currentThread();
  private @Nullable Step top;

  private Lane() {}

  private static Lane register() {
    Lane lane = new Lane();
    ALL.add(lane);
    return lane;
  }

  static Lane current() {
    return CURRENT.get();
  }

  /** Returns the steps that are open on any thread. */
  static List<Step> openSteps() {
    List<Step> open = new ArrayList<>();
    for (Object lane : ALL.toArray()) {
      ((Lane) lane).addSteps(open);
    }
    return open;
  }

  /**
   * Lets go of this thread, unless it is in the middle of something. A build tool loads a host's
   * plugin anew for each compilation, and a lane left on its thread would pin every copy.
   */
  static void releaseIfIdle() {
    Lane lane = current();
    if (lane.top() == null && lane.bound == null && lane.group == null && lane.muted == 0) {
      CURRENT.remove();
    }
  }

  void addSteps(List<Step> open) {
    for (Step step = top; step != null; step = step.below) {
      open.add(step);
    }
  }

  /** Returns whether this lane will never have an open step again. */
  boolean isSpent() {
    return !thread.isAlive() && firstOpen(top) == null;
  }

  PassContext context() {
    if (muted > 0) {
      return workerContext != null ? workerContext : PassContext.UNWATCHED;
    }
    PassContext context = bound;
    return context != null ? context : Outside.context();
  }

  @Nullable Step top() {
    Step step = top;
    if (step != null && step.hasStopped()) {
      step = firstOpen(step.below);
      top = step;
    }
    return step;
  }

  /** Returns the step that this thread runs or is a worker of. */
  @Nullable Step step() {
    Step step = top();
    return step != null ? step : serving;
  }

  void push(Step step) {
    Step below = top();
    if (below != null) {
      below.below = firstOpen(below.below);
    }
    step.below = below;
    step.lane = this;
    if (!anyStep) {
      anyStep = true;
    }
    top = step;
  }

  @Nullable Step parentIn(PassContext context) {
    Step step = top();
    return step != null && step.context.numbering == context.numbering ? step : null;
  }

  @Nullable Group groupIn(PassContext context, @Nullable Step parent) {
    return group != null && group.parent == parent && group.context.numbering == context.numbering
        ? group
        : null;
  }

  /** Stops charging the running step, and keeps passes that hooks apply out of the run. */
  void enterHooks() {
    Step step = top();
    if (step != null) {
      step.stopwatch.pause();
    }
    muted++;
  }

  void leaveHooks() {
    muted--;
    Step step = top();
    if (step != null && muted == 0) {
      step.stopwatch.resume();
    }
  }

  private static @Nullable Step firstOpen(@Nullable Step from) {
    Step step = from;
    while (step != null && step.hasStopped()) {
      step = step.below;
    }
    return step;
  }
}
