package dev.flipbook.hosts.agent.survey;

import static java.util.stream.Collectors.groupingBy;

import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * A visitor has a method for each kind of node. Each looks like the passes, but sees only a part of
 * their work, and together they would fill the list.
 */
final class Visitors {
  private static final int FEWEST_KINDS = 4;

  private Visitors() {}

  /**
   * Removes all but the best of each visitor's methods, and returns those that are left, unless
   * they visit a root, inside which the others are called.
   */
  static Set<Family> thinOut(Map<Family, Candidate> found) {
    Set<Family> partial = new HashSet<>();
    Map<String, List<Map.Entry<Family, Candidate>>> byOwner =
        Map.copyOf(found).entrySet().stream()
            .filter(
                each -> each.getValue().evidence().subject().compareTo(Evidence.Subject.IR) >= 0)
            .collect(groupingBy(each -> each.getValue().hooks().get(0).owner()));
    for (List<Map.Entry<Family, Candidate>> methods : byOwner.values()) {
      long kinds =
          methods.stream()
              .map(each -> Objects.requireNonNull(each.getValue().ir()).getClass())
              .distinct()
              .count();
      if (kinds >= FEWEST_KINDS) {
        List<Family> ranked =
            methods.stream()
                .sorted(
                    Comparator.comparingDouble(each -> -Ranking.score(each.getValue().evidence())))
                .map(Map.Entry::getKey)
                .toList();
        Family best = ranked.get(0);
        List<Family> others = ranked.subList(1, ranked.size());
        others.forEach(found::remove);
        if (!others.stream().allMatch(other -> other.around().contains(best))) {
          partial.add(best);
        }
      }
    }
    return partial;
  }
}
