package dev.flipbook.pipeline;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;

/**
 * Offers passes by name to {@code --passes}, {@code replay} and {@code reduce}. A plugin is a jar
 * that lists an implementation for {@link ServiceLoader}, or a {@link PassPlugin}.
 *
 * @param <T> the IR
 */
public interface PassProvider<T> {
  /** Returns the class of IR that the passes work on. */
  Class<T> type();

  /** Returns the passes. */
  List<Pass<T>> passes();

  /**
   * Returns the ways in which a pipeline string can reach the IR's units, as in {@code
   * function(cse,dce)}.
   */
  default List<Nesting<T>> nestings() {
    return List.of();
  }

  /** Returns the lowerings to other IRs, as in {@code simplify,lower,function(fold)}. */
  default List<Conversion<T>> conversions() {
    return List.of();
  }

  /** Returns what the command line runs when it is not given {@code --passes}. */
  default Optional<Pass<T>> defaultPipeline() {
    return Optional.empty();
  }

  /** Returns what turns source files into this IR. Files of the IR itself need only an adapter. */
  default List<SourceReader<T>> sourceReaders() {
    return List.of();
  }

  /** Returns what turns this IR into other text, by the names that {@code --emit} takes. */
  default Map<String, Lowering<T, String>> backends() {
    return Map.of();
  }

  /**
   * Joins what was read from several files, or returns nothing if this IR can't be joined.
   *
   * @throws IllegalArgumentException if the parts clash, saying how
   */
  default Optional<T> link(List<T> parts) {
    return Optional.empty();
  }
}
