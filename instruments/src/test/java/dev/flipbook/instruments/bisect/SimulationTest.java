package dev.flipbook.instruments.bisect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.flipbook.instruments.bisect.trial.Plan;
import dev.flipbook.instruments.bisect.trial.RecordedRewrite;
import dev.flipbook.instruments.bisect.trial.RecordedRun;
import dev.flipbook.instruments.bisect.trial.RecordedStep;
import dev.flipbook.instruments.bisect.trial.Recording;
import dev.flipbook.instruments.bisect.trial.Scope;
import dev.flipbook.instruments.bisect.trial.StepOutput;
import dev.flipbook.instruments.bisect.trial.Target;
import dev.flipbook.instruments.bisect.trial.Trial;
import dev.flipbook.instruments.bisect.trial.Verdict;
import dev.flipbook.pipeline.FlipbookException;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The search, on programs that are only a rule for which sets of steps are bad. */
class SimulationTest {
  private static final RecordedRun RUN = new RecordedRun("0", "", Set.of(), "");

  private record Simulated(Verdict verdict, Recording recording) implements Trial {
    @Override
    public int compiles() {
      return 1;
    }

    @Override
    public List<StepOutput> outputs() {
      return List.of();
    }

    @Override
    public String effect() {
      return "effect\n";
    }

    @Override
    public String effectSince(String before, String name) {
      return effect();
    }

    @Override
    public Optional<String> output() {
      return Optional.empty();
    }

    @Override
    public boolean focusEnded() {
      return true;
    }

    @Override
    public List<RecordedRewrite> rewrites() {
      return List.of();
    }

    @Override
    public String printed() {
      return "output";
    }
  }

  private record Rule(Function<Plan, Trial> program) implements Target {
    @Override
    public Trial run(Plan plan) {
      return program.apply(plan);
    }

    @Override
    public Verdict runUnwatched() {
      return run(Plan.ALL).verdict();
    }

    @Override
    public boolean allowsSubsets() {
      return true;
    }

    @Override
    public String whyNoStep() {
      return "";
    }
  }

  /** Steps whose labels are their numbers, of ten passes in turn. */
  private static Recording steps(int count, Predicate<Integer> changed) {
    return new Recording(
        List.of(RUN),
        IntStream.range(0, count)
            .mapToObj(
                i -> new RecordedStep("k" + i, RUN, "p" + i % 10, i, "" + i, "", changed.test(i)))
            .toList(),
        true,
        false);
  }

  private static Culprit search(
      Recording recording, int repeat, boolean minimal, Function<BitSet, Verdict> program) {
    Function<Plan, Trial> run =
        plan -> {
          BitSet on = new BitSet();
          (plan.othersOn() ? recording.steps() : List.<RecordedStep>of())
              .stream()
                  .filter(step -> !step.pass().equals(plan.passOff()))
                  .forEach(step -> on.set((int) step.number()));
          plan.exceptions().forEach(step -> on.flip((int) step.number()));
          return new Simulated(program.apply(on), recording);
        };
    Trials trials = new Trials(run, repeat, unused -> {});
    Search search = new Search(trials, new Rule(run));
    search.compareWithUnwatched();
    Search.Result found = search.run(minimal);
    return new Culprit(found, Scope.ALL, null, Object::toString, null, trials.count());
  }

  private static Culprit search(Recording recording, Function<BitSet, Verdict> program) {
    return search(recording, 1, false, program);
  }

  private static Verdict badIf(boolean bad) {
    return bad ? Verdict.BAD : Verdict.GOOD;
  }

  @ParameterizedTest
  @CsvSource({
    // How often the test catches the fault, and cries wolf; --repeat; least right; most wrong.
    "0.7, 0,   1, 0.90, 0.019",
    "0.7, 0,   5, 0.99, 0.005",
    "0.3, 0,   1, 0.5,  0.019",
    "1,   0.1, 1, 0,    0.019"
  })
  void aTestThatIsNotReliableSeldomBlamesTheInnocent(
      double catches, double criesWolf, int repeat, double leastRight, double mostWrong) {
    Recording recording = steps(1000, step -> true);
    Random random = new Random(18);
    int searches = 200;
    int right = 0;
    int wrong = 0;
    int runs = 0;
    for (int i = 0; i < searches; i++) {
      int faulty = random.nextInt(1000);
      try {
        Culprit culprit =
            search(
                recording,
                repeat,
                false,
                on -> badIf(random.nextDouble() < (on.get(faulty) ? catches : criesWolf)));
        right += culprit.step().equals("" + faulty) ? 1 : 0;
        wrong += culprit.step().equals("" + faulty) ? 0 : 1;
        runs += culprit.runs();
      } catch (FlipbookException e) {
        assertThat(e)
            .hasMessageMatching(
                "(?s)the command is (not repeatable|good with all|bad with every|\\w+ unwatched).*");
      }
    }
    System.out.printf(
        "catches %s, cries wolf %s, repeat %d: %d right and %d wrong of %d, in %d runs each%n",
        catches, criesWolf, repeat, right, wrong, searches, runs / Math.max(1, right + wrong));
    assertThat((double) right / searches).isGreaterThanOrEqualTo(leastRight);
    assertThat((double) wrong / searches).isLessThanOrEqualTo(mostWrong);
  }

