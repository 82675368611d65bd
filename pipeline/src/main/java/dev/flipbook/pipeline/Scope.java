package dev.flipbook.pipeline;

import dev.flipbook.pipeline.internal.step.LiveScope;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a pass gets beside the IR. Its workers may use it from any thread. */
public abstract sealed class Scope permits LiveScope {
  /** Called by the pass manager. */
  protected Scope() {}

  /** Returns the context in which the pass runs. */
  public abstract PassContext context();

  /** Returns the value that {@link Pass#with} set, or the option's default. */
  public abstract <V> V get(Option<V> option);

  /**
   * Returns an analysis of a unit, computing it only if no valid result is kept for this very
   * object. Nothing is printed to decide.
   *
   * <p>When a step on a mutable IR ends, the results that it does not {@linkplain
   * PassInfo#preserving preserve} are dropped, unless it called {@link #unchanged}. The results for
   * an immutable unit stay while it is the same object. Nothing outlives the outermost pipeline,
   * and a host's results last for one step.
   */
  public abstract <U, R> R analysis(Analysis<U, R> analysis, U unit);

  /**
   * Inside a {@link ForEach}, returns an analysis of the enclosing IR, as it was when the {@code
   * ForEach} began. It is never computed here, since other threads may be changing that IR.
   *
   * @throws FlipbookException if it was not computed before; see {@link ForEach#using}
   */
  public abstract <U, R> R outer(Analysis<U, R> analysis);

  /** Drops the results for a unit that the pass has just changed, so that it can ask again. */
  public abstract void invalidate(Object unit);

  /**
   * Says that the pass leaves the IR as it found it, so that all analyses are kept. For a pass that
   * is {@linkplain PassInfo#reportingChanges reporting changes}, a {@link Fixpoint} believes it
   * too.
   */
  public abstract void unchanged();

  /**
   * Asks before one single change, such as the folding of one instruction. The pass must be right
   * whichever changes are refused; bisection refuses some to find the one that breaks a program.
   * With nobody listening the answer is true, at no cost.
   *
   * @param kind what sort of change it is, such as {@code div-to-shift}
   * @param what describes the thing to be changed, and is called only if somebody listens
   */
  public abstract boolean shouldRewrite(String kind, Supplier<String> what);

  /** Adds to a statistic such as {@code folded}. Does nothing when nobody listens. */
  public abstract void count(String statistic, long amount);

  /** Says what the pass did or declined to do. The message is made only if somebody listens. */
  public final void remark(String unit, Supplier<String> message) {
    remark(unit, null, message);
  }

  /** Like {@link #remark(String, Supplier)}, about a place in the source if there is one. */
  public abstract void remark(
      String unit, @Nullable SourceLocation location, Supplier<String> message);

  /**
   * Applies a function to each unit on the context's {@linkplain PassContext.Builder#threads
   * threads}, and returns the results in order. If some throw, the earliest unit's exception is the
   * one thrown. Passes applied by the function are not steps, so nothing depends on the threads. To
   * make them steps, use {@link ForEach}.
   */
  public abstract <U, R> List<R> map(List<U> units, Function<U, R> function);
}
