package dev.flipbook.listing;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;

/**
 * Finds what numbers tell though their meanings are unknown or alike. If two lines of a unit shared
 * a number and no longer do, or the reverse, one of them now refers to something else.
 */
final class References {
  private record Pair(String old, String now) {}

  private References() {}

  /** Parts the partners that disagree with the renumbering which most lines bear out. */
  static void dropRepointed(Lines before, Lines after, Mask mask, int[] partners) {
    IntFunction<List<Pair>> pairsOn =
        line -> partners[line] < 0 ? List.of() : pairs(before, line, after, partners[line], mask);
    Map<Pair, Integer> votes = new LinkedHashMap<>();
    for (int line = 0; line < partners.length; line++) {
      pairsOn.apply(line).forEach(pair -> votes.merge(pair, 1, Integer::sum));
    }
    List<Pair> ranked = new ArrayList<>(votes.keySet());
    ranked.sort(
        Comparator.<Pair>comparingInt(pair -> -votes.getOrDefault(pair, 0))
            .thenComparing(pair -> !pair.old.equals(pair.now)));
    Set<String> old = new HashSet<>();
    Set<String> now = new HashSet<>();
    Set<Pair> outvoted = new HashSet<>();
    for (Pair pair : ranked) {
      if (old.contains(pair.old) || now.contains(pair.now)) {
        outvoted.add(pair);
      } else {
        old.add(pair.old);
        now.add(pair.now);
      }
    }
    for (int line = 0; line < partners.length && !outvoted.isEmpty(); line++) {
      if (pairsOn.apply(line).stream().anyMatch(outvoted::contains)) {
        partners[line] = -1;
      }
    }
  }

  private static List<Pair> pairs(Lines before, int line, Lines after, int newLine, Mask mask) {
    Section section = before.sectionAt(line);
    String text = before.get(line);
    if (section.unit().isWhole() || section.syntax().isUnordered(text)) {
      return List.of();
    }
    List<String> old = section.syntax().references(mask.apply(text));
    List<String> now =
        old.isEmpty() ? old : section.syntax().references(mask.apply(after.get(newLine)));
    List<Pair> pairs = new ArrayList<>(old.size());
    for (int i = 0; i < Math.min(old.size(), now.size()); i++) {
      pairs.add(new Pair(old.get(i), now.get(i)));
    }
    return pairs;
  }
}
