package dev.flipbook.hosts.agent.hook;

import dev.flipbook.pipeline.InputException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The classes that the program has loaded, kept for as long as a hooked type may be misspelt. */
final class NearNames {
  private static final int MOST_KEPT = 200_000;
  private static final int MOST_SHOWN = 3;

  private final List<String> loaded = new ArrayList<>();

  synchronized void add(String internalName) {
    if (loaded.size() < MOST_KEPT) {
      loaded.add(internalName);
    }
  }

  /** Returns the end of a sentence that names the nearest types, or the empty text. */
  synchronized String hint(String internalName) {
    List<String> simpleNames = loaded.stream().map(NearNames::simple).toList();
    String simple = InputException.nearest(simple(internalName), simpleNames).orElse("");
    List<String> nearest =
        loaded.stream()
            .filter(name -> !simple.isEmpty() && simple(name).equals(simple))
            .distinct()
            .sorted(Comparator.comparingInt(name -> -sharedStart(name, internalName)))
            .limit(MOST_SHOWN)
            .map(name -> name.replace('/', '.'))
            .toList();
    return nearest.isEmpty() ? "" : "; did you mean '" + String.join("' or '", nearest) + "'?";
  }

  private static String simple(String name) {
    return name.substring(
        Math.max(name.lastIndexOf('/'), name.lastIndexOf('$', name.length() - 2)) + 1);
  }

  private static int sharedStart(String first, String second) {
    int length = 0;
    while (length < Math.min(first.length(), second.length())
        && first.charAt(length) == second.charAt(length)) {
      length++;
    }
    return length;
  }
}
