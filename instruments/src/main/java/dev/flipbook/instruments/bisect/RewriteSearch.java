package dev.flipbook.instruments.bisect;

import dev.flipbook.instruments.bisect.trial.Plan;
import dev.flipbook.instruments.bisect.trial.RecordedRewrite;
import dev.flipbook.instruments.bisect.trial.Trial;
import dev.flipbook.instruments.bisect.trial.Verdict;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Goes on inside the bad step, by allowing prefixes of its rewrites. */
final class RewriteSearch {
  private static final String DIFFER = "the step's rewrites differ between runs";

  private final Trials trials;
  private final Plan badStep;
  private final Set<Plan> tried = new LinkedHashSet<>();

  /**
   * The rewrite and what it alone did; or else why none is named, if the step has any.
   *
   * @param byUnit whether the prefixes were of the rewrites in the order of their units
   */
  record Result(
      Boundary.@Nullable Found<RecordedRewrite> found,
      String effect,
      boolean byUnit,
      String whyNone) {
    static Result none(String why) {
      return new Result(null, "", false, why);
    }
  }

  private RewriteSearch(Trials trials, Plan badStep) {
    this.trials = trials;
    this.badStep = badStep;
  }

  static Result run(Trials trials, Plan badStep) {
    List<RecordedRewrite> asked = trials.tally(badStep).first(Verdict.BAD).rewrites();
    if (!agree(trials.tally(badStep), asked, asked)) {
      return Result.none(DIFFER);
    }
    if (asked.isEmpty()) {
      return Result.none("");
    }
    // In the order of the units the answer is the same on any number of threads. But a step that
    // maps twice may have rewrites that depend on those of a later unit, and then only the order
    // in which they were asked gives prefixes that repeat.
    List<RecordedRewrite> byUnit =
        asked.stream()
            .sorted(Comparator.comparing(RecordedRewrite::position, RecordedRewrite.BY_POSITION))
            .toList();
    return new RewriteSearch(trials, badStep)
        .among(byUnit, true)
        .or(
            () ->
                byUnit.equals(asked)
                    ? Optional.empty()
                    : new RewriteSearch(trials, badStep).among(asked, false))
        .orElse(Result.none(DIFFER));
  }

  /** Returns nothing if some run did not ask about the rewrites that it was allowed. */
  private Optional<Result> among(List<RecordedRewrite> rewrites, boolean byUnit) {
    Result result;
    try {
      result =
          Boundary.find(
                  trials,
                  rewrites,
                  new Boundary.Kind<>(
                      "rewrite",
                      "every rewrite of that step refused",
                      this::plan,
                      RecordedRewrite::name,
                      unused -> true))
              .map(found -> new Result(found, effect(found), byUnit, ""))
              .orElseGet(this::notGoodWithNone);
    } catch (Boundary.Inconclusive e) {
      result = Result.none(String.valueOf(e.getMessage()));
    }
    return tried.stream()
            .allMatch(
                plan -> agree(trials.tally(plan), Objects.requireNonNull(plan.rewrites()), null))
        ? Optional.of(result)
        : Optional.empty();
  }

  private Plan plan(List<RecordedRewrite> allowed) {
    Plan plan = badStep.withRewrites(allowed);
    tried.add(plan);
    return plan;
  }

  private Result notGoodWithNone() {
    return Result.none(
        trials.tally(plan(List.of())).count(Verdict.BAD) > 0
            ? "the step is bad with all of its rewrites refused"
            : "the command can't tell with all of the step's rewrites refused");
  }

  /**
   * Returns whether each run asked about the expected rewrites. A step that failed or hung may have
   * stopped short of some, but must not have meant something else by one of their names.
   *
   * @param all what a run must ask about and no more, if that is known
   */
  private static boolean agree(
      Trials.Tally tally, List<RecordedRewrite> expected, @Nullable List<RecordedRewrite> all) {
    for (Verdict verdict : Verdict.values()) {
      for (Trial trial : tally.of(verdict)) {
        Map<String, RecordedRewrite> asked = new HashMap<>();
        trial.rewrites().forEach(rewrite -> asked.put(rewrite.key(), rewrite));
        boolean ended = trial.focusEnded();
        if ((ended && all != null && asked.size() != all.size())
            || !expected.stream()
                .allMatch(
                    each ->
                        asked.containsKey(each.key())
                            ? each.equals(asked.get(each.key()))
                            : !ended)) {
          return false;
        }
      }
    }
    return true;
  }

  private String effect(Boundary.Found<RecordedRewrite> found) {
    Trial with = trials.tally(found.firstBad()).first(Verdict.BAD);
    Optional<String> before = trials.tally(found.lastGood()).first(Verdict.GOOD).output();
    Optional<String> after = with.output();
    String name = found.item().name();
    return before.isEmpty() || after.isEmpty()
        ? with.effect()
        : with.effectSince(before.get(), name);
  }
}
