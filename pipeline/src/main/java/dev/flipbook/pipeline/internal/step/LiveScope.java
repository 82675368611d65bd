package dev.flipbook.pipeline.internal.step;

import static java.util.Objects.requireNonNull;

import dev.flipbook.pipeline.Analysis;
import dev.flipbook.pipeline.FlipbookException;
import dev.flipbook.pipeline.Needs;
import dev.flipbook.pipeline.Option;
import dev.flipbook.pipeline.Remark;
import dev.flipbook.pipeline.Rewrite;
import dev.flipbook.pipeline.Scope;
import dev.flipbook.pipeline.SourceLocation;
import dev.flipbook.pipeline.internal.analysis.AnalysisManager;
import dev.flipbook.pipeline.internal.analysis.AnalysisResult;
import dev.flipbook.pipeline.internal.unit.UnitList;
import dev.flipbook.pipeline.internal.unit.UnitState;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The scope of a pass, of a host's step, or of an analysis that one of those asked for. */
public final class LiveScope extends Scope {
  private final StepContext context;
  private final @Nullable PassBody<?, ?> body;
  private final UnitState unit;
  private final @Nullable LiveStep step;
  private final @Nullable AnalysisRequest request;
  private boolean open;
  private boolean unchanged;

  /**
   * Makes a scope.
   *
   * @param body null for a step that a host pushed
   * @param step null if nobody watches
   * @param request the analysis that is being computed in this scope, if it is not a pass's
   */
  LiveScope(
      StepContext context,
      @Nullable PassBody<?, ?> body,
      UnitState unit,
      @Nullable LiveStep step,
      @Nullable AnalysisRequest request) {
    this.context = context;
    this.body = body;
    this.unit = unit;
    this.step = step;
    this.request = request;
  }

  /** Returns the scope for a pass that starts on this IR. */
  static LiveScope open(
      ThreadState thread,
      Settings settings,
      PassBody<?, ?> body,
      @Nullable LiveStep step,
      Object ir) {
    UnitState unit = thread.unit();
    LiveScope scope =
        step == null
            ? thread.scopes().get(settings.context(), body, unit)
            : new LiveScope(settings.context(), body, unit, step, null);
    unit.setInput(ir);
    scope.open = true;
    scope.unchanged = false;
    return scope;
  }

  /** Returns a scope for work that is no pass, whose analyses are kept in a state of its own. */
  static LiveScope apart(StepContext context, UnitState unit, @Nullable LiveStep step) {
    unit.enter();
    return new LiveScope(context, null, unit, step, null);
  }

  /** Computes an analysis of the thread's IR, with no step. */
  public static <U> void compute(ThreadState thread, StepContext context, Analysis<U, ?> of, U ir) {
    thread.unit().setInput(ir);
    new LiveScope(context, null, thread.unit(), null, null).analysis(of, ir);
  }

  /** Returns whether the pass called {@link #unchanged}. */
  boolean close() {
    open = false;
    if (unchanged && step != null && collects(Needs.CHANGED)) {
      step.details().markSaidUnchanged();
    }
    return unchanged;
  }

  /** Returns whether this scope can serve the next step of a pass that nobody watches. */
  boolean isFreeFor(StepContext context, PassBody<?, ?> body, UnitState unit) {
    return !open && this.body == body && this.context == context && this.unit == unit;
  }

  /** In a step that covers all units, runs the pass on the one that this thread has. */
  public <U> U runOnUnit(ThreadState thread, PassBody<U, U> pass, U ir) {
    UnitState state = thread.unit();
    if (requireNonNull(body).skips(state)) {
      return ir;
    }
    LiveScope scope = new LiveScope(context, body, state, step, null);
    long changes = state.changes();
    state.setInput(ir);
    U result =
        pass.checked(pass.takesScope() ? pass.scoped().apply(ir, scope) : pass.plain().apply(ir));
    state.stepEnded(context, pass.info(), ir, result, scope.unchanged, changes);
    return result;
  }

