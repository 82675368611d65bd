package dev.flipbook.instruments.bisect;

import static java.util.stream.Collectors.groupingBy;

import dev.flipbook.instruments.bisect.trial.Plan;
import dev.flipbook.instruments.bisect.trial.RecordedStep;
import dev.flipbook.instruments.bisect.trial.StepOutput;
import dev.flipbook.instruments.bisect.trial.Trial;
import dev.flipbook.instruments.bisect.trial.Verdict;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Looks for a step that gives different outputs for the same input. Allowing a later step can then
 * seem to matter, when it only came together with the other output.
 *
 * <p>Two trials are compared at a step only if the same was allowed up to its end: they have one
 * plan, or neither had refused anything yet.
 */
final class Determinism {
  /** A step that has two outputs, equally likely, shows only one in this many 1 time in 128. */
  private static final int SAMPLES = 8;

  /** Each time, a suspect that has nothing to do with the verdict passes at most 1 time in 4. */
  private static final int MORE_PAIRS = 4;

  private final Trials trials;
  private final Set<Plan> examined = new HashSet<>();

  /** The outputs that one step gave for one input, each with the verdicts of its runs. */
  private record Outputs(String label, Map<String, Set<Verdict>> verdicts) {
    boolean vary() {
      return verdicts.size() > 1;
    }

    boolean decideTheVerdict() {
      return verdicts.values().stream().allMatch(each -> each.size() == 1)
          && verdicts.containsValue(Set.of(Verdict.GOOD))
          && verdicts.containsValue(Set.of(Verdict.BAD));
    }
  }

  Determinism(Trials trials) {
    this.trials = trials;
  }

  /**
   * Looks into a plan whose runs have disagreed.
   *
   * @throws NotDeterministicException if the output of some step tells its good runs from its bad
   */
  void explainDisagreement(Plan plan, String description) {
    if (!examined.add(plan) || deciding(plan).isEmpty()) {
      return;
    }
    // Among few runs, an output that does not matter may follow the verdict by chance.
    while (trials.tally(plan).all().size() < SAMPLES) {
      trials.run(plan, description);
    }
    Optional<Outputs> found = deciding(plan);
    if (found.isPresent()) {
      throw answer(found.get(), "the run was good with some and bad with others");
    }
  }

  /**
   * Gives the answer for a program whose verdict varies, if any step's output does.
   *
   * @param symptom how the verdict varies
   * @throws NotDeterministicException for the first such step
   */
  void blameAnyThatVaries(String symptom) {
    Optional<Outputs> found =
        Stream.concat(Stream.of(beforeRefusals()), trials.plans().stream().map(plan -> under(plan)))
            .flatMap(steps -> steps.values().stream())
            .filter(Outputs::vary)
            .findFirst();
    if (found.isPresent()) {
      throw answer(found.get(), symptom);
    }
  }

  /**
   * Compares what the suspect, and the steps before it, produced in the good and the bad runs.
   * Returns the first that is not deterministic. The runs that this takes may disagree with the
   * earlier ones, and the suspect must then be confirmed anew.
   */
  Optional<String> upTo(Boundary.Found<RecordedStep> suspect) {
    String label = suspect.item().label();
    List<StepOutput> outputs = trials.tally(suspect.firstBad()).first(Verdict.BAD).outputs();
    Optional<StepOutput> own = outputs.stream().filter(StepOutput::isFocus).findFirst();
    long samples = own.map(this::timesSeen).orElse((long) SAMPLES);
    for (; samples < SAMPLES && !trials.isFlaky(); samples++) {
      trials.run(suspect.firstBad(), "with " + label);
    }
    List<Map<String, Outputs>> comparable =
        List.of(beforeRefusals(), under(suspect.firstBad()), under(suspect.lastGood()));
    Optional<StepOutput> varying =
        outputs.subList(0, own.map(outputs::indexOf).orElse(outputs.size() - 1) + 1).stream()
            .filter(
                step ->
                    comparable.stream()
                        .flatMap(steps -> Stream.ofNullable(steps.get(step.placeAndInput())))
                        .anyMatch(Outputs::vary))
            .findFirst();
    if (varying.isPresent() && !varying.get().isFocus()) {
      for (int pair = 0; pair < MORE_PAIRS && !trials.isFlaky(); pair++) {
        trials.run(suspect.lastGood(), "without " + label);
        trials.run(suspect.firstBad(), "with " + label);
      }
    }
    return varying.map(step -> step.isFocus() ? label : step.label());
  }

  private long timesSeen(StepOutput step) {
    return everyTrial().stream()
        .filter(each -> each.outputs().stream().anyMatch(seen -> seen.place().equals(step.place())))
        .count();
  }

  private Optional<Outputs> deciding(Plan plan) {
    return under(plan).values().stream().filter(Outputs::decideTheVerdict).findFirst();
  }

  private Map<String, Outputs> under(Plan plan) {
    return collect(trials.tally(plan).all(), step -> true);
  }

  private Map<String, Outputs> beforeRefusals() {
    return collect(everyTrial(), step -> !step.afterRefusal());
  }

  private List<Trial> everyTrial() {
    return trials.plans().stream().flatMap(plan -> trials.tally(plan).all().stream()).toList();
  }

  /** The steps are in the order of their endings, so one comes before the step that called it. */
  private static Map<String, Outputs> collect(List<Trial> runs, Predicate<StepOutput> wanted) {
    Map<String, Outputs> steps = new LinkedHashMap<>();
    for (Trial trial : runs) {
      List<StepOutput> outputs = trial.outputs();
      // Two processes may have a step at one place, and other options for it.
      Map<String, List<StepOutput>> alike =
          outputs.stream().collect(groupingBy(StepOutput::placeAndInput));
      for (StepOutput step : outputs) {
        if (wanted.test(step)
            && alike.getOrDefault(step.placeAndInput(), List.of()).stream()
                .allMatch(other -> other.output().equals(step.output()))) {
          steps
              .computeIfAbsent(
                  step.placeAndInput(), unused -> new Outputs(step.label(), new HashMap<>()))
              .verdicts
              .computeIfAbsent(step.output(), unused -> EnumSet.noneOf(Verdict.class))
              .add(trial.verdict());
        }
      }
    }
    return steps;
  }

  private NotDeterministicException answer(Outputs step, String symptom) {
    return new NotDeterministicException(
        step.label,
        "it gave " + step.verdicts.size() + " different outputs for the same input, and " + symptom,
        trials.count());
  }
}
