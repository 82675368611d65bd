package dev.flipbook.pipeline;

import static java.util.Objects.requireNonNull;

/**
 * A lowering together with the class of IR that it makes, which says what passes may follow it in a
 * pipeline string, as in {@code simplify,lower,function(fold)}. Offer it through {@link
 * PassProvider#conversions}.
 *
 * @param <T> the IR that goes in
 */
public final class Conversion<T> {
  private final Lowering<T, ?> lowering;
  private final Class<?> target;

  private Conversion(Lowering<T, ?> lowering, Class<?> target) {
    this.lowering = requireNonNull(lowering);
    this.target = requireNonNull(target);
  }

  /** Makes a conversion to this class of IR. */
  public static <T, U> Conversion<T> of(Lowering<T, ? extends U> lowering, Class<U> target) {
    return new Conversion<>(lowering, target);
  }

  /** Returns what runs. */
  public Lowering<T, ?> lowering() {
    return lowering;
  }

  /** Returns the class of the result. */
  public Class<?> target() {
    return target;
  }
}
