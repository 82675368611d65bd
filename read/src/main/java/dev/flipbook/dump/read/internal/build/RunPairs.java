package dev.flipbook.dump.read.internal.build;

import com.google.common.collect.Iterables;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import com.google.common.collect.Sets;
import dev.flipbook.dump.read.internal.build.RunPair.PassCost;
import dev.flipbook.dump.read.internal.model.RecordedStep;
import dev.flipbook.dump.read.internal.query.Comparer;
import dev.flipbook.dump.read.internal.query.Decisions;
import dev.flipbook.dump.read.internal.query.RunView;
import dev.flipbook.listing.Difference;
import dev.flipbook.listing.Listing;
import dev.flipbook.listing.Section;
import dev.flipbook.listing.Syntax;
import dev.flipbook.listing.Words;
import dev.flipbook.pipeline.UnitPath;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Compares two runs of one name. */
final class RunPairs {
  private RunPairs() {}

  static RunPair compare(String name, RunView first, RunView second) {
    Map<String, PassCost> passes = new HashMap<>();
    first
        .steps()
        .forEach(
            step -> passes.merge(step.name(), new PassCost(0, nanos(step), 0), PassCost::plus));
    second
        .steps()
        .forEach(
            step -> passes.merge(step.name(), new PassCost(0, 0, nanos(step)), PassCost::plus));
    String notices =
        String.join(
            "; ", Sets.newLinkedHashSet(Iterables.concat(first.notices(), second.notices())));
    Comparer comparer = new Comparer(first, second, first.mask());
    Comparer.Result result = haveOneHash(first, second) ? null : comparer.compare();
    RecordedStep step =
        result == null ? null : result.first() != null ? result.first() : result.second();
    if (result == null || step == null) {
      Optional<String> doubt = result == null ? Optional.empty() : result.doubt();
      return new RunPair(
          name,
          first.path(),
          second.path(),
          doubt.isPresent() ? null : false,
          null,
          false,
          false,
          doubt.orElse(notices),
          List.of(),
          passes);
    }
    addLines(first, -1, passes);
    addLines(second, 1, passes);
    List<Decisions.Choice> choices = comparer.decisions();
    String pass =
        !result.inputsDiffer()
            ? step.name()
            : choices.stream().findFirst().map(Decisions.Choice::pass).orElse(null);
    return new RunPair(
        name,
        first.path(),
        second.path(),
        true,
        pass,
        result.inputsDiffer(),
        result.sameInput(),
        notices,
        functions(first, second, choices),
        passes);
  }

  private static long nanos(RecordedStep step) {
    return Math.max(0, step.details().selfNanos());
  }

  private static boolean haveOneHash(RunView first, RunView second) {
    return first.steps().size() == second.steps().size()
        && first.steps().stream().anyMatch(step -> step.after() != null)
        && hash(first) == hash(second);
  }

  /**
   * Hashes each step with what is compared of its texts. Threads may have ordered the units
   * otherwise.
   */
  private static long hash(RunView run) {
    Map<Long, Long> bySection = new HashMap<>();
    long sum = 0;
    for (RecordedStep step : run.steps()) {
      long hash =
          Objects.hash(
              step.name(),
              step.unit().toString(),
              step.occurrence(),
              step.failure(),
              step.details().skipped(),
              step.changed());
      for (Listing listing : Arrays.asList(step.before(), step.after())) {
        for (Section section : run.sections(listing)) {
          hash =
              Words.mix(
                  hash + 1, bySection.computeIfAbsent(section.hash(), unused -> hash(section)));
        }
        hash = Words.mix(hash + 2, 0);
      }
      sum += hash;
    }
    return sum;
  }

  /**
   * Of a line that has an identity, which is an address and differs in each compile, only the rest
   * counts.
   */
  private static long hash(Section section) {
    Syntax syntax = section.syntax();
    if (!syntax.hasReferences()) {
      return section.hash();
    }
    long hash = 1;
    for (String line : section.lines()) {
      String kept =
          syntax.identity(line) == 0 ? line : syntax.steady(line) + syntax.references(line);
      hash = Words.hash(hash + 1, kept, 0, kept.length());
    }
    return hash;
  }

  private static void addLines(RunView run, int sign, Map<String, PassCost> passes) {
    Set<Long> parents =
        run.steps().stream().map(step -> step.details().parent()).collect(Collectors.toSet());
    for (RecordedStep step : run.steps()) {
      if (step.before() != null
          && step.after() != null
          && !step.leftIrAlone()
          && !parents.contains(step.number())) {
        long added = (long) lines(run.sections(step.after())) - lines(run.sections(step.before()));
        passes.merge(step.name(), new PassCost(sign * added, 0, 0), PassCost::plus);
      }
    }
  }

  private static int lines(List<Section> sections) {
    return sections.stream().mapToInt(Section::lineCount).sum();
  }

  private static List<RunPair.Function> functions(
      RunView first, RunView second, List<Decisions.Choice> choices) {
    ListMultimap<UnitPath, Section> ours = Multimaps.index(first.lastSections(), Section::unit);
    ListMultimap<UnitPath, Section> theirs = Multimaps.index(second.lastSections(), Section::unit);
    ListMultimap<UnitPath, Decisions.Choice> byUnit =
        Multimaps.index(choices, Decisions.Choice::unit);
    List<RunPair.Function> functions = new ArrayList<>();
    for (UnitPath unit : Sets.union(ours.keySet(), theirs.keySet())) {
      List<Section> a = ours.get(unit);
      List<Section> b = theirs.get(unit);
      if (!unit.isWhole()
          && (byUnit.containsKey(unit)
              || !new Difference(a, b, first.mask().withRenames(true).acrossRuns()).isEmpty())) {
        Optional<Decisions.Choice> parting = parting(byUnit.get(unit));
        functions.add(
            new RunPair.Function(
                unit.toString(),
                parting.map(Decisions.Choice::pass).orElse(null),
                parting.filter(choice -> !choice.hasSameInput()).isPresent(),
                lines(a),
                lines(b)));
      }
    }
    return functions;
  }

  /** Returns the first choice if nothing differed before it, and else the weightiest. */
  private static Optional<Decisions.Choice> parting(List<Decisions.Choice> choices) {
    return choices.stream()
        .min(Comparator.comparingInt(Decisions.Choice::order))
        .filter(Decisions.Choice::hasSameInput)
        .or(() -> choices.stream().findFirst());
  }
}
