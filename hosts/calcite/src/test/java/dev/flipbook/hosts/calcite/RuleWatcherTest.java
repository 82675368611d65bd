package dev.flipbook.hosts.calcite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.flipbook.dump.DumpIR;
import dev.flipbook.dump.read.Run;
import dev.flipbook.dump.read.RunStep;
import dev.flipbook.hosts.calcite.Queries.Planners;
import dev.flipbook.instruments.PassTimingInstrument;
import dev.flipbook.instruments.bisect.Bisect;
import dev.flipbook.instruments.bisect.Culprit;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.pipeline.Step;
import dev.flipbook.testing.Manual;
import dev.flipbook.viewer.Viewer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class RuleWatcherTest {
  private static final String PAGE = "docs/hosts.md";

  @TempDir Path directory;

  /** A planted rule that acts on the filter of the customers' segment. */
  private static final class Planted extends RelOptRule {
    private final Consumer<RelOptRuleCall> action;

    @SuppressWarnings("deprecation") // The other way to make a rule needs generated code.
    Planted(Consumer<RelOptRuleCall> action) {
      super(operand(LogicalFilter.class, any()), "Planted");
      this.action = action;
    }

    @Override
    public void onMatch(RelOptRuleCall call) {
      if (call.<LogicalFilter>rel(0).getCondition().toString().contains("BUILDING")) {
        action.accept(call);
      }
    }
  }

  private static String planWith(RelOptRule rule, String planner) {
    List<RelOptRule> planted = List.of(rule);
    return Queries.plan(
        Queries.JOIN,
        Planners.WATCHED,
        planner.equals("hep") ? planted : List.of(),
        planner.equals("hep") ? List.of() : planted);
  }

  private PassContext dumping(String name) {
    return PassContext.builder()
        .instruments(DumpIR.builder(directory.resolve(name)).onlyChanged().build())
        .enter();
  }

  static List<String> queries() {
    return Queries.ALL;
  }

  @ParameterizedTest
  @MethodSource("queries")
  void watchingChangesNoPlanAndTwoRunsAgree(String sql) {
    String plain = Queries.plan(sql, Planners.PLAIN);
    try (PassContext context = dumping("a")) {
      assertThat(Queries.plan(sql, Planners.WATCHED)).isEqualTo(plain);
    }
    try (PassContext context = dumping("b")) {
      assertThat(Queries.plan(sql, Planners.ATTACHED)).isEqualTo(plain);
    }
    try (Run a = Run.open(directory.resolve("a"));
        Run b = Run.open(directory.resolve("b"))) {
      assertThat(a.textAfter(a.select("volcano").get(0))).contains(plain);
      assertThat(b.textAfter(b.select("volcano").get(0))).contains(plain);
      assertThat(b.steps()).hasSizeGreaterThan(20).allMatch(step -> step.failure().isEmpty());
      assertThat(a.compare(b, List.of()).step()).isEmpty();
    }
  }

  @Test
  void hepsChangeBelongsToTheRuleThatMadeIt() throws IOException {
    try (PassContext context = dumping("run")) {
      Queries.plan(Queries.JOIN, Planners.WATCHED);
    }
    try (Run run = Run.open(directory.resolve("run"))) {
      RunStep step =
          run.find(Pattern.compile("Join\\(condition=\\[="))
              .map(found -> found.step())
              .filter(found -> found.parent().isPresent())
              .findFirst()
              .orElseThrow();
      assertThat(step.name()).isEqualTo("FilterIntoJoinRule");
      assertThat(step.remarks()).singleElement().asString().contains("produced Logical");
      Files.writeString(directory.resolve("run.html"), Viewer.toHtml(run));
    }
  }

  @Test
  void theManualShowsARealRun() {
    try (PassContext context = PassContext.builder().instruments(new DumpIR(directory)).enter()) {
      Queries.plan(Queries.JOIN, Planners.WATCHED);
    }
    try (Run run = Run.open(directory)) {
      assertThat(Manual.output(PAGE, "flipbook log out").stream().skip(1))
          .allSatisfy(
              line -> {
                String[] cells = line.strip().split(" +|#", -1);
                assertThat(run.steps().get(Integer.parseInt(cells[0])).name()).isEqualTo(cells[1]);
              });
      assertThat(run.textAfter(run.steps().get(1)).orElseThrow().lines())
          .containsAll(Manual.diffLines(PAGE, "flipbook diff out 2", '-'));
      assertThat(run.textAfter(run.steps().get(2)).orElseThrow().lines())
          .containsAll(Manual.diffLines(PAGE, "flipbook diff out 2", '+'));
    }
  }

  @Test
  void aDisabledRuleIsAsIfCalcitesOwnFilterExcludedIt() {
    Planners filtered =
        new Planners(
            Planners.PLAIN.hep(),
            () -> {
              var planner = Planners.PLAIN.volcano().get();
              planner.setRuleDescExclusionFilter(Pattern.compile("EnumerableJoinRule.*"));
              return planner;
            });
    try (PassContext context = PassContext.builder().disable("EnumerableJoinRule").enter()) {
      assertThat(Queries.plan(Queries.JOIN, Planners.WATCHED))
          .isEqualTo(Queries.plan(Queries.JOIN, filtered))
          .isNotEqualTo(Queries.plan(Queries.JOIN, Planners.PLAIN));
      assertThatThrownBy(() -> Queries.plan(Queries.JOIN, Planners.ATTACHED))
          .hasStackTraceContaining("use WatchedVolcanoPlanner");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"hep", "volcano"})
  void aRuleThatThrowsIsBlamedAndTheRunIsWhole(String planner) {
    RuntimeException thrown = new IllegalStateException("planted");
    PassTimingInstrument timing = new PassTimingInstrument();
    try (PassContext context =
        PassContext.builder().instruments(timing, new DumpIR(directory)).enter()) {
      Throwable caught =
          catchThrowable(
              () ->
                  planWith(
                      new Planted(
                          call -> {
                            throw thrown;
                          }),
                      planner));
      assertThat(planner.equals("hep") ? caught : caught.getCause()).isSameAs(thrown);
      assertThat(context.lastFailedStep().map(Step::name)).contains("Planted");
      assertThat(Step.current()).isEmpty();
    }
    assertThat(timing.render()).contains(planner + ": ", "\tPlanted: ");
    try (Run run = Run.open(directory)) {
      assertThat(run.steps())
          .filteredOn(step -> step.failure().isPresent())
          .extracting(RunStep::name)
          .containsExactly(planner, "Planted");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"hep", "volcano"})
  void bisectionFindsTheRuleThatLosesAFilter(String planner) {
    Planted faulty = new Planted(call -> call.transformTo(call.<LogicalFilter>rel(0).getInput()));
    Culprit culprit = Bisect.of(() -> planWith(faulty, planner).contains("BUILDING")).run();
    assertThat(culprit.step()).endsWith("_Planted");
    assertThat(culprit.optionalSteps()).isGreaterThan(10);
  }
}
