package dev.flipbook.instruments.bisect;

import dev.flipbook.instruments.bisect.trial.Build;
import dev.flipbook.instruments.bisect.trial.Plan;
import dev.flipbook.instruments.bisect.trial.RecordedStep;
import dev.flipbook.instruments.bisect.trial.Recording;
import dev.flipbook.instruments.bisect.trial.Target;
import dev.flipbook.instruments.bisect.trial.Trial;
import dev.flipbook.instruments.bisect.trial.Verdict;
import dev.flipbook.pipeline.FlipbookException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Finds the first bad step. It records the optional steps, and allows prefixes of them. If the
 * program needs a pass that it did not mark as mandatory, no short prefix is good, and the search
 * leaves out one pass at a time instead.
 */
final class StepSearch {
  static final String ALL_OFF = "every optional pass off";
  static final String ALL_ON = "all passes on";

  /** Each costs a run. */
  private static final int MOST_SINGLE_STEPS = 100;

  private final Trials trials;
  private final Target target;
  private final Recording recording;

  /**
   * The step, and how it was found.
   *
   * @param leftOut the passes without which the program is good, if the search went by those
   */
  record Result(Boundary.Found<RecordedStep> found, Recording recording, List<String> leftOut) {
    boolean isByPrefix() {
      return leftOut.isEmpty();
    }
  }

  private StepSearch(Trials trials, Target target, Recording recording) {
    this.target = target;
    this.trials = trials;
    this.recording = recording;
  }

  /**
   * Searches.
   *
   * @throws FlipbookException if no step can be blamed, saying why
   */
  static Result run(Trials trials, Target target) {
    Result result = new StepSearch(trials, target, record(trials, target)).search();
    if (trials.tally(result.found.firstBad()).first(Verdict.BAD).effect().isEmpty()) {
      // The step that seems to matter was never reached.
      throw Boundary.notRepeatable();
    }
    if (trials.isFlaky() && result.recording.keysMayRace()) {
      throw new FlipbookException(
          "the command is not repeatable: several threads run the same passes with no unit, so a step of one run can't be found in the next. Use one thread, or name each compile's context, or give the profile a 'unit'");
    }
    return result;
  }

  /** Lists the decisions, and throws unless the program is bad with all of them. */
  static Recording record(Trials trials, Target target) {
    Verdict verdict = trials.confirm(Plan.ALL, ALL_ON);
    Trial all = trials.tally(Plan.ALL).first(verdict);
    Recording recording = all.recording();
    if (verdict == Verdict.GOOD) {
      trials.requireEveryCompile(all);
      throw new FlipbookException(
          "the command is good with all passes on, so there is nothing to find");
    }
    if (verdict == Verdict.UNKNOWN) {
      throw stop("the command can't tell with all passes on", all);
    }
    if (recording.steps().isEmpty()) {
      throw stop("the command is bad, but it ran no optional pass. " + target.whyNoStep(), all);
    }
    return recording;
  }

  private Result search() {
    return among(recording.steps(), ALL_OFF, Plan::only)
        .map(found -> new Result(found, recording, List.of()))
        .or(
            () ->
                target.allowsSubsets()
                    ? leavingOutPasses().or(this::leavingOutSteps)
                    : Optional.empty())
        .orElseThrow(this::nothingHelps);
  }

  /** Of several passes that matter, the last to act is blamed, as it would be among prefixes. */
  private Optional<Result> leavingOutPasses() {
    List<String> cures =
        changing().stream()
            .map(RecordedStep::pass)
            .distinct()
            .filter(pass -> isGood(Plan.onlyOfPass(pass, List.of()), "without " + pass))
            .collect(Collectors.toList());
    while (!cures.isEmpty()) {
      String pass = cures.remove(cures.size() - 1);
      Optional<Boundary.Found<RecordedStep>> found =
          among(
              recording.steps().stream().filter(step -> step.pass().equals(pass)).toList(),
              "without " + pass,
              steps -> Plan.onlyOfPass(pass, steps));
      if (found.isPresent()) {
        cures.removeIf(
            other ->
                trials.confirm(Plan.onlyOfPass(other, List.of()), "without " + other)
                    != Verdict.GOOD);
        cures.add(0, pass);
        return Optional.of(new Result(found.get(), recording, cures));
      }
    }
    return Optional.empty();
  }

  /** A pass may be needed at one step, and be wrong at another. */
  private Optional<Result> leavingOutSteps() {
    Map<String, Long> stepsOfPass =
        changing().stream()
            .collect(Collectors.groupingBy(RecordedStep::pass, Collectors.counting()));
    List<RecordedStep> steps =
        changing().stream().filter(step -> stepsOfPass.getOrDefault(step.pass(), 0L) > 1).toList();
    for (int i = steps.size() - 1; i >= 0 && steps.size() <= MOST_SINGLE_STEPS; i--) {
      RecordedStep step = steps.get(i);
      Optional<Boundary.Found<RecordedStep>> found =
          among(
              List.of(step),
              "without " + step.label(),
              allowed -> allowed.isEmpty() ? Plan.allBut(step) : Plan.allWithFocus(step));
      if (found.isPresent()) {
        return Optional.of(new Result(found.get(), recording, List.of(step.label())));
      }
    }
    return Optional.empty();
  }

  private List<RecordedStep> changing() {
    return recording.steps().stream().filter(RecordedStep::changed).toList();
  }

  private boolean isGood(Plan plan, String description) {
    return trials.judge(plan, description) == Verdict.GOOD;
  }

  private Optional<Boundary.Found<RecordedStep>> among(
      List<RecordedStep> steps, String none, Function<List<RecordedStep>, Plan> plan) {
    return Boundary.find(
        trials,
        steps,
        new Boundary.Kind<>(
            target instanceof Build ? "file" : "step",
            none,
            plan,
            RecordedStep::label,
            RecordedStep::changed));
  }

  private FlipbookException nothingHelps() {
    Trials.Tally none = trials.tally(Plan.NONE);
    if (none.count(Verdict.GOOD) > 0) {
      return Boundary.notRepeatable();
    }
    // A cache may have kept the bad result of one compile, while others were done each time.
    List<Trial> again = trials.tally(Plan.ALL).of(trials.run(Plan.ALL, ALL_ON));
    trials.requireEveryCompile(again.get(again.size() - 1));
    if (trials.tally(Plan.ALL).hasGoodAndBad()) {
      return Boundary.notRepeatable();
    }
    boolean leftOut = target.allowsSubsets();
    return none.count(Verdict.BAD) > 0
        ? stop(
            "the command is bad with every optional pass off, "
                + (leftOut ? "and with any one left out, " : "")
                + "so the fault is in a mandatory or needed pass, or outside the passes"
                + (target.whatStaysOn().isEmpty() ? "" : ".\n" + target.whatStaysOn()),
            none.first(Verdict.BAD))
        : stop(
            "the command can't tell with every optional pass off"
                + (leftOut ? ", and is not good with any one left out" : ""),
            none.first(Verdict.UNKNOWN));
  }

  static FlipbookException stop(String reason, Trial trial) {
    String printed = trial.printed();
    return new FlipbookException(
        reason
            + (printed.isBlank()
                ? ""
                : "\nIts output ended:\n" + printed.indent(2).stripTrailing()));
  }
}
