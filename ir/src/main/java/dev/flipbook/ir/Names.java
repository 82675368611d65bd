package dev.flipbook.ir;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * Makes names for values and labels that a function does not use yet. A pass gets one from {@link
 * Rewriter#names}; code that builds a new function makes its own.
 */
public final class Names {
  private final Set<String> taken = new HashSet<>();
  private final Map<String, Integer> lastSuffix = new HashMap<>();

  /** Starts with no name taken. */
  public Names() {}

  /** Starts with the names of this function's values and labels taken. */
  Names(Func function) {
    function.parameters().forEach(parameter -> taken.add(parameter.name()));
    function
        .body()
        .walk(
            statement -> {
              statement.results().forEach(result -> taken.add(result.name()));
              if (statement instanceof Stmt.Block block) {
                taken.add(block.label());
              } else if (statement instanceof Stmt.Loop loop) {
                taken.add(loop.label());
                loop.parameters().forEach(parameter -> taken.add(parameter.name()));
              }
            });
  }

  /** Takes the hint if it is free, and otherwise the like of {@code x.2}. */
  public String fresh(String hint) {
    if (taken.add(hint)) {
      return hint;
    }
    int dot = hint.lastIndexOf('.');
    String stem =
        dot > 0 && hint.substring(dot + 1).chars().allMatch(Character::isDigit)
            ? hint.substring(0, dot)
            : hint;
    String name;
    do {
      name = stem + "." + lastSuffix.merge(stem, 1, Integer::sum);
    } while (!taken.add(name));
    return name;
  }
}
