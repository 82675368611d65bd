package dev.flipbook.instruments.bisect;

import dev.flipbook.pipeline.Flags;
import dev.flipbook.text.TextFiles;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;

/** The ways to give the last good and the first bad run again, through {@code FLIPBOOK}. */
enum RepeatFlags {
  /** By {@code limit}, where the numbers of steps are the same every time. */
  NUMBERS,

  /** By {@code bisect-plan}. */
  PLAN_FILE;

  /** A test that misses the fault now and then must not cost the user the flags. */
  private static final int TRIES = 2;

  private static final int TRIES_WHEN_FLAKY = 24;

  /** Returns the ways that may serve for this answer, the simplest first. */
  static List<RepeatFlags> candidates(Search.Result found) {
    return found.step().isByPrefix()
            && found.step().recording().numbersRepeat()
            && (found.rewrite().found() == null || found.rewrite().byUnit())
        ? List.of(NUMBERS, PLAN_FILE)
        : List.of(PLAN_FILE);
  }

  /** Runs both sides as a user would, and returns whether each was what it is said to be. */
  boolean repeat(Search.Result found, Path plans, Trials trials, Function<Flags, Verdict> program) {
    String by = this == NUMBERS ? ", by its flags" : ", by its plan";
    Flags good = flags(found, /* bad= */ false, () -> plans);
    if (trials.runApart("the last good run" + by, () -> program.apply(good)) != Verdict.GOOD) {
      return false;
    }
    Flags bad = flags(found, /* bad= */ true, () -> plans);
    for (int run = 0; run < (trials.isFlaky() ? TRIES_WHEN_FLAKY : TRIES); run++) {
      if (trials.runApart("the first bad run" + by, () -> program.apply(bad)) == Verdict.BAD) {
        return true;
      }
    }
    return false;
  }

  /**
   * Returns the flags of one side.
   *
   * @param plans the directory in which a plan's file is written
   */
  Flags flags(Search.Result found, boolean bad, Supplier<Path> plans) {
    Plan plan = bad ? found.finest().firstBad() : found.finest().lastGood();
    if (this == PLAN_FILE) {
      Path file = plans.get().resolve(bad ? "first-bad" : "last-good");
      TextFiles.write(file, plan.toText(RunIdentity.forSaving(found.step().recording().runs())));
      return Flags.NONE.with(BisectFlags.PLAN, file.toString());
    }
    Boundary.Found<RecordedRewrite> inStep = found.rewrite().found();
    long number = found.step().found().item().number();
    Flags limit =
        Flags.NONE.with("limit", Long.toString(bad || inStep != null ? number + 1 : number));
    return inStep == null
        ? limit
        : limit.with(
            BisectFlags.LIMIT_REWRITES,
            RewriteLimit.valueFor(number, inStep.item(), Objects.requireNonNull(plan.rewrites())));
  }
}
