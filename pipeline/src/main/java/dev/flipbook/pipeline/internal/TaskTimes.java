package dev.flipbook.pipeline.internal;

import dev.flipbook.pipeline.Step;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The time of the tasks inside one step. {@code trace} adds to it, and instruments read it. */
public final class TaskTimes {
  private static Function<Step, @Nullable TaskTimes> finder = step -> null;

  private final Map<List<String>, Long> nanos = new LinkedHashMap<>();

  /** Called once by {@link Step}, which keeps these out of its API, as its class is initialized. */
  public static void findWith(Function<Step, @Nullable TaskTimes> timesOfStep) {
    finder = timesOfStep;
  }

  /** Returns the times of a step, or null if no instrument needs them. */
  public static @Nullable TaskTimes of(@Nullable Step step) {
    return step == null ? null : finder.apply(step);
  }

  /** Adds to the task with these enclosing names, its own last. */
  public synchronized void add(List<String> path, long amount) {
    nanos.merge(List.copyOf(path), amount, Long::sum);
  }

  /** Returns the sums so far. */
  public synchronized Map<List<String>, Long> snapshot() {
    return Collections.unmodifiableMap(new LinkedHashMap<>(nanos));
  }
}
