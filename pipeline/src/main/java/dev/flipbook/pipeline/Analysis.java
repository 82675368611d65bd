package dev.flipbook.pipeline;

import static java.util.Objects.requireNonNull;

import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.function.Function;

/**
 * A fact about a unit of IR, such as its dominators, that passes share through {@link
 * Scope#analysis(Analysis, Object)}. Keep each in a constant: results go by the identity of this
 * object.
 *
 * @param <U> the unit, such as a function
 * @param <R> the result, which passes must not alter unless they keep it true
 */
public final class Analysis<U, R> {
  private final String name;
  private final BiFunction<U, Scope, R> compute;
  private final BiPredicate<R, R> same;

  private Analysis(String name, BiFunction<U, Scope, R> compute, BiPredicate<R, R> same) {
    this.name = name;
    this.compute = requireNonNull(compute);
    this.same = requireNonNull(same);
  }

  /** Makes an analysis that has no name, and so no line in the timing tree. */
  public static <U, R> Analysis<U, R> of(Function<U, R> compute) {
    requireNonNull(compute);
    return new Analysis<>("", (unit, scope) -> compute.apply(unit), Objects::deepEquals);
  }

  /** Makes an analysis whose result depends on the unit alone. */
  public static <U, R> Analysis<U, R> of(String name, Function<U, R> compute) {
    requireNonNull(compute);
    return withScope(name, (unit, scope) -> compute.apply(unit));
  }

  /** Makes an analysis that uses others. Its result is dropped when one of theirs is. */
  public static <U, R> Analysis<U, R> withScope(String name, BiFunction<U, Scope, R> compute) {
    if (name.isEmpty()) {
      throw new IllegalArgumentException("an analysis needs a name");
    }
    return new Analysis<>(name, compute, Objects::deepEquals);
  }

  /**
   * Returns a copy whose results {@code check-analyses} compares like this, and not by {@code
   * equals}.
   */
  public Analysis<U, R> comparedBy(BiPredicate<R, R> same) {
    return new Analysis<>(name, compute, same);
  }

  /** Returns the name, or the empty string. */
  public String name() {
    return name;
  }

  /** Computes a result anew. A pass asks its {@link Scope}, which keeps the results. */
  public R compute(U unit, Scope scope) {
    return compute.apply(unit, scope);
  }

  /** Compares two results, as {@link #comparedBy} says. */
  public boolean areSame(R first, R second) {
    return same.test(first, second);
  }

  @Override
  public String toString() {
    return name.isEmpty() ? "an unnamed analysis" : "the analysis '" + name + "'";
  }
}
