package dev.flipbook.pipeline;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a pass gets beside the IR. Its workers may use it from any thread. */
public final class Scope {
  private final PassContext context;
  private final Map<Option<?>, Object> values;
  private final @Nullable Step step;

  Scope(PassContext context, Map<Option<?>, Object> values, @Nullable Step step) {
    this.context = context;
    this.values = values;
    this.step = step;
  }

  /** Returns the context in which the pass runs. */
  public PassContext context() {
    return context;
  }

  /** Returns the value that {@link Pass#with} set, or the option's default. */
  @SuppressWarnings("unchecked") // The value came from this option's parser.
  public <V> V get(Option<V> option) {
    return (V) values.getOrDefault(option, option.defaultValue());
  }

  /**
   * Returns an analysis of a unit, computing it only if the unit has changed since a pass in this
   * context last asked. The unit's own adapter decides that; a unit that can't be printed is
   * analysed every time.
   */
  public <U, R> R analysis(Analysis<U, R> analysis, String unitName, U unit) {
    return context.analyses.get(analysis, unitName, unit, context.adapters.of(unit));
  }

  /** Adds to a statistic such as {@code folded}. Does nothing when nobody listens. */
  public void count(String statistic, long amount) {
    if (step != null && step.audience.statistics && amount != 0) {
      step.notes().count(statistic, amount);
    }
  }

  /** Says what the pass did or declined to do. The message is made only if somebody listens. */
  public void remark(String unit, Supplier<String> message) {
    if (step != null && step.audience.remarks) {
      step.notes().add(Remark.of(unit, message.get()));
    }
  }

  /**
   * Applies a function to each unit on the context's {@linkplain PassContext.Builder#threads
   * threads}, and returns the results in order. If some throw, the earliest unit's exception is the
   * one thrown. Passes applied by the function are not steps, so nothing depends on the threads.
   */
  public <U, R> List<R> map(List<U> units, Function<U, R> function) {
    return Workers.map(context, units, function);
  }
}
