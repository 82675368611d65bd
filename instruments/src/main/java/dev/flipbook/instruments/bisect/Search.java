package dev.flipbook.instruments.bisect;

import dev.flipbook.instruments.bisect.trial.Plan;
import dev.flipbook.instruments.bisect.trial.RecordedRewrite;
import dev.flipbook.instruments.bisect.trial.RecordedStep;
import dev.flipbook.instruments.bisect.trial.Target;
import dev.flipbook.instruments.bisect.trial.Verdict;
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
  /** A test that misses the fault now and then must not cost the user the way to repeat it. */
  private static final int TRIES = 2;

  private static final int TRIES_WHEN_FLAKY = 24;

  private static final String UNWATCHED = "unwatched";
  private static final int UNWATCHED_RUNS = 5;

  /** A verdict that comes in one run of five is missed by this many 1 time in 200. */
  private static final int RUNS_TO_VARY = 24;

  private final Trials trials;
  private final Target target;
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

  Search(Trials trials, Target target) {
    this.trials = trials;
    this.target = target;
    this.determinism = new Determinism(trials);
    trials.onDisagreement(determinism::explainDisagreement);
  }

  /**
   * Searches.
   *
   * @throws FlipbookException if no step can be blamed, saying why
   */
  Result run(boolean minimal) {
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
            : step.isByPrefix() && target.allowsSubsets()
                ? MinimalSet.find(trials, firstBad.exceptions())
                : List.of();
    return new Result(step, effect, rewrite, set, varying.orElse(null));
  }

  /** Runs both sides of the answer as a user would, and returns whether each was as it is said. */
  boolean repeats(String how, Supplier<Verdict> lastGood, Supplier<Verdict> firstBad) {
    if (trials.runApart("the last good run, " + how, lastGood) != Verdict.GOOD) {
      return false;
    }
    for (int run = 0; run < (trials.isFlaky() ? TRIES_WHEN_FLAKY : TRIES); run++) {
      if (trials.runApart("the first bad run, " + how, firstBad) == Verdict.BAD) {
        return true;
      }
    }
    return false;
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
      return StepSearch.run(trials, target);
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
  void compareWithUnwatched() {
    Verdict watched = trials.confirm(Plan.ALL, StepSearch.ALL_ON);
    if (watched == Verdict.UNKNOWN) {
      return;
    }
    Verdict plain = trials.runApart(UNWATCHED, target::runUnwatched);
    if (plain == watched || plain == Verdict.UNKNOWN) {
      return;
    }
    for (int run = 1; run < UNWATCHED_RUNS && plain == Verdict.GOOD; run++) {
      if (trials.runApart(UNWATCHED + ", again", target::runUnwatched) == Verdict.BAD) {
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
