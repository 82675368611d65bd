package dev.flipbook.dump.read.internal.query;

import dev.flipbook.dump.read.internal.model.RecordedStep;
import dev.flipbook.dump.read.internal.query.Comparer.Pair;
import dev.flipbook.listing.Listing;
import dev.flipbook.listing.Section;
import dev.flipbook.pipeline.UnitPath;
import dev.flipbook.text.LineDiff;
import dev.flipbook.text.LineDiff.Edit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Works out which step of one run is which of another. */
final class StepPairing {
  private final RunView first;
  private final RunView second;

  StepPairing(RunView first, RunView second) {
    this.first = first;
    this.second = second;
  }

  /**
   * Pairs the steps of each unit, and orders the pairs as the first run ended them. Where both runs
   * have the same passes this pairs equal keys; an extra {@code dce} does not shift the later ones.
   */
  List<Pair> lineUp() {
    Map<String, List<RecordedStep>> theirs = byUnit(second);
    Map<RecordedStep, RecordedStep> partners = new HashMap<>();
    byUnit(first)
        .forEach((unit, ours) -> pair(ours, theirs.getOrDefault(unit, List.of()), partners));
    Map<@Nullable RecordedStep, List<Pair>> extrasAfter = new HashMap<>();
    RecordedStep anchor = null;
    for (RecordedStep step : inEndingOrder(second)) {
      if (partners.containsKey(step)) {
        anchor = step;
      } else {
        extrasAfter.computeIfAbsent(anchor, unused -> new ArrayList<>()).add(new Pair(null, step));
      }
    }
    List<Pair> pairs = new ArrayList<>(extrasAfter.getOrDefault(null, List.of()));
    for (RecordedStep step : inEndingOrder(first)) {
      RecordedStep partner = partners.get(step);
      pairs.add(new Pair(step, partner));
      if (partner != null) {
        pairs.addAll(extrasAfter.getOrDefault(partner, List.of()));
      }
    }
    return pairs;
  }

  private void pair(
      List<RecordedStep> ours,
      List<RecordedStep> theirs,
      Map<RecordedStep, RecordedStep> partners) {
    if (names(ours).equals(names(theirs))) {
      link(ours, theirs, List.of(), partners);
    } else {
      // Of two runs of a pass, the likelier partner is the one that left the same text, or else the
      // one that also did some work.
      pairBy(
          List.of(StepPairing::text, (run, step) -> run.changed(step), (run, step) -> ""),
          ours,
          theirs,
          partners);
    }
  }

  /** Pairs steps of one name by the first sign, and those in each gap by the other signs. */
  private void pairBy(
      List<BiFunction<RunView, RecordedStep, Object>> signs,
      List<RecordedStep> ours,
      List<RecordedStep> theirs,
      Map<RecordedStep, RecordedStep> partners) {
    if (signs.isEmpty() || ours.isEmpty() || theirs.isEmpty()) {
      return;
    }
    List<Edit> gaps =
        LineDiff.of(
                ours.stream().map(step -> step.name() + signs.get(0).apply(first, step)).toList(),
                theirs.stream()
                    .map(step -> step.name() + signs.get(0).apply(second, step))
                    .toList())
            .edits();
    link(ours, theirs, gaps, partners);
    for (Edit gap : gaps) {
      pairBy(
          signs.subList(1, signs.size()),
          ours.subList(gap.from(), gap.to()),
          theirs.subList(gap.newFrom(), gap.newTo()),
          partners);
    }
  }

  /** Returns the hashes of the units that a step left, or if it was idle what no other has. */
  private static Object text(RunView run, RecordedStep step) {
    return step.after() == null || !run.changed(step).orElse(true)
        ? run.path() + " " + step.position()
        : run.sections(step.after()).stream()
            .filter(section -> step.unit().isWhole() || step.units().contains(section.unit()))
            .map(Section::hash)
            .toList();
  }

  /** Makes partners of the steps that lie outside the gaps. */
  private static void link(
      List<RecordedStep> ours,
      List<RecordedStep> theirs,
      List<Edit> gaps,
      Map<RecordedStep, RecordedStep> partners) {
    int a = 0;
    int b = 0;
    for (int i = 0; i <= gaps.size(); i++) {
      for (int end = i < gaps.size() ? gaps.get(i).from() : ours.size(); a < end; a++, b++) {
        partners.put(ours.get(a), theirs.get(b));
        partners.put(theirs.get(b), ours.get(a));
      }
      if (i < gaps.size()) {
        a = gaps.get(i).to();
        b = gaps.get(i).newTo();
      }
    }
  }

  /** The name of a loop depends on how it is printed, so the loops of a function go together. */
  private static Map<String, List<RecordedStep>> byUnit(RunView run) {
    return run.steps().stream()
        .collect(
            Collectors.groupingBy(
                step ->
                    run.mask()
                        .apply(
                            step.ranOn().isPart()
                                ? "in " + step.units()
                                : step.unit().toString())));
  }

  private static List<String> names(List<RecordedStep> steps) {
    return steps.stream().map(RecordedStep::name).toList();
  }

  /**
   * Orders steps as they ended, but for a stretch of nested pipelines, whose units end in whatever
   * order their threads do. Those go unit by unit, as the whole IR has them or else by name.
   */
  private static List<RecordedStep> inEndingOrder(RunView run) {
    List<RecordedStep> steps = new ArrayList<>(run.ended().toList());
    Listing whole = null;
    for (int from = 0, to = 0; from < steps.size(); from = Math.max(to, from + 1)) {
      to = from;
      while (to < steps.size() && isNested(steps.get(to))) {
        to++;
      }
      if (to > from) {
        Map<UnitPath, Integer> places = new HashMap<>();
        run.sections(whole).forEach(section -> places.putIfAbsent(section.unit(), places.size()));
        steps
            .subList(from, to)
            .sort(
                Comparator.comparing(
                    StepPairing::outermost,
                    Comparator.<UnitPath>comparingInt(
                            unit -> places.getOrDefault(unit, Integer.MAX_VALUE))
                        .thenComparing(unit -> unit)));
        sortInnerUnits(steps.subList(from, to));
      } else if (steps.get(from).unit().isWhole() && steps.get(from).after() != null) {
        whole = steps.get(from).after();
      }
    }
    return steps;
  }

  /** The loops of one function may run on several threads too. */
  private static void sortInnerUnits(List<RecordedStep> steps) {
    for (int from = 0, to = 1; from < steps.size(); from = to++) {
      UnitPath around = outermost(steps.get(from));
      while (isInside(steps.get(from), around)
          && to < steps.size()
          && isInside(steps.get(to), around)) {
        to++;
      }
      steps.subList(from, to).sort(Comparator.comparing(RecordedStep::unit));
    }
  }

  private static UnitPath outermost(RecordedStep step) {
    return Section.unitNamed(step.unit().names().get(0));
  }

  private static boolean isInside(RecordedStep step, UnitPath unit) {
    return step.unit().startsWith(unit) && !step.unit().equals(unit);
  }

  private static boolean isNested(RecordedStep step) {
    return !step.unit().isWhole() && !step.details().groups().isEmpty();
  }
}
