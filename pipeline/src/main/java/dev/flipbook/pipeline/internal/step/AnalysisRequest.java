package dev.flipbook.pipeline.internal.step;

import static java.util.Objects.requireNonNull;

import dev.flipbook.pipeline.Analysis;
import dev.flipbook.pipeline.AnalysisUse;
import dev.flipbook.pipeline.FlipbookException;
import dev.flipbook.pipeline.Needs;
import dev.flipbook.pipeline.Scope;
import dev.flipbook.pipeline.internal.analysis.AnalysisResult;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One request for an analysis: it computes the result, notes what that used, and reports it. */
final class AnalysisRequest {
  /** The request of the analysis that made this one; null if a pass made it. */
  private final @Nullable AnalysisRequest outer;

  private final @Nullable LiveStep step;
  private final Analysis<?, ?> analysis;
  private final Object unit;
  private final List<AnalysisResult<?, ?>> used = new ArrayList<>();

  /** This or the nearest enclosing analysis that the instruments hear of. */
  private StepTasks.@Nullable Computation computation;

  private long hookNanos;

  AnalysisRequest(
      @Nullable AnalysisRequest outer,
      @Nullable LiveStep step,
      Analysis<?, ?> analysis,
      Object unit) {
    this.outer = outer;
    this.step = step;
    this.analysis = analysis;
    this.unit = unit;
    this.computation = outer == null ? null : outer.computation;
  }

  <U, R> AnalysisResult<U, R> compute(Analysis<U, R> typed, U ir, Scope scope) {
    for (AnalysisRequest each = outer; each != null; each = each.outer) {
      if (each.analysis == analysis && each.unit == unit) {
        throw new FlipbookException(
            analysis + " needs its own result: " + String.join(" uses ", path()));
      }
    }
    List<String> enclosing = isHeard() ? enclosing() : null;
    if (enclosing != null) {
      computation = new StepTasks.Computation(openTask(), enclosing, analysis.name());
    }
    long start = enclosing != null ? scope.context().nanoTime() : 0;
    R value = underItsTasks(typed, ir, scope);
    long end = enclosing != null ? scope.context().nanoTime() : 0;
    if (outer != null) {
      outer.addHookTime(hookNanos);
    }
    if (enclosing != null) {
      tell(new Use(enclosing, path(), false, start, end, Math.max(0, end - start - hookNanos)));
    }
    return new AnalysisResult<>(typed, ir, value, List.copyOf(used));
  }

  /** Runs the analysis itself, so that the tasks that it opens come under it. */
  private <U, R> R underItsTasks(Analysis<U, R> typed, U ir, Scope scope) {
    if (step == null || computation == null) {
      return typed.compute(ir, scope);
    }
    StepTasks tasks = step.details().tasks(step);
    StepTasks.Computation before = tasks.setComputation(computation);
    try {
      return typed.compute(ir, scope);
    } finally {
      tasks.setComputation(before);
    }
  }

  void tellOfHit() {
    if (isHeard()) {
      tell(new Use(enclosing(), path(), /* cached= */ true, 0, 0, 0));
    }
  }

  synchronized void used(AnalysisResult<?, ?> result) {
    used.add(result);
  }

  private synchronized void addHookTime(long nanos) {
    hookNanos += nanos;
  }

  private boolean isHeard() {
    return step != null && step.settings.hooks().need(Needs.ANALYSES) && !analysis.name().isEmpty();
  }

  private void tell(AnalysisUse use) {
    LiveStep told = requireNonNull(step);
    long start = outer == null ? 0 : told.context().nanoTime();
    told.settings.hooks().tell(ThreadState.current(), Hook.AFTER_ANALYSIS, told, use);
    if (outer != null) {
      outer.addHookTime(told.context().nanoTime() - start);
    }
  }

  private List<String> openTask() {
    return requireNonNull(step).known().openTask();
  }

  private List<String> enclosing() {
    return computation == null ? openTask() : computation.pathOf(openTask());
  }

  private List<String> path() {
    List<String> path = new ArrayList<>(2);
    for (AnalysisRequest each = this; each != null; each = each.outer) {
      if (each == this || !each.analysis.name().isEmpty()) {
        path.add(0, each.analysis.name());
      }
    }
    return Collections.unmodifiableList(path);
  }

  private static final class Use extends AnalysisUse {
    Use(List<String> around, List<String> path, boolean cached, long start, long end, long nanos) {
      super(around, path, cached, start, end, nanos);
    }
  }
}
