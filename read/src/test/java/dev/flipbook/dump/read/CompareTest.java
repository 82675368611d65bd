package dev.flipbook.dump.read;

import static org.assertj.core.api.Assertions.assertThat;

import dev.flipbook.pipeline.Flags;
import dev.flipbook.pipeline.Pass;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.pipeline.PassInfo;
import dev.flipbook.pipeline.Sequential;
import dev.flipbook.pipeline.StepHandle;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Where two runs first differ, and what is said about it. */
class CompareTest extends RecordedRuns {
  private static String firstDifference(Run a, Run b) {
    return a.compare(b, List.of()).step().map(RunStep::label).orElse("none");
  }

  @Test
  void compareLooksPastExtraPassesThatDidNothing() {
    Run run = run(INPUT, List.of(REDUCE, ZERO));
    assertThat(firstDifference(run, run(INPUT, List.of(IDLE, REDUCE, REDUCE, ZERO))))
        .isEqualTo("none");
    assertThat(firstDifference(run(INPUT, List.of(ZERO)), run)).isEqualTo("000_reduce");
    Run wrong = run(INPUT, List.of(IDLE, REDUCE, replacing("zero", "return %y", "return 1")));
    assertThat(firstDifference(run, wrong)).isEqualTo("001_zero");
    assertThat(run.compare(wrong, List.of(Pattern.compile("return \\d"))).step()).isEmpty();
    Pass<String> newline = Pass.of("idle", ir -> ir + "\n");
    assertThat(firstDifference(run("a", List.of(IDLE)), run("a", List.of(newline))))
        .isEqualTo("000_idle");
  }

  @Test
  void compareSaysThatTheInputsDifferAndFindsTheStepThatActedDifferently() {
    List<Pass<String>> passes = List.of(REDUCE, ZERO);
    Comparison result =
        run(INPUT, passes).compare(run(INPUT.replace("%y", "%z"), passes), List.of());
    assertThat(result.inputsDiffer()).isTrue();
    assertThat(result.step()).map(RunStep::label).contains("001_zero");
  }

  @Test
  void compareLinesUpUnitsThatThreadsReordered() {
    Run run = host(List.of("a", "b", "c"), "");
    assertThat(firstDifference(run, host(List.of("c", "a", "b"), ""))).isEqualTo("none");
    Comparison result = run.compare(host(List.of("c", "a", "b"), "b"), List.of());
    assertThat(result.inFirst()).map(RunStep::toString).contains("001_opt on b");
    assertThat(result.inSecond()).map(RunStep::toString).contains("002_opt on b");
    assertThat(
            run.between(run.steps().get(0), run.steps().get(1))
                .orElseThrow()
                .unified("", "", false))
        .contains(" a done\n-b\n+b done\n c\n");
  }

  private static String diff(Comparison result) {
    return result.change().orElseThrow().unified("a", "b", false);
  }

  private Run run(String flags, List<Pass<String>> passes, String input) {
    Path out = temporary.resolve("flagged" + flags.hashCode() + passes.hashCode());
    try (PassContext context =
        PassContext.builder()
            .flags(Flags.parse(flags, "test").with("dump", out.toString()))
            .enter()) {
      Sequential.of("all", passes).apply(input);
    } catch (IllegalStateException e) {
      assertThat(e).hasMessage("boom");
    }
    return open(out);
  }

  @Test
  void aStepOfOneRunIsShownAsTheChangeFromTheFirstRunToTheSecond() {
    Run with = run(INPUT, List.of(REDUCE));
    Run without = run(INPUT, List.of(IDLE));
    assertThat(diff(with.compare(without, List.of())))
        .contains("-  %t = shl %x, 1\n+  %t = mul %x, 2\n");
    Comparison reverse = without.compare(with, List.of());
    assertThat(diff(reverse)).contains("-  %t = mul %x, 2\n+  %t = shl %x, 1\n");
    assertThat(reverse.notes()).containsExactly("only " + paths.get(with) + " has this step");
    assertThat(reverse.inFirst()).isEmpty();
    assertThat(reverse.inputsDiffer()).isFalse();
  }

  @Test
  void aSkippedStepIsADifferenceThatSaysWhy() {
    Run all = run("", List.of(REDUCE, ZERO), INPUT);
    Run fewer = run("disable=zero", List.of(REDUCE, ZERO), INPUT);
    for (Comparison result :
        List.of(all.compare(fewer, List.of()), fewer.compare(all, List.of()))) {
      assertThat(result.step()).map(RunStep::label).contains("001_zero");
      assertThat(result.notes()).containsExactly("skipped in " + paths.get(fewer) + ": disabled");
    }
  }