  @Property(seed = "6", tries = 100)
  void anyStepIsFoundInAboutLogRuns(@ForAll @IntRange(max = 999) int faulty) {
    Culprit culprit = search(steps(1000, step -> true), on -> badIf(on.get(faulty)));
    assertThat(culprit.step()).isEqualTo("" + faulty);
    assertThat(culprit.runs()).isLessThanOrEqualTo(10 + 10);
  }

  @Property(seed = "7", tries = 200)
  void fiveChangingStepsAmongTwoHundredTakeThirteenRuns(@ForAll long seed) {
    Random random = new Random(seed);
    List<Integer> changing =
        random.ints(0, random.nextBoolean() ? 200 : 8).distinct().limit(5).boxed().toList();
    int faulty = changing.get(0);
    Culprit culprit = search(steps(200, changing::contains), on -> badIf(on.get(faulty)));
    assertThat(culprit.step()).isEqualTo("" + faulty);
    assertThat(culprit.runs()).isLessThanOrEqualTo(13);
  }

  @Property(seed = "8", tries = 100)
  void aStepThatSeemsToChangeNothingIsStillFound(@ForAll @IntRange(max = 199) int faulty) {
    assertThat(search(steps(200, step -> step % 40 == 7), on -> badIf(on.get(faulty))).step())
        .isEqualTo("" + faulty);
  }

  @Test
  void runsThatCannotTellAreWorkedAround() {
    Recording recording = steps(1000, step -> true);
    Culprit culprit =
        search(recording, on -> on.get(300) && !on.get(700) ? Verdict.UNKNOWN : badIf(on.get(123)));
    assertThat(culprit.step()).isEqualTo("123");
    assertThat(culprit.runs()).isLessThan(40);
    assertThatThrownBy(
            () ->
                search(recording, on -> on.length() == 124 ? Verdict.UNKNOWN : badIf(on.get(123))))
        .hasMessageContaining("one of 123 to 124");
  }

  @Property(seed = "9", tries = 50)
  void allStepsOfATrapAreNamed(@ForAll long seed) {
    Random random = new Random(seed);
    int[] trap = random.ints(0, 200).distinct().limit(1 + random.nextInt(4)).sorted().toArray();
    Culprit culprit =
        search(
            steps(200, step -> step % 2 == 0),
            1,
            true,
            on -> badIf(IntStream.of(trap).allMatch(on::get)));
    assertThat(culprit.smallestBadSet())
        .isEqualTo(IntStream.of(trap).mapToObj(i -> "" + i).toList());
  }

  @Test
  void aStepThatOnlyOutweighsAnotherIsDroppedFromTheSet() {
    // 3 and 9 are the trap. 1 disarms it, and 6 arms it again.
    Culprit culprit =
        search(
            steps(10, step -> true),
            1,
            true,
            on -> badIf(on.get(3) && on.get(9) && (!on.get(1) || on.get(6))));
    assertThat(culprit.smallestBadSet()).containsExactly("3", "9");
  }

  @ParameterizedTest
  @ValueSource(strings = {"BAD", "UNKNOWN"})
  void aNeededPassThatIsNotMarkedDoesNotEndTheSearch(Verdict without) {
    Culprit culprit =
        search(
            steps(200, step -> true),
            on -> !on.get(199) ? without : badIf(on.get(11) && on.get(123)));
    assertThat(culprit.render())
        .startsWith("first bad step: 123\nfound by leaving out")
        .contains("good without: p3, or p1\n");
  }

  @Test
  void aNeededPassMayBeWrongAtAnotherStep() {
    assertThat(search(steps(50, step -> true), on -> badIf(!on.get(49) || on.get(19))).step())
        .isEqualTo("19");
  }

  @Test
  void itSaysWhenNoStepCanBeBlamed() {
    Recording recording = steps(100, step -> true);
    assertThatThrownBy(() -> search(recording, on -> Verdict.GOOD))
        .hasMessageContaining("good with all passes on");
    assertThatThrownBy(() -> search(recording, on -> Verdict.BAD))
        .hasMessageContainingAll("bad with every optional pass off", "  output");
    AtomicInteger runs = new AtomicInteger();
    assertThatThrownBy(() -> search(recording, on -> badIf(runs.getAndIncrement() % 2 == 0)))
        .hasMessageContaining("not repeatable");
    runs.set(0);
    assertThatThrownBy(() -> search(recording, on -> badIf(runs.getAndIncrement() < 2)))
        .hasMessageContaining("not repeatable");
  }
}
