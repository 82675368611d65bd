package dev.flipbook.viewer;

import static java.util.Objects.requireNonNull;

import dev.flipbook.dump.read.internal.model.History;
import dev.flipbook.dump.read.internal.model.RecordedStep;
import dev.flipbook.dump.read.internal.query.Comparer;
import dev.flipbook.dump.read.internal.query.RunView;
import dev.flipbook.listing.Listing;
import dev.flipbook.pipeline.UnitPath;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Two runs as one, whose steps are those that {@code compare} lines up. Each leads from the first
 * run's IR after that step to the second's.
 */
final class TwoRuns {
  private TwoRuns() {}

  static Subject of(RunView first, RunView second) {
    List<String> names = List.of(first.path().toString(), second.path().toString());
    List<String> notices = new ArrayList<>();
    for (RunView run : List.of(first, second)) {
      Subject.of(run).notices().forEach(notice -> notices.add(run.path() + ": " + notice));
    }
    Comparer comparer = new Comparer(first, second, first.mask().withRenames(true));
    Comparer.Result result = comparer.compare();
    Comparer.Pair differing = new Comparer.Pair(result.first(), result.second());
    List<RecordedStep> steps = new ArrayList<>();
    List<List<Integer>> positions = new ArrayList<>();
    Integer opensAt = null;
    for (Comparer.Pair pair : comparer.lineUp()) {
      RecordedStep step = step(pair.first(), pair.second(), names);
      if (pair.equals(differing)) {
        opensAt = steps.size();
        notices.add("the runs first differ at " + step);
      }
      step.setPosition(steps.size());
      steps.add(step);
      positions.add(List.of(positionOf(pair.first()), positionOf(pair.second())));
    }
    if (opensAt == null) {
      notices.add("no difference was found, with renames ignored");
    }
    notices.addAll(result.notes());
    History history = new History(first.history().origin(), steps);
    RunView both = new RunView(first.path(), history, notices, first.progress()).with(first.mask());
    Predicate<UnitPath> filter = first.filter();
    return new Subject(
        filter == null ? both : both.onlyPaths(filter),
        List.of(first, second),
        notices,
        new Subject.Pairing(positions, opensAt));
  }

  private static int positionOf(@Nullable RecordedStep step) {
    return step == null || step.isSkipped() ? -1 : step.position();
  }

  private static RecordedStep step(
      @Nullable RecordedStep a, @Nullable RecordedStep b, List<String> names) {
    boolean inFirst = positionOf(a) >= 0;
    boolean inSecond = positionOf(b) >= 0;
    RecordedStep own = requireNonNull(inFirst || b == null ? a : b);
    RecordedStep.Details details = own.details();
    RecordedStep step =
        new RecordedStep(
            own.number(),
            own.name(),
            own.ranOn(),
            own.occurrence(),
            own.isSkipped() ? details : RecordedStep.Details.titled(details.title()));
    if (inFirst && inSecond) {
      Listing before = output(requireNonNull(a));
      Listing after = output(requireNonNull(b));
      if (before != null && after != null && before.extent() == after.extent()) {
        step.setBefore(before);
        step.setAfter(after);
        step.setPartlyKnown(a.isPartlyKnown() || b.isPartlyKnown());
      } else {
        step.annotate("the runs do not both hold the same part of the IR after this step");
      }
    } else if (inFirst || inSecond) {
      step.setBefore(own.before());
      step.setAfter(own.after());
      step.setChanged(own.changed());
      String note = "only " + names.get(inFirst ? 0 : 1) + " ran this step; the diff is its work";
      step.doubt(own.isDoubted() ? RecordedStep.ALL_UNITS : Set.of(), note);
    }
    List<String> failures = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      String name = names.get(i);
      RecordedStep side = i == 0 ? a : b;
      if (side != null) {
        side.failure().ifPresent(cause -> failures.add("in " + name + ": " + cause));
      }
    }
    step.fail(String.join("\n", failures));
    return step;
  }

  private static @Nullable Listing output(RecordedStep step) {
    return step.after() == null && Objects.equals(step.changed(), false)
        ? step.before()
        : step.after();
  }
}
