package dev.flipbook.dump.read.internal.format;

import com.google.common.collect.Lists;
import dev.flipbook.dump.read.internal.model.PassRemark;
import dev.flipbook.dump.read.internal.model.RecordedStep;
import dev.flipbook.listing.Listing;
import dev.flipbook.listing.Section;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives to their steps the remarks that a compiler kept apart from its dumps. Both are in the order
 * of the compile, so a remark has a step if its earliest possible one is also its latest.
 */
public final class RemarkPlacer {
  /** Enough of a word to tell passes apart, and no more than "inline" shares with "Inliner". */
  private static final int STEM = 4;

  private static final Map<String, String> OTHER_NAMES =
      Map.of("regalloc", "greedy", "sdagisel", "isel");

  private RemarkPlacer() {}

  /**
   * Returns whether a pass may be the one that remarks call {@code tag}, as in {@code loop-unroll}.
   */
  public static boolean fits(String tag, String pass) {
    String name = pass.toLowerCase(Locale.ROOT);
    return !tag.isEmpty()
        && name.contains("machine") == tag.contains("machine")
        && Stream.of(OTHER_NAMES.getOrDefault(tag, tag).toLowerCase(Locale.ROOT).split("-", -1))
            .allMatch(word -> name.contains(word.substring(0, Math.min(STEM, word.length()))));
  }

  /** Returns the remarks for which there is no step, or more than one. */
  public static List<PassRemark> place(List<PassRemark> remarks, List<RecordedStep> steps) {
    Map<String, List<RecordedStep>> byPass = new HashMap<>();
    Map<List<Object>, NavigableSet<Integer>> known = new HashMap<>();
    Map<Integer, RecordedStep> byPosition = new HashMap<>();
    List<NavigableSet<Integer>> candidates = new ArrayList<>();
    for (PassRemark said : remarks) {
      List<RecordedStep> ofPass =
          byPass.computeIfAbsent(
              said.pass(), tag -> steps.stream().filter(step -> fits(tag, step.name())).toList());
      candidates.add(
          known.computeIfAbsent(
              List.of(said.pass(), said.remark().unit(), said.reportsChange()),
              unused -> {
                NavigableSet<Integer> own = new TreeSet<>();
                for (RecordedStep step : ofPass) {
                  if (mayHaveSaid(step, said)) {
                    own.add(step.position());
                    byPosition.put(step.position(), step);
                  }
                }
                return own;
              }));
    }
    List<Integer> earliest = inOrder(candidates, Integer.MIN_VALUE, NavigableSet::ceiling);
    List<Integer> latest =
        Lists.reverse(inOrder(Lists.reverse(candidates), Integer.MAX_VALUE, NavigableSet::floor));
    List<PassRemark> rest = new ArrayList<>();
    for (int i = 0; i < remarks.size(); i++) {
      RecordedStep step =
          earliest.get(i).equals(latest.get(i)) ? byPosition.get(earliest.get(i)) : null;
      if (step == null) {
        rest.add(remarks.get(i));
      } else {
        remarks.get(i).giveTo(step);
      }
    }
    return rest;
  }

  /** Returns for each remark the nearest candidate from the last remark's on, or -1. */
  private static List<Integer> inOrder(
      List<NavigableSet<Integer>> candidates,
      int start,
      BiFunction<NavigableSet<Integer>, Integer, @Nullable Integer> nearest) {
    List<Integer> chosen = new ArrayList<>();
    int last = start;
    for (NavigableSet<Integer> own : candidates) {
      Integer next = nearest.apply(own, last);
      chosen.add(next == null ? -1 : next);
      last = next == null ? last : next;
    }
    return chosen;
  }

  private static boolean mayHaveSaid(RecordedStep step, PassRemark said) {
    Listing before = step.before();
    Listing after = step.after();
    boolean idle =
        step.leftIrAlone()
            || (before != null
                && after != null
                && Section.same(before.sections(), after.sections()));
    return !(idle && said.reportsChange())
        && (said.remark().unit().isEmpty()
            || step.units().isEmpty()
            || step.units().contains(Section.unitNamed(said.remark().unit())));
  }
}
