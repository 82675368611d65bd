package dev.flipbook.pipeline;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * A way for a pipeline string to reach the units of an IR, as {@code function} does in {@code
 * inline,function(cse,dce)}. Offer it through {@link PassProvider#nestings}.
 *
 * <pre>{@code
 * Nesting.of("function", Fn.class, inner -> ForEach.of("function", Mod::functions, Fn::name, inner))
 * }</pre>
 *
 * @param <T> the IR
 */
public final class Nesting<T> {
  private final String name;
  private final Inner<T, ?> inner;

  private record Inner<T, U>(Supplier<PassCatalog<U>> catalog, Function<Pass<U>, Pass<T>> wrap) {}

  private Nesting(String name, Inner<T, ?> inner) {
    this.name = requireNonNull(name);
    this.inner = inner;
  }

  /** Makes a nesting whose passes are those that every {@link PassProvider} offers for the unit. */
  public static <T, U> Nesting<T> of(
      String name, Class<U> unit, Function<Pass<U>, Pass<T>> forEach) {
    requireNonNull(unit);
    return new Nesting<>(
        name, new Inner<T, U>(() -> PassCatalog.load(unit), requireNonNull(forEach)));
  }

  /** Makes a nesting whose passes are those of a catalog. */
  public static <T, U> Nesting<T> of(
      String name, PassCatalog<U> passes, Function<Pass<U>, Pass<T>> forEach) {
    requireNonNull(passes);
    return new Nesting<>(name, new Inner<T, U>(() -> passes, requireNonNull(forEach)));
  }

  /** Returns the word that opens the nesting. */
  public String name() {
    return name;
  }

  /** Returns the passes that may stand inside it. */
  public PassCatalog<?> catalog() {
    return inner.catalog.get();
  }

  /**
   * Returns a pass that runs this one on each unit. It must be a pass of the {@link #catalog}'s IR.
   */
  @SuppressWarnings("unchecked") // The catalog's type is not known to the caller.
  public Pass<T> around(Pass<?> pass) {
    return ((Inner<T, Object>) inner).wrap.apply((Pass<Object>) pass);
  }

  /** Like {@link #around(Pass)}, for several passes in a row. */
  public <U> Pass<T> around(List<Pass<U>> passes) {
    return around(Sequential.hidden(name, passes));
  }
}
