package dev.flipbook.pipeline.internal.step;

import dev.flipbook.pipeline.Analysis;
import dev.flipbook.pipeline.IrView;
import dev.flipbook.pipeline.Needs;
import dev.flipbook.pipeline.PassInstrument;
import dev.flipbook.pipeline.Step;
import dev.flipbook.pipeline.StepRejectedException;
import dev.flipbook.pipeline.internal.analysis.AnalysisResult;
import dev.flipbook.pipeline.internal.unit.UnitState;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * The key {@code check-analyses}: rejects a step that said it changed nothing and did, or that said
 * it preserved an analysis and did not. It is part of the manager because it reads the cache.
 */
public final class AnalysisCheck implements PassInstrument {
  public static final String NAME = "check-analyses";

  @Override
  public Needs needs() {
    return Needs.CHANGED.exceptOccurrences();
  }

  /** The results for the module are computed again after each step on a function. */
  @Override
  public boolean allowsThreads(IrView unit) {
    return false;
  }

  @Override
  public void afterPass(Step step, IrView ir) {
    if (((LiveStep) step).known().saidUnchanged() && step.changed().orElse(false)) {
      throw new StepRejectedException(NAME, step + " called unchanged(), but changed the IR");
    }
    if (step.isFromHost()) {
      return; // A host's results end with their step.
    }
    UnitState state = ThreadState.current().unit();
    state.keptResults().stream()
        .sorted(Comparator.comparing(result -> result.analysis().name()))
        .forEach(result -> check(step, state, result));
  }

  private static <U, R> void check(Step step, UnitState state, AnalysisResult<U, R> kept) {
    Analysis<U, R> analysis = kept.analysis();
    R fresh = compute(step, state, kept);
    if (analysis.areSame(kept.value(), fresh)) {
      return;
    }
    if (!analysis.areSame(fresh, compute(step, state, kept))) {
      step.context()
          .warnOnce(
              NAME
                  + " can't check "
                  + analysis
                  + ": two results for the same IR are not equal; give the result an equals method, or use Analysis.comparedBy");
      return;
    }
    throw new StepRejectedException(
        NAME,
        step
            + (((LiveStep) step).known().saidUnchanged()
                ? " called unchanged(), which keeps "
                : " preserves ")
            + analysis
            + ", but the result is no longer true:\n  kept:  "
            + shortened(kept.value())
            + "\n  fresh: "
            + shortened(fresh));
  }

  private static <U, R> R compute(Step step, UnitState state, AnalysisResult<U, R> kept) {
    UnitState fresh = state.ownerOf(kept.unit()).detached();
    return LiveScope.apart((StepContext) step.context(), fresh, null)
        .analysis(kept.analysis(), kept.unit());
  }

  private static String shortened(@Nullable Object result) {
    String text = String.valueOf(result);
    return text.length() <= 200 ? text : text.substring(0, 200) + "...";
  }
}
