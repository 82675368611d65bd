package dev.flipbook.pipeline;

import dev.flipbook.pipeline.internal.Services;
import dev.flipbook.pipeline.internal.Spelling;
import dev.flipbook.pipeline.internal.notation.PipelineParser;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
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
  private final List<Conversion<T>> conversions;

  private PassCatalog(
      List<? extends Pass<T>> all, List<Nesting<T>> nestings, List<Conversion<T>> conversions) {
    this.conversions = List.copyOf(conversions);
    this.nestings = List.copyOf(nestings);
    for (Pass<T> pass : all) {
      if (passes.put(pass.name(), pass) != null) {
        throw new InputException("two passes are named '" + pass.name() + "'");
      }
    }
    Set<String> names = new HashSet<>(passes.keySet());
    for (Conversion<T> conversion : conversions) {
      if (!names.add(conversion.lowering().name())) {
        throw new InputException("two passes are named '" + conversion.lowering().name() + "'");
      }
    }
  }

  /** Makes a catalog of these passes. */
  public static <T> PassCatalog<T> of(List<? extends Pass<T>> passes) {
    return new PassCatalog<>(passes, List.of(), List.of());
  }

  /** Makes a catalog of what every {@link PassProvider} offers for this class of IR. */
  @SuppressWarnings("unchecked") // The provider's type was compared.
  public static <T> PassCatalog<T> load(Class<T> type) {
    List<Pass<T>> passes = new ArrayList<>();
    List<Nesting<T>> nestings = new ArrayList<>();
    List<Conversion<T>> conversions = new ArrayList<>();
    List<PassProvider<?>> providers = new ArrayList<>();
    Services.load(PassProvider.class, type.getClassLoader()).forEach(providers::add);
    Services.load(PassPlugin.class, type.getClassLoader())
        .forEach(plugin -> providers.addAll(plugin.providers()));
    for (PassProvider<?> provider : providers) {
      if (provider.type().isAssignableFrom(type)) {
        passes.addAll(((PassProvider<T>) provider).passes());
        nestings.addAll(((PassProvider<T>) provider).nestings());
        conversions.addAll(((PassProvider<T>) provider).conversions());
      }
    }
    return new PassCatalog<>(passes, nestings, conversions);
  }

  /** Returns a copy whose pipeline strings can also use this nesting. */
  public PassCatalog<T> with(Nesting<T> nesting) {
    return new PassCatalog<>(
        passes(), Stream.concat(nestings.stream(), Stream.of(nesting)).toList(), conversions);
  }

  /** Returns the ways to reach the IR's units, in the order in which they were offered. */
  public List<Nesting<T>> nestings() {
    return nestings;
  }

  /** Returns the lowerings to other IRs, in the order in which they were offered. */
  public List<Conversion<T>> conversions() {
    return conversions;
  }

  /** Returns the lowering of this name, if there is one. */
  public Optional<Conversion<T>> conversion(String name) {
    return conversions.stream().filter(each -> each.lowering().name().equals(name)).findFirst();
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
      List<String> known = new ArrayList<>(passes.keySet());
      for (Conversion<T> conversion : conversions) {
        String lowering = conversion.lowering().name();
        String target = conversion.target().getSimpleName();
        if (lowering.equals(name)) {
          throw new InputException(
              name
                  + " turns the IR into a "
                  + target
                  + ", so it can't stand in a group, or where the IR must stay the same");
        } else if (load(conversion.target()).offers(name)) {
          throw new InputException(
              name + " works on a " + target + ": put " + lowering + " before it");
        }
        known.add(lowering);
      }
      throw new InputException("unknown pass '" + name + "'" + Spelling.hint(name, known));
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

  /**
   * Reads a pipeline that may hold lowerings. After each, the names are those of its target's
   * catalog.
   *
   * @param type the class of this catalog's IR, which is the target if there is no lowering
   * @param origin where the text came from, for errors
   * @throws InputException with the column, if the text is bad
   */
  public Conversion<T> parseAcross(Class<T> type, String text, String origin) {
    return new PipelineParser(text, origin).parseAcross(this, type);
  }

  private boolean offers(String name) {
    return passes.containsKey(name)
        || nestings.stream().anyMatch(nesting -> nesting.catalog().passes.containsKey(name));
  }
}
