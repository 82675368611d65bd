package dev.flipbook.viewer;

import dev.flipbook.dump.read.internal.query.RunView;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a page shows.
 *
 * @param run has the steps that the page lists
 * @param sources the one or two runs that were recorded
 * @param pairing null for one run
 */
record Subject(
    RunView run, List<RunView> sources, List<String> notices, @Nullable Pairing pairing) {
  /**
   * How the steps of two runs are lined up.
   *
   * @param opensAt the position of the first difference, or null if there is none
   */
  record Pairing(List<Paired> steps, @Nullable Integer opensAt) {}

  /**
   * What a listed step is in each of two runs.
   *
   * @param numbers its number, or -1 where it did not run
   * @param positions its position, or where it did not run that of the last step that did
   * @param ownWork whether its texts are the input and output of the one run that has it
   */
  record Paired(List<Long> numbers, List<Integer> positions, boolean ownWork) {}

  static Subject of(RunView run) {
    return new Subject(run, List.of(run), noticesOf(run), null);
  }

  /** The commands say of each step why it has no IR. The page must say so before one is chosen. */
  private static List<String> noticesOf(RunView run) {
    List<String> notices = new ArrayList<>(run.notices());
    run.steps().stream()
        .flatMap(step -> step.note().stream())
        .filter(note -> note.startsWith("not dumped"))
        .collect(Collectors.groupingBy(note -> note, TreeMap::new, Collectors.counting()))
        .forEach(
            (note, count) -> notices.add(count + " of " + run.steps().size() + " steps " + note));
    if (run.filter() != null) {
      notices.add("this page holds only some of the run's units");
    }
    return notices;
  }
}
