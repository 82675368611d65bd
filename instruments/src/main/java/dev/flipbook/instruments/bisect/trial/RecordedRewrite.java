package dev.flipbook.instruments.bisect.trial;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A rewrite that a step asked about.
 *
 * @param position the index of its unit in each {@code Scope.map} around it
 * @param name its kind and count, as in {@code div-to-shift#2}
 */
public record RecordedRewrite(List<Integer> position, String name, String what) {
  public static final Comparator<List<Integer>> BY_POSITION =
      Comparator.comparing(position -> position.toArray(Integer[]::new), Arrays::compare);

  /** Reads what {@link #positionText} wrote. */
  public static List<Integer> parsePosition(String text) {
    return text.isEmpty()
        ? List.of()
        : Stream.of(text.split(":", 0)).map(Integer::valueOf).toList();
  }

  /** Returns each index with a colon after it. */
  public String positionText() {
    return position.stream().map(index -> index + ":").collect(Collectors.joining());
  }

  public String key() {
    return positionText() + " " + name;
  }

  @Override
  public String toString() {
    return what.isEmpty() ? name : name + ": " + what;
  }
}