  @Override
  public StepContext context() {
    return context;
  }

  @Override
  public <V> V get(Option<V> option) {
    return body == null ? option.defaultValue() : body.valueOf(option);
  }

  @Override
  public <U, R> R analysis(Analysis<U, R> analysis, U ir) {
    AnalysisResult<U, R> result = unit.ownResult(analysis, requireNonNull(ir));
    return result != null ? hit(result) : findOrCompute(analysis, ir);
  }

  private <U, R> R findOrCompute(Analysis<U, R> analysis, U ir) {
    UnitList<?, ?> enclosing = unit.listOver(ir);
    if (enclosing != null) {
      return hit(computedBefore(enclosing.containerResult(analysis), analysis));
    }
    AnalysisManager manager = unit.analysesOf(context, ir);
    AnalysisResult<U, R> result = manager == null ? null : manager.get(analysis);
    if (result != null) {
      return hit(result);
    }
    AnalysisRequest inner = new AnalysisRequest(request, step, analysis, ir);
    result = inner.compute(analysis, ir, new LiveScope(context, body, unit, step, inner));
    if (manager == null) {
      result.drop(); // Nothing would drop it later, and what used it must not outlast it.
    } else {
      manager.put(result);
    }
    if (request != null) {
      request.used(result);
    }
    return result.value();
  }

  @Override
  public <U, R> R outer(Analysis<U, R> analysis) {
    UnitState origin = body == null || unit.isInsideForEach() ? null : body.origin();
    return hit(computedBefore((origin != null ? origin : unit).outerResult(analysis), analysis));
  }

  private <U, R> AnalysisResult<U, R> computedBefore(
      @Nullable AnalysisResult<U, R> result, Analysis<U, R> analysis) {
    if (result == null) {
      throw new FlipbookException(
          unit.isInsideForEach()
              ? analysis
                  + " was not computed before the ForEach began, and inside it the results for the enclosing IR are read-only; name the analysis in ForEach.using"
              : analysis + " was asked for with Scope.outer, but the pass is not inside a ForEach");
    }
    return result;
  }

  private <U, R> R hit(AnalysisResult<U, R> result) {
    if (request != null) {
      request.used(result);
    }
    if (step != null) {
      new AnalysisRequest(request, step, result.analysis(), result.unit()).tellOfHit();
    }
    return result.value();
  }

  @Override
  public void invalidate(Object ir) {
    unit.invalidate(requireNonNull(ir));
  }

  @Override
  public void unchanged() {
    unchanged = true;
  }

  @Override
  public boolean shouldRewrite(String kind, Supplier<String> what) {
    return step == null || !collects(Needs.REWRITES) || ask(step, kind, what);
  }

  private static boolean ask(LiveStep step, String kind, Supplier<String> what) {
    ThreadState thread = ThreadState.current();
    List<Integer> position = thread.unit().mapPosition();
    Rewrite rewrite = new Asked(position, kind, step.details().nextRewrite(position, kind), what);
    boolean allowed = step.settings.hooks().allAgree(thread, Hook.SHOULD_REWRITE, step, rewrite);
    if (allowed) {
      step.details().madeRewrite(kind);
    }
    return allowed;
  }

  private static final class Asked extends Rewrite {
    Asked(List<Integer> position, String kind, long occurrence, Supplier<String> description) {
      super(position, kind, occurrence, description);
    }
  }

  @Override
  public void count(String statistic, long amount) {
    if (step != null && collects(Needs.STATISTICS) && amount != 0) {
      step.details().count(statistic, amount);
    }
  }

  @Override
  public void remark(String unit, @Nullable SourceLocation location, Supplier<String> message) {
    if (step != null && collects(Needs.REMARKS)) {
      step.details().add(Remark.of(unit, message.get()).at(location));
    }
  }

  private boolean collects(Needs need) {
    return requireNonNull(step).settings.hooks().need(need);
  }

  @Override
  public <U, R> List<R> map(List<U> units, Function<U, R> function) {
    return Workers.map(context, units, function);
  }
}