  @Test
  void aFailureIsADifferenceUnlessBothRunsHaveIt() {
    Pass<String> crash =
        Pass.of(
            "zero",
            ir -> {
              throw new IllegalStateException("boom");
            });
    Run good = run("", List.of(IDLE, ZERO), INPUT);
    Run bad = run("", List.of(crash), INPUT);
    String failed = "in " + paths.get(bad) + " it failed: java.lang.IllegalStateException: boom";
    assertThat(good.compare(bad, List.of()).notes())
        .containsExactly(
            "in " + paths.get(bad) + " it is 000_zero",
            "in " + paths.get(good) + " it finished",
            failed);
    assertThat(bad.compare(run(INPUT, List.of(IDLE)), List.of()).notes()).contains(failed);
    Comparison same = bad.compare(bad, List.of());
    assertThat(same.step()).isEmpty();
    assertThat(same.notes()).isEmpty();
  }

  @Test
  void stepsWithNoIrAreCountedAndNotTakenToAgree() {
    Run filtered = run("dump-pass=zero", List.of(REDUCE, ZERO), INPUT);
    Comparison result = filtered.compare(run("", List.of(REDUCE, ZERO), INPUT), List.of());
    assertThat(result.step()).isEmpty();
    assertThat(result.notes()).containsExactly("steps that have no IR to compare: 1");
    Run other = run("", List.of(replacing("reduce", "mul", "add"), ZERO), INPUT);
    assertThat(filtered.compare(other, List.of()).notes())
        .startsWith("the inputs, or steps with no IR, already differ");
  }

  @Test
  void inputsThatDifferAreReportedEvenIfNoStepIsToBlame() {
    Run run = run(INPUT, List.of(REDUCE));
    assertThat(run.compare(run(INPUT + "// more\n", List.of(REDUCE)), List.of()).notes())
        .containsExactly("the inputs already differ", "every step did the same in both runs");
    Comparison healed = run.compare(run(REDUCE.apply(INPUT), List.of(REDUCE)), List.of());
    assertThat(healed.notes()).last().asString().contains("this step made them the same");
    assertThat(diff(healed)).contains("+  %t = shl %x, 1");
  }

  @Test
  void stepsThatRemoveOrAddOtherLinesDidDifferentWork() {
    Run run = run("x\n", List.of(Pass.of("p", ir -> "a\n")));
    for (Run other :
        List.of(
            run("y\n", List.of(Pass.of("p", ir -> "a\nb\n"))),
            run("y\nx\n", List.of(Pass.of("p", ir -> "y\nb\n"))))) {
      assertThat(run.compare(other, List.of()).notes())
          .containsExactly("the inputs already differ");
    }
  }

  @Test
  void whatIsIgnoredStaysOutOfTheDiff() {
    Run run = run("in\n", List.of(Pass.of("p", ir -> "at 0x1\nold\nend\n")));
    Run other = run("in\n", List.of(Pass.of("p", ir -> "at 0x2\nnew\nend\n")));
    assertThat(diff(run.compare(other, List.of(Pattern.compile("0x\\d")))))
        .endsWith(" at 0x2\n-old\n+new\n end\n");
  }

  @Test
  void lineEndsAreADifferenceInOurOwnDumps() {
    Run run = run("", List.of(Pass.of("p", ir -> "a\n")));
    assertThat(diff(run.compare(run("", List.of(Pass.of("p", ir -> "a\r\n"))), List.of())))
        .isEqualTo("only the line ends differ\n");
  }

  @Test
  void aUnitThatOnlyOneRunMadeIsADifference() {
    Function<List<String>, Run> parse =
        units ->
            Run.open(
                record(
                    context ->
                        units.forEach(
                            unit -> {
                              StepHandle step =
                                  context.ask(PassInfo.of("parse"), unit, null, () -> null);
                              step.begin(() -> null);
                              step.end(() -> unit);
                            })));
    Run one = parse.apply(List.of("a"));
    assertThat(one.compare(parse.apply(List.of("a", "b")), List.of()).step())
        .map(RunStep::unit)
        .contains("b");
    assertThat(firstDifference(one, parse.apply(List.of("a", "a")))).isEqualTo("none");
  }
}
