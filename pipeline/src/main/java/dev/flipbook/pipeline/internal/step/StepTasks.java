package dev.flipbook.pipeline.internal.step;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The tasks of one step: their times, and where each thread is among them and the analyses.
 *
 * <p>Whoever times a task knows only the tasks around it. If an analysis opened it, the name of the
 * analysis is put into its path here, so that the timing tree counts its time once.
 */
final class StepTasks {
  private final MeasuredStep step;
  private final Map<List<String>, Long> nanos = new LinkedHashMap<>();
  private final Map<Long, List<String>> open = new HashMap<>();
  private List<String> openOnOwnThread = List.of();
  private final Map<Long, Computation> computations = new HashMap<>();

  /** For each open task of the step's own thread, how long the step had been paused before it. */
  private final Map<List<String>, Long> pausedBefore = new HashMap<>();

  /**
   * An analysis that is being computed.
   *
   * @param askedIn the task that was open when it was asked for
   * @param enclosing the tasks and analyses around it
   */
  record Computation(List<String> askedIn, List<String> enclosing, String name) {
    /** Returns whether the analysis opened this task. */
    boolean holds(List<String> task) {
      return task.size() > askedIn.size() && task.subList(0, askedIn.size()).equals(askedIn);
    }

    /** Returns the whole path of a task that the analysis opened, or else of the analysis. */
    List<String> pathOf(List<String> task) {
      List<String> path = new ArrayList<>(enclosing);
      path.add(name);
      if (holds(task)) {
        path.addAll(task.subList(askedIn.size(), task.size()));
      }
      return List.copyOf(path);
    }
  }

  StepTasks(MeasuredStep step) {
    this.step = step;
  }

  // Later JDKs deprecate getId, but Java 17 does not have its replacement.
  @SuppressWarnings("deprecation")
  private static long threadId() {
    return Thread.currentThread().getId();
  }

  /** As the step's self time does, a task's leaves out the hooks and child steps that ran in it. */
  synchronized void add(List<String> task, long taskNanos) {
    Long before = isOnOwnThread() ? pausedBefore.remove(task) : null;
    long paused = before == null ? 0 : step.pausedNanos() - before;
    Computation inside = computations.get(threadId());
    List<String> path = inside != null && inside.holds(task) ? inside.pathOf(task) : task;
    nanos.merge(List.copyOf(path), Math.max(0, taskNanos - paused), Long::sum);
  }

  synchronized Map<List<String>, Long> nanos() {
    return Collections.unmodifiableMap(new LinkedHashMap<>(nanos));
  }

  synchronized void setOpen(List<String> task) {
    open.compute(threadId(), (thread, earlier) -> task.isEmpty() ? null : List.copyOf(task));
    if (isOnOwnThread()) {
      openOnOwnThread = List.copyOf(task);
      pausedBefore.putIfAbsent(List.copyOf(task), step.pausedNanos());
    }
  }

  /** A worker that is in no task counts as in the task of the step's own thread. */
  synchronized List<String> open() {
    return open.getOrDefault(threadId(), openOnOwnThread);
  }

  /** Says which analysis this thread now computes, if any, and returns the one before. */
  synchronized @Nullable Computation setComputation(@Nullable Computation now) {
    return now == null ? computations.remove(threadId()) : computations.put(threadId(), now);
  }

  private boolean isOnOwnThread() {
    return ThreadState.current().runs(step);
  }
}
