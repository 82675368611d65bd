package dev.flipbook.instruments.bisect;

import dev.flipbook.instruments.bisect.trial.Plan;
import dev.flipbook.instruments.bisect.trial.Trial;
import dev.flipbook.instruments.bisect.trial.Verdict;
import dev.flipbook.pipeline.FlipbookException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Runs the program, and keeps a tally for each plan.
 *
 * <p>A test that is not reliable usually misses a fault now and then. So one bad run makes a plan
 * bad, while it takes several good ones to make it good: more of them, once two have disagreed.
 */
final class Trials {
  /** A test that misses 3 faults in 10 gives this many more good runs in a row 1 time in 120. */
  private static final int CONFIRMATIONS = 4;

  private static final int REPEAT_WHEN_FLAKY = 4;

  private final Function<Plan, Trial> program;
  private final Consumer<String> progress;
  private final Map<Plan, Tally> tallies = new LinkedHashMap<>();
  private BiConsumer<Plan, String> onDisagreement = (plan, description) -> {};
  private int mostCompiles;
  private int repeat;
  private int count;
  private boolean flaky;
  private boolean unknownIsGood;

  /** The runs of one plan, by their verdicts. */
  static final class Tally {
    private final Map<Verdict, List<Trial>> runs = new EnumMap<>(Verdict.class);

    List<Trial> of(Verdict verdict) {
      return runs.computeIfAbsent(verdict, unused -> new ArrayList<>());
    }

    int count(Verdict verdict) {
      return of(verdict).size();
    }

    List<Trial> all() {
      return runs.values().stream().flatMap(List::stream).toList();
    }

    boolean hasGoodAndBad() {
      return count(Verdict.GOOD) > 0 && count(Verdict.BAD) > 0;
    }

    Trial first(Verdict verdict) {
      return of(verdict).get(0);
    }
  }

  Trials(Function<Plan, Trial> program, int repeat, Consumer<String> progress) {
    this.program = program;
    this.repeat = repeat;
    this.progress = progress;
  }

  private Trials(Function<Plan, Trial> program, Trials earlier) {
    this(program, earlier.repeat, earlier.progress);
    count = earlier.count;
    flaky = earlier.flaky;
  }

  /** Goes on with another program, whose test is this one's and so is no more reliable. */
  Trials next(Function<Plan, Trial> other) {
    return new Trials(other, this);
  }

  /** Has this called with a plan and its description, when a run of it disagrees with another. */
  void onDisagreement(BiConsumer<Plan, String> listener) {
    onDisagreement = listener;
  }

  /** Runs the program once. */
  Verdict run(Plan plan, String description) {
    Tally tally = tally(plan);
    int earlier = tally.all().size();
    Trial trial = runWithSteps(plan, description + (earlier > 0 ? ", again" : ""));
    Verdict verdict =
        unknownIsGood && trial.verdict() == Verdict.UNKNOWN ? Verdict.GOOD : trial.verdict();
    boolean disagrees = earlier > tally.count(verdict);
    tally.of(verdict).add(trial);
    if (disagrees) {
      noteContradiction();
      onDisagreement.accept(plan, description);
    }
    return verdict;
  }

  /**
   * No plan matters before the first optional step. So a run that never comes to it, as others did,
   * says nothing about its plan.
   */
  private Trial runWithSteps(Plan plan, String description) {
    for (boolean again = false; ; again = true) {
      Trial trial = program.apply(plan);
      int compiles = trial.compiles();
      mostCompiles = Math.max(mostCompiles, compiles);
      if (compiles > 0 || mostCompiles == 0 || trial.verdict() == Verdict.UNKNOWN) {
        report(description, trial.verdict().toString());
        return trial;
      }
      report(description, "no step ran");
      if (again) {
        throw cached("no step ran, though steps did in an earlier run", trial);
      }
    }
  }

  /** Throws if a trial with all passes on did fewer compiles than some other trial. */
  void requireEveryCompile(Trial all) {
    int compiles = all.compiles();
    if (compiles < mostCompiles) {
      throw cached(
          "no step ran in %s of the %s compiles of an earlier run"
              .formatted(mostCompiles - compiles, mostCompiles),
          all);
    }
  }

  private static FlipbookException cached(String symptom, Trial trial) {
    return StepSearch.stop(
        symptom
            + ". A build cache or an up-to-date check seems to skip the compile: make the command clean first, or turn the cache off",
        trial);
  }

  /** Counts and reports a run that follows no plan. */
  Verdict runApart(String description, Supplier<Verdict> run) {
    Verdict verdict = run.get();
    report(description, verdict.toString());
    return verdict;
  }

  private void report(String description, String result) {
    progress.accept("run " + ++count + ", " + description + ": " + result);
  }

  /** Runs a plan as often as it takes to go on searching, counting its earlier runs. */
  Verdict judge(Plan plan, String description) {
    return judge(plan, description, 0);
  }

  /** Runs a plan as often as it takes to tell the user that it is good. */
  Verdict confirm(Plan plan, String description) {
    return judge(plan, description, CONFIRMATIONS);
  }

  private Verdict judge(Plan plan, String description, int extra) {
    Tally tally = tally(plan);
    while (tally.count(Verdict.BAD) == 0) {
      if (tally.count(Verdict.UNKNOWN) > tally.count(Verdict.GOOD)) {
        return Verdict.UNKNOWN;
      }
      if (tally.count(Verdict.GOOD) >= repeat + extra) {
        return Verdict.GOOD;
      }
      run(plan, description);
    }
    return Verdict.BAD;
  }

  Tally tally(Plan plan) {
    return tallies.computeIfAbsent(plan, unused -> new Tally());
  }

  List<Plan> plans() {
    return List.copyOf(tallies.keySet());
  }

  void noteContradiction() {
    if (!flaky) {
      flaky = true;
      repeat = Math.max(repeat, REPEAT_WHEN_FLAKY);
      progress.accept("note: two runs disagree, so each trial is repeated from here on");
    }
  }

  /** Asks for more good runs, because as many as were asked for have misled the search. */
  void repeatMore() {
    repeat += 2;
  }

  /** From here on the only question is whether a plan is bad. */
  void countUnknownAsGood() {
    unknownIsGood = true;
    tallies
        .values()
        .removeIf(tally -> tally.count(Verdict.UNKNOWN) > 0 && tally.count(Verdict.BAD) == 0);
  }

  boolean isFlaky() {
    return flaky;
  }

  int count() {
    return count;
  }
}
