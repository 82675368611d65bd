package dev.flipbook.pipeline;

import static java.util.Objects.requireNonNull;

import java.util.function.Function;

/**
 * A fact about a unit of IR that passes share through {@link Scope#analysis}. Keep each in a
 * constant: the cache goes by the identity of this object.
 *
 * @param <U> the unit, such as a function
 * @param <R> the result, which passes must not alter
 */
public final class Analysis<U, R> {
  final Function<U, R> compute;

  private Analysis(Function<U, R> compute) {
    this.compute = requireNonNull(compute);
  }

  /** Makes an analysis whose result depends on the unit alone. */
  public static <U, R> Analysis<U, R> of(Function<U, R> compute) {
    return new Analysis<>(compute);
  }
}
