package dev.flipbook.pipeline.internal;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;

/** Finds what a misspelt name was meant to be. */
public final class Spelling {
  private static final int MOST_LISTED = 12;

  private Spelling() {}

  /** Returns the end of a sentence that says the name is unknown: a guess, or the choices. */
  public static String hint(String name, Collection<String> known) {
    List<String> nearest = nearest(name, known);
    if (!nearest.isEmpty()) {
      return "; did you mean '" + String.join("' or '", nearest) + "'?";
    }
    List<String> some = known.stream().distinct().limit(MOST_LISTED).toList();
    return some.isEmpty()
        ? ""
        : "; there are " + String.join(", ", some) + (known.size() > MOST_LISTED ? ", ..." : "");
  }

  /** Returns up to three names that are equally near, and near enough to be a slip. */
  public static List<String> nearest(String name, Collection<String> known) {
    int best = Math.min(4, Math.max(1, name.length() / 3));
    List<String> nearest = new ArrayList<>();
    for (String candidate : known) {
      if (Math.abs(candidate.length() - name.length()) > best) {
        continue;
      }
      int distance = distance(name.toLowerCase(Locale.ROOT), candidate.toLowerCase(Locale.ROOT));
      if (distance < best) {
        best = distance;
        nearest.clear();
      }
      if (distance == best && nearest.size() < 3 && !nearest.contains(candidate)) {
        nearest.add(candidate);
      }
    }
    return nearest;
  }

  /** Edit distance, in which swapping two neighbours is one edit. */
  private static int distance(String a, String b) {
    int[][] cost = new int[a.length() + 1][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      for (int j = 0; j <= b.length(); j++) {
        if (i == 0 || j == 0) {
          cost[i][j] = i + j;
          continue;
        }
        int replace = cost[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        cost[i][j] = Math.min(replace, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
        }
      }
    }
    return cost[a.length()][b.length()];
  }
}
