package dev.flipbook.instruments.bisect;

import dev.flipbook.instruments.bisect.trial.Plan;
import dev.flipbook.instruments.bisect.trial.RecordedStep;
import dev.flipbook.instruments.bisect.trial.Verdict;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds a set of steps that is bad with all other optional steps off, and from which none can be
 * dropped. It starts from the first bad step. As long as the set is not bad alone, it searches the
 * steps before the set for the first that makes it bad, and adds that.
 */
final class MinimalSet {
  private MinimalSet() {}

  /**
   * Searches.
   *
   * @param badPrefix the steps up to and including the first bad one
   */
  static List<RecordedStep> find(Trials trials, List<RecordedStep> badPrefix) {
    trials.countUnknownAsGood();
    List<RecordedStep> set = List.of(badPrefix.get(badPrefix.size() - 1));
    List<RecordedStep> before = badPrefix.subList(0, badPrefix.size() - 1);
    while (!before.isEmpty()) {
      List<RecordedStep> known = set;
      Optional<Boundary.Found<RecordedStep>> needed =
          Boundary.find(
              trials,
              before,
              new Boundary.Kind<>(
                  "step",
                  describe(known),
                  prefix -> Plan.only(Stream.concat(prefix.stream(), known.stream()).toList()),
                  step -> step.label() + ", then " + describe(known),
                  RecordedStep::changed));
      if (needed.isEmpty()) {
        break;
      }
      set = Stream.concat(Stream.of(needed.get().item()), known.stream()).toList();
      before = before.subList(0, needed.get().index());
    }
    return withoutSpareSteps(trials, set);
  }

  /** A step was needed beside all the steps before it, and may not be now that most are off. */
  private static List<RecordedStep> withoutSpareSteps(Trials trials, List<RecordedStep> set) {
    for (RecordedStep spare : set) {
      List<RecordedStep> rest = set.stream().filter(step -> !step.equals(spare)).toList();
      if (!rest.isEmpty() && trials.confirm(Plan.only(rest), describe(rest)) == Verdict.BAD) {
        return withoutSpareSteps(trials, rest);
      }
    }
    return set;
  }

  private static String describe(List<RecordedStep> set) {
    return "only " + set.stream().map(RecordedStep::label).collect(Collectors.joining(" and "));
  }
}
