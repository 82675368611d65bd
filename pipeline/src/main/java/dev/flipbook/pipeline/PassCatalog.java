package dev.flipbook.pipeline;

import dev.flipbook.pipeline.internal.Services;
import dev.flipbook.pipeline.internal.Spelling;
import dev.flipbook.pipeline.internal.notation.PipelineParser;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Passes by name, and the notation that makes pipelines of them: {@code
 * inline,unroll{factor=4},fixpoint{max=5}(const-fold,dce),function(cse)}.
 *
 * @param <T> the IR
 */
public final class PassCatalog<T> {
  private final Map<String, Pass<T>> passes = new LinkedHashMap<>();

  private final List<Nesting<T>> nestings;

  private PassCatalog(List<? extends Pass<T>> all, List<Nesting<T>> nestings) {
    this.nestings = List.copyOf(nestings);
    for (Pass<T> pass : all) {
      if (passes.put(pass.name(), pass) != null) {
        throw new InputException("two passes are named '" + pass.name() + "'");
      }
    }
  }

  /** Makes a catalog of these passes. */
  public static <T> PassCatalog<T> of(List<? extends Pass<T>> passes) {
    return new PassCatalog<>(passes, List.of());
  }

  /** Makes a catalog of what every {@link PassProvider} offers for this class of IR. */
  @SuppressWarnings("unchecked") // The provider's type was compared.
  public static <T> PassCatalog<T> load(Class<T> type) {
    List<Pass<T>> passes = new ArrayList<>();
    List<Nesting<T>> nestings = new ArrayList<>();
    for (PassProvider<?> provider : Services.load(PassProvider.class, type.getClassLoader())) {
      if (provider.type().isAssignableFrom(type)) {
        passes.addAll(((PassProvider<T>) provider).passes());
        nestings.addAll(((PassProvider<T>) provider).nestings());
      }
    }
    return new PassCatalog<>(passes, nestings);
  }

  /** Returns a copy whose pipeline strings can also use this nesting. */
  public PassCatalog<T> with(Nesting<T> nesting) {
    return new PassCatalog<>(
        passes(), Stream.concat(nestings.stream(), Stream.of(nesting)).toList());
  }

  /** Returns the ways to reach the IR's units, in the order in which they were offered. */
  public List<Nesting<T>> nestings() {
    return nestings;
  }

  /** Returns the passes, in the order in which they were offered. */
  public List<Pass<T>> passes() {
    return List.copyOf(passes.values());
  }

  /**
   * Returns the pass of this name.
   *
   * @throws InputException if there is none
   */
  public Pass<T> get(String name) {
    Pass<T> pass = passes.get(name);
    if (pass == null) {
      for (Nesting<T> nesting : nestings) {
        if (nesting.catalog().passes.containsKey(name)) {
          throw new InputException(
              name
                  + " works on one "
                  + nesting.name()
                  + " at a time: write "
                  + nesting.name()
                  + "("
                  + name
                  + ")");
        }
      }
      throw new InputException(
          "unknown pass '" + name + "'" + Spelling.hint(name, passes.keySet()));
    }
    return pass;
  }

  /**
   * Reads a pipeline. Groups may nest 100 deep.
   *
   * @param origin where the text came from, for errors
   * @throws InputException with the column, if the text is bad
   */
  public Pass<T> parse(String text, String origin) {
    return new PipelineParser(text, origin).parse(this);
  }
}
