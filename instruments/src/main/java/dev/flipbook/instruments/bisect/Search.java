package dev.flipbook.instruments.bisect;

import dev.flipbook.pipeline.FlipbookException;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The whole search, from the first run to the answer. It knows the program only by its trials, and
 * by the verdict of a run that nothing watches.
 */
final class Search {
  private static final String UNWATCHED = "unwatched";
  private static final int UNWATCHED_RUNS = 5;

  /** A verdict that comes in one run of five is missed by this many 1 time in 200. */
  private static final int RUNS_TO_VARY = 24;

  private final Trials trials;
  private final Supplier<Verdict> unwatched;
  private final Determinism determinism;

  /**
   * What was found.
   *
   * @param notDeterministic the first step, up to the bad one, whose output varies
   */
  record Result(
      StepSearch.Result step,
      String stepEffect,
      RewriteSearch.Result rewrite,
      @Nullable List<RecordedStep> smallestSet,
      @Nullable String notDeterministic) {
    /** Returns the rewrite if one is named, and otherwise the step. */
    Boundary.Found<?> finest() {
      Boundary.Found<RecordedRewrite> inStep = rewrite.found();
      return inStep != null ? inStep : step.found();
    }
  }

  Search(Trials trials, Supplier<Verdict> unwatched) {
    this.trials = trials;
    this.unwatched = unwatched;
    this.determinism = new Determinism(trials);
    trials.onDisagreement(determinism::explainDisagreement);
  }

  /**
   * Searches.
   *
   * @throws FlipbookException if no step can be blamed, saying why
   */
  Result run(boolean minimal) {
    compareWithUnwatched();
    StepSearch.Result step = findStep();
    boolean wasFlaky = trials.isFlaky();
    Optional<String> varying = determinism.upTo(step.found());
    if (trials.isFlaky() && !wasFlaky) {
      step = findStep();
      varying = determinism.upTo(step.found());
    }
    Plan firstBad = step.found().firstBad();
    RewriteSearch.Result rewrite = RewriteSearch.run(trials, firstBad);
    String effect = trials.tally(firstBad).first(Verdict.BAD).effect();
    List<RecordedStep> set =
        !minimal
            ? null
            : step.isByPrefix() ? MinimalSet.find(trials, firstBad.exceptions()) : List.of();
    return new Result(step, effect, rewrite, set, varying.orElse(null));
  }

  /**
   * Looks for the step to blame, when the two sides of the answer did not repeat in another way of
   * running them.
   *
   * @throws NotDeterministicException if there is one
   */
  void explainOtherVerdicts(Result result) {
    runUntilItVaries(result.finest().firstBad(), "the first bad run");
    runUntilItVaries(result.finest().lastGood(), "the last good run");
  }

  private StepSearch.Result findStep() {
    try {
      return StepSearch.run(trials);
    } catch (NotDeterministicException answer) {
      throw answer;
    } catch (FlipbookException noStep) {
      if (trials.isFlaky()) {
        determinism.blameAnyThatVaries("the same passes gave both good and bad runs");
      }
      throw noStep;
    }
  }

  /** What the trials show is of use only if the program does the same when nothing watches it. */
  private void compareWithUnwatched() {
    Verdict watched = trials.confirm(Plan.ALL, StepSearch.ALL_ON);
    if (watched == Verdict.UNKNOWN) {
      return;
    }
    Verdict plain = trials.runApart(UNWATCHED, unwatched);
    if (plain == watched || plain == Verdict.UNKNOWN) {
      return;
    }
    for (int run = 1; run < UNWATCHED_RUNS && plain == Verdict.GOOD; run++) {
      if (trials.runApart(UNWATCHED + ", again", unwatched) == Verdict.BAD) {
        trials.noteContradiction();
        return;
      }
    }
    if (!runUntilItVaries(Plan.ALL, StepSearch.ALL_ON)) {
      String symptom = "the command is " + plain + " unwatched, but " + watched + " when watched";
      determinism.blameAnyThatVaries(symptom);
      throw StepSearch.stop(
          symptom
              + ", and no step was seen to give different outputs for the same input. It may depend on timing, or on something that the IR's text does not show",
          trials.tally(Plan.ALL).first(watched));
    }
  }

  private boolean runUntilItVaries(Plan plan, String description) {
    Trials.Tally tally = trials.tally(plan);
    while (!tally.hasGoodAndBad() && tally.all().size() < RUNS_TO_VARY) {
      trials.run(plan, description);
    }
    return tally.hasGoodAndBad();
  }
}
