package dev.flipbook.dump.read.internal.build;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What differs between the two runs of one name. It holds no IR, so a build's pairs fit the heap.
 *
 * @param first null if only the second build has the run
 * @param differ null if that can't be told
 * @param pass the pass at which the runs part, or null if none does, or if only their inputs differ
 * @param differedBefore whether they differed already, so that the pass is only the weightiest
 * @param sameInput whether that pass was given the same IR in both
 * @param note what qualifies the result, or the empty string
 * @param functions those that differ at the end, or at which the runs chose differently
 * @param passes by name
 */
public record RunPair(
    String name,
    @Nullable Path first,
    @Nullable Path second,
    @Nullable Boolean differ,
    @Nullable String pass,
    boolean differedBefore,
    boolean sameInput,
    String note,
    List<Function> functions,
    Map<String, PassCost> passes) {

  /**
   * A function that differs, with its last size in each build, in lines.
   *
   * @param pass the pass at which its two compiles part, or null
   * @param differedBefore whether they differed already, so that the pass is only the weightiest
   */
  public record Function(
      String name, @Nullable String pass, boolean differedBefore, int firstLines, int secondLines) {
    public int growth() {
      return secondLines - firstLines;
    }
  }

  /**
   * What all the steps of one pass cost in the two runs.
   *
   * @param lines how many lines more the pass added in the second run than in the first
   */
  public record PassCost(long lines, long firstNanos, long secondNanos) {
    PassCost plus(PassCost other) {
      return new PassCost(
          lines + other.lines, firstNanos + other.firstNanos, secondNanos + other.secondNanos);
    }
  }

  public boolean differs() {
    return Boolean.TRUE.equals(differ);
  }

  /** Returns how many lines longer the second run's functions end up. */
  public int growth() {
    return functions.stream().mapToInt(Function::growth).sum();
  }

  static RunPair uncompared(
      String name,
      @Nullable Path first,
      @Nullable Path second,
      @Nullable Boolean differ,
      String note) {
    return new RunPair(name, first, second, differ, null, false, false, note, List.of(), Map.of());
  }
}
