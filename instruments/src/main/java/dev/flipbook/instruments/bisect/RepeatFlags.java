package dev.flipbook.instruments.bisect;

import dev.flipbook.instruments.bisect.trial.Plan;
import dev.flipbook.instruments.bisect.trial.RecordedRewrite;
import dev.flipbook.instruments.bisect.trial.Scope;
import dev.flipbook.pipeline.Flags;
import dev.flipbook.text.TextFiles;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;

/** The ways to give the last good and the first bad run again, through {@code FLIPBOOK}. */
enum RepeatFlags {
  /** By {@code limit}, where the numbers of steps are the same every time. */
  NUMBERS,

  /** By {@code bisect-plan}. */
  PLAN_FILE;

  /** Returns the ways that may serve for this answer, the simplest first. */
  static List<RepeatFlags> candidates(Search.Result found, Scope scope) {
    return scope.isAll()
            && found.step().isByPrefix()
            && found.step().recording().numbersRepeat()
            && (found.rewrite().found() == null || found.rewrite().byUnit())
        ? List.of(NUMBERS, PLAN_FILE)
        : List.of(PLAN_FILE);
  }

  String description() {
    return this == NUMBERS ? "by its flags" : "by its plan";
  }

  /**
   * Returns the flags of one side.
   *
   * @param plans the directory in which a plan's file is written
   */
  Flags flags(Search.Result found, Scope scope, boolean bad, Supplier<Path> plans) {
    Plan plan = bad ? found.finest().firstBad() : found.finest().lastGood();
    if (this == PLAN_FILE) {
      Path file = plans.get().resolve(bad ? "first-bad" : "last-good");
      TextFiles.write(
          file, PlanFile.text(plan, RunIdentity.forSaving(found.step().recording().runs()), scope));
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
