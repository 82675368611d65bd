package dev.flipbook.driver.filecheck;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** The variables of the directives that have been read. Each keeps its first type and format. */
final class Declarations {
  private final Set<String> texts = new HashSet<>();
  private final Map<String, Numeric> numbers = new HashMap<>();

  /** The line is that of the first definition, or 0 if a use came before it. */
  private record Numeric(NumberFormat format, int line) {}

  void defineText(String name) {
    if (numbers.containsKey(name)) {
      throw new IllegalArgumentException(name + " is already a numeric variable");
    }
    texts.add(name);
  }

  void defineNumber(String name, NumberFormat format, int line) {
    if (texts.contains(name)) {
      throw new IllegalArgumentException(name + " is already a variable for text");
    }
    if (!numbers.computeIfAbsent(name, unused -> new Numeric(format, line)).format.equals(format)) {
      throw new IllegalArgumentException(name + " had another format before");
    }
  }

  /** Notes a use of a numeric variable, and returns its format. */
  NumberFormat useNumber(String name, int line) {
    Numeric known = numbers.computeIfAbsent(name, unused -> new Numeric(NumberFormat.UNSIGNED, 0));
    if (known.line == line) {
      throw new IllegalArgumentException(
          "the numeric variable " + name + " can't be used in the directive that defines it");
    }
    return known.format;
  }
}
