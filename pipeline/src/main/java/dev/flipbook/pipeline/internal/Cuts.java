package dev.flipbook.pipeline.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The order in which a reducer tries to drop things. */
public final class Cuts {
  private Cuts() {}

  /** Returns the list without all of it, then without each half, each quarter, and so on. */
  public static <E> Stream<List<E>> of(List<E> list) {
    List<int[]> ranges = new ArrayList<>();
    for (int size = list.size(); size > 0; size = size == 1 ? 0 : (size + 1) / 2) {
      for (int to = list.size(); to > 0; to -= size) {
        ranges.add(new int[] {Math.max(0, to - size), to});
      }
    }
    return ranges.stream()
        .map(
            range -> {
              List<E> kept = new ArrayList<>(list.subList(0, range[0]));
              kept.addAll(list.subList(range[1], list.size()));
              return kept;
            });
  }
}
