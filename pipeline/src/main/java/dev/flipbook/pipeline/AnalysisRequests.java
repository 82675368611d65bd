package dev.flipbook.pipeline;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Serves the requests for analyses that one pass or one analysis makes: finds a result or computes
 * it, notes what an analysis used, and tells the instruments.
 */
final class AnalysisRequests {
  private final PassContext context;
  private final UnitState state;

  /** For a pass that runs again outside its ForEach, the unit in which it first ran. */
  private final @Nullable UnitState origin;

  private final @Nullable StepRunner step;

  /** The requests of the pass or analysis that asked for this one; null for a pass. */
  private final @Nullable AnalysisRequests caller;

  private final @Nullable Analysis<?, ?> computing;
  private final @Nullable Object subject;
  private final List<AnalysisResult<?, ?>> used = new ArrayList<>();

  /** The innermost analysis that the instruments hear of; null for a pass. */
  private final StepTasks.@Nullable Computation computation;

  private long hookNanos;

  AnalysisRequests(
      PassContext context, UnitState state, @Nullable UnitState origin, @Nullable StepRunner step) {
    this(context, state, origin, step, null, null, null, null);
  }

  private AnalysisRequests(
      PassContext context,
      UnitState state,
      @Nullable UnitState origin,
      @Nullable StepRunner step,
      @Nullable AnalysisRequests caller,
      @Nullable Analysis<?, ?> computing,
      @Nullable Object subject,
      StepTasks.@Nullable Computation computation) {
    this.context = context;
    this.state = state;
    this.origin = origin;
    this.step = step;
    this.caller = caller;
    this.computation = computation;
    this.computing = computing;
    this.subject = subject;
  }

  /**
   * Returns a result for a unit.
   *
   * @param byContent whether a result is good only while a mutable unit prints as it did
   */
  <U, R> R get(Scope scope, Analysis<U, R> analysis, U unit, boolean byContent) {
    UnitList<?, ?> enclosing = byContent ? null : state.listOver(unit);
    if (enclosing != null) {
      return hit(orFail(enclosing.containerResult(analysis), analysis));
    }
    IrAdapter<Object> adapter = byContent ? context.adapterFor(unit) : null;
    AnalysisManager manager =
        adapter == null || Adapters.canPrint(adapter)
            ? state.analysesOf(context, scope.inputOr(unit), unit)
            : null;
    AnalysisResult<U, R> result = manager == null ? null : manager.get(analysis);
    if (result != null && (adapter == null || result.hasContentOf(adapter))) {
      return hit(result);
    }
    Object content = adapter == null || manager == null ? null : Content.remember(adapter, unit);
    result = compute(scope, analysis, unit, content);
    if (manager == null) {
      result.drop(); // Nothing would drop it later, and what used it must not outlast it.
    } else {
      manager.put(result);
    }
    noteUse(result);
    return result.value();
  }

  <U, R> R outer(Analysis<U, R> analysis) {
    UnitState inside = origin == null || state.isInsideForEach() ? state : origin;
    return hit(orFail(inside.outerResult(analysis), analysis));
  }

  private <U, R> AnalysisResult<U, R> orFail(
      @Nullable AnalysisResult<U, R> result, Analysis<U, R> analysis) {
    if (result == null) {
      throw new FlipbookException(
          state.isInsideForEach()
              ? analysis
                  + " was not computed before the ForEach began, and inside it the results for the enclosing IR are read-only; name the analysis in ForEach.using"
              : analysis + " was asked for with Scope.outer, but the pass is not inside a ForEach");
    }
    return result;
  }

  private <U, R> R hit(AnalysisResult<U, R> result) {
    noteUse(result);
    if (isHeard(result.analysis())) {
      tell(
          new AnalysisUse(
              enclosing(openTask()), pathTo(result.analysis()), /* cached= */ true, 0, 0, 0));
    }
    return result.value();
  }

  private <U, R> AnalysisResult<U, R> compute(
      Scope scope, Analysis<U, R> analysis, U unit, @Nullable Object content) {
    for (AnalysisRequests each = this; each != null; each = each.caller) {
      if (each.computing == analysis && each.subject == unit) {
        throw new FlipbookException(
            analysis + " needs its own result: " + String.join(" uses ", pathTo(analysis)));
      }
    }
    StepTasks.Computation heard = isHeard(analysis) ? computationOf(analysis) : null;
    AnalysisRequests inner =
        new AnalysisRequests(
            context,
            state,
            origin,
            step,
            this,
            analysis,
            unit,
            heard != null ? heard : computation);
    long start = heard != null ? context.nanoTime() : 0;
    R value = inner.run(analysis, unit, scope.forAnalysis(inner));
    long end = heard != null ? context.nanoTime() : 0;
    addHookTime(inner.hookNanos);
    if (heard != null) {
      long nanos = Math.max(0, end - start - inner.hookNanos);
      tell(
          new AnalysisUse(
              heard.enclosing(), pathTo(analysis), /* cached= */ false, start, end, nanos));
    }
    return new AnalysisResult<>(analysis, unit, value, List.copyOf(inner.used), content);
  }

  /** Runs the analysis itself, so that the tasks that it opens come under it. */
  private <U, R> R run(Analysis<U, R> analysis, U unit, Scope scope) {
    if (step == null || computation == null) {
      return analysis.compute(unit, scope);
    }
    StepTasks tasks = step.results().tasks();
    StepTasks.Computation outer = tasks.setComputation(computation);
    try {
      return analysis.compute(unit, scope);
    } finally {
      tasks.setComputation(outer);
    }
  }

  private void noteUse(AnalysisResult<?, ?> result) {
    if (computing != null) {
      synchronized (this) {
        used.add(result);
      }
    }
  }

  private boolean isHeard(Analysis<?, ?> analysis) {
    return step != null && step.results().collects(Needs.ANALYSES) && !analysis.name().isEmpty();
  }

  private void tell(AnalysisUse use) {
    long start = computing == null ? 0 : context.nanoTime();
    requireNonNull(step).usedAnalysis(use);
    addHookTime(computing == null ? 0 : context.nanoTime() - start);
  }

  private void addHookTime(long nanos) {
    if (computing != null) {
      synchronized (this) {
        hookNanos += nanos;
      }
    }
  }

  private List<String> openTask() {
    return step == null ? List.of() : step.results().openTask();
  }

  private List<String> enclosing(List<String> task) {
    return computation == null ? task : computation.pathOf(task);
  }

  private StepTasks.Computation computationOf(Analysis<?, ?> analysis) {
    List<String> task = openTask();
    return new StepTasks.Computation(task, enclosing(task), analysis.name());
  }

  private List<String> pathTo(Analysis<?, ?> analysis) {
    List<String> path = new ArrayList<>(List.of(analysis.name()));
    for (AnalysisRequests each = this; each != null; each = each.caller) {
      if (each.computing != null && !each.computing.name().isEmpty()) {
        path.add(0, each.computing.name());
      }
    }
    return Collections.unmodifiableList(path);
  }
}
