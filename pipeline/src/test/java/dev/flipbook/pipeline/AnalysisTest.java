package dev.flipbook.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;

/** When an analysis is computed, kept and dropped. The log lists the computations. */
class AnalysisTest extends Fixture {
  /** A mutable unit that can't be printed, so that a test fails if anything tries. */
  private static final class Unit {
    final String name;
    final List<Unit> parts;
    int size;

    Unit(String name, Unit... parts) {
      this.name = name;
      this.parts = List.of(parts);
    }
  }

  private final Analysis<Unit, Integer> size =
      Analysis.of("size", unit -> computed("size", unit, unit.size));
  private final Analysis<Unit, Integer> twice =
      Analysis.withScope(
          "twice", (unit, scope) -> computed("twice", unit, 2 * scope.analysis(size, unit)));
  private final Analysis<Unit, Integer> total =
      Analysis.of(
          "total",
          unit -> computed("total", unit, unit.parts.stream().mapToInt(part -> part.size).sum()));

  private final Unit f = new Unit("f");
  private final Unit g = new Unit("g");
  private final Unit module = new Unit("m", f, g);
  private final Pass<Unit> grow = pass(PassInfo.of("grow"), (unit, scope) -> unit.size++);

  private int computed(String analysis, Unit unit, int value) {
    log.add(analysis + "(" + unit.name + ")");
    return value;
  }

  private static Pass<Unit> pass(PassInfo info, BiConsumer<Unit, Scope> body) {
    return Pass.withScope(
        info,
        (unit, scope) -> {
          body.accept(unit, scope);
          return unit;
        });
  }

  private static Pass<Unit> idle(BiConsumer<Unit, Scope> body) {
    return pass(
        PassInfo.of("idle").reportingChanges(), body.andThen((unit, scope) -> scope.unchanged()));
  }

  private static Pass<Unit> ask(Analysis<Unit, ?> analysis) {
    return idle((unit, scope) -> scope.analysis(analysis, unit));
  }

  private static Pass<Unit> preserving(Analysis<?, ?>... analyses) {
    return pass(PassInfo.of("keep").preserving(analyses), (unit, scope) -> {});
  }

  @SafeVarargs
  @SuppressWarnings("varargs")
  private static ForEach<Unit, Unit> each(Pass<Unit>... passes) {
    return ForEach.of("part", unit -> unit.parts, unit -> unit.name, Sequential.of("s", passes));
  }

  @SafeVarargs
  @SuppressWarnings("varargs")
  private String computations(Pass<Unit>... passes) {
    log.clear();
    Sequential.of("s", passes).apply(module);
    return String.join(" ", log);
  }

  @Test
  void aResultIsKeptOnlyIfPreservedAndFallsWithOneThatItUsed() {
    assertThat(computations(ask(twice), preserving(size, twice), ask(twice)))
        .isEqualTo("size(m) twice(m)");
    assertThat(computations(ask(twice), preserving(size), ask(twice)))
        .isEqualTo("size(m) twice(m) twice(m)");
    assertThat(computations(ask(twice), preserving(twice), ask(twice)))
        .isEqualTo("size(m) twice(m) size(m) twice(m)");
    assertThat(computations(ask(size), grow, ask(size))).isEqualTo("size(m) size(m)");
  }

  @Test
  void aFailedStepKeepsNothingThoughItSaidSo() {
    Pass<Unit> fail =
        pass(
            PassInfo.of("fail").preserving(size),
            (unit, scope) -> {
              throw new IllegalStateException();
            });
    Pass<Unit> survive =
        idle(
            (unit, scope) ->
                assertThatThrownBy(() -> fail.apply(unit))
                    .isInstanceOf(IllegalStateException.class));
    assertThat(computations(ask(size), survive, ask(size))).isEqualTo("size(m) size(m)");
  }

  @Test
  void aPassCanDropResultsHalfway() {
    Pass<Unit> pass =
        idle(
            (unit, scope) -> {
              for (Unit changed : List.of(f, module, f)) {
                scope.analysis(size, f);
                scope.analysis(size, g);
                scope.invalidate(changed);
              }
            });
    assertThat(computations(pass)).isEqualTo("size(f) size(g) size(f) size(f) size(g)");
  }

  @Test
  void aFunctionsResultsLastFromOneForEachToTheNextAndFallAlone() {
    Pass<Unit> growF =
        pass(
            PassInfo.of("growF"),
            (unit, scope) -> {
              if (unit != f) {
                scope.unchanged();
              }
            });
    Pass<Unit> askForParts =
        idle((unit, scope) -> unit.parts.forEach(part -> scope.analysis(size, part)));
    assertThat(
            computations(
                each(ask(size)), preserving(size), each(growF), askForParts, each(ask(size))))
        .isEqualTo("size(f) size(g) size(f)");
    assertThat(computations(each(ask(size)), grow, each(ask(size))))
        .isEqualTo("size(f) size(g) size(f) size(g)");
  }

  @Test
  void whatAFunctionAskedOfItsSiblingIsNotKeptForLater() {
    List<Integer> seen = new ArrayList<>();
    Pass<Unit> readG =
        idle(
            (unit, scope) -> {
              if (unit == f) {
                seen.add(scope.analysis(size, g));
              }
            });
    Pass<Unit> growG =
        pass(
            PassInfo.of("growG"),
            (unit, scope) -> {
              if (unit == g) {
                g.size++;
              } else {
                scope.unchanged();
              }
            });
    computations(each(readG, growG), each(readG));
    assertThat(seen).containsExactly(0, 1);
  }

  @Test
  void theModulesResultsAreReadOnlyInsideAForEach() {
    Pass<Unit> read =
        idle(
            (unit, scope) ->
                assertThat(scope.outer(total)).isEqualTo(scope.analysis(total, module)));
    assertThat(computations(each(read, preserving(total)).using(total), ask(total)))
        .isEqualTo("total(m)");
    assertThat(computations(ask(total), each(read, grow), ask(total)))
        .isEqualTo("total(m) total(m)");
    assertThatThrownBy(() -> computations(each(read)))
        .hasMessageContainingAll("'total' was not computed before", "ForEach.using");
    assertThatThrownBy(() -> computations(read)).hasMessageContaining("not inside a ForEach");
  }

  @Test
  void aFunctionsResultFallsWithTheModulesThatItUsed() {
    Analysis<Unit, Integer> share =
        Analysis.withScope("share", (unit, scope) -> computed("share", unit, scope.outer(total)));
    assertThat(
            computations(
                each(ask(share), preserving(share)).using(total), each(ask(share)).using(total)))
        .isEqualTo("total(m) share(f) share(g) total(m) share(f) share(g)");
  }

  @Test
  void anImmutableUnitsResultsStayWhileItIsTheSameObject() {
    AtomicInteger computed = new AtomicInteger();
    Analysis<String, Integer> count = Analysis.of("count", text -> computed.incrementAndGet());
    Pass<String> ask =
        Pass.withScope(PassInfo.of("ask"), (ir, scope) -> scope.analysis(count, ir) > 0 ? ir : "");
    Pass<String> copy =
        Pass.of(PassInfo.of("copy").preserving(count), ir -> String.valueOf(ir.toCharArray()));
    Sequential.of("s", ask, ask, copy, ask, ask).apply("a");
    assertThat(computed).hasValue(2);
  }

  @Test
  void aRollbackToCopiesThatPrintAlikeGetsAFreshResult() {
    Analysis<List<StringBuilder>, StringBuilder> first = Analysis.of(nodes -> nodes.get(0));
    Pass<List<StringBuilder>> ask =
        Pass.withScope(
            PassInfo.of("ask"),
            (nodes, scope) -> {
              assertThat(scope.analysis(first, nodes)).isSameAs(nodes.get(0));
              nodes.replaceAll(StringBuilder::new);
              return nodes;
            });
    Sequential.of("s", ask, ask).apply(new ArrayList<>(List.of(new StringBuilder("a"))));
  }

  @Test
  void nothingOutlivesThePipelineOrAHostsStep() {
    assertThat(computations(ask(size))).isEqualTo(computations(ask(size))).isEqualTo("size(m)");
    log.clear();
    try (PassContext context = context().build()) {
      for (int i = 0; i < 2; i++) {
        StepHandle step = context.ask(PassInfo.of("h"), "f", null, () -> f);
        step.run(
            () -> f,
            () -> f.size = step.scope().analysis(size, f) + step.scope().analysis(size, f));
      }
    }
    assertThat(log).containsExactly("size(f)", "size(f)");
  }

  @Test
  void aPassAppliedInAHookLeavesTheResultsAlone() {
    PassInstrument busy =
        new PassInstrument() {
          @Override
          public void afterPass(Step step, IrView ir) {
            grow.apply(new Unit("scratch"));
          }
        };
    try (PassContext context = context(busy).enter()) {
      assertThat(computations(Fixpoint.of("f", ask(size)), ask(size))).isEqualTo("size(m)");
    }
    assertThat(warnings).isEmpty();
  }

  @Test
  void aFixpointBelievesPassesThatReportTheirChanges() {
    Pass<Unit> upToThree =
        pass(
            PassInfo.of("upToThree").reportingChanges(),
            (unit, scope) -> {
              grow.apply(new Unit("scratch"));
              if (unit.size == 3) {
                scope.unchanged();
              } else {
                unit.size++;
              }
            });
    try (PassContext context = context().threads(2).enter()) {
      Fixpoint.of("f", each(upToThree)).apply(module);
      Fixpoint.of("f", ask(size), upToThree).withBound(2).apply(module);
    }
    assertThat(List.of(f.size, g.size, module.size)).containsExactly(3, 3, 2);
    assertThat(warnings)
        .containsExactly(
            "fixpoint 'f' reached its bound of 2 rounds; still changing the IR: upToThree");
  }

  @Test
  void anAnalysisThatNeedsItselfIsAnError() {
    List<Analysis<Unit, Integer>> self = new ArrayList<>();
    self.add(Analysis.withScope("loop", (unit, scope) -> scope.analysis(self.get(0), unit)));
    assertThatThrownBy(() -> computations(ask(self.get(0))))
        .hasMessageEndingWith("needs its own result: loop uses loop");
  }

  private void check(Pass<Unit> pipeline) {
    try (PassContext context =
        context()
            .threads(2)
            .adapter(IrAdapter.of(Unit.class, "u", unit -> "" + unit.size))
            .flags(Flags.parse("check-analyses", "test"))
            .enter()) {
      pipeline.apply(module);
    }
  }

  @Test
  void theCheckNamesThePassThatWasWrong() {
    Pass<Unit> liar =
        pass(PassInfo.of("liar").preserving(size, total), (unit, scope) -> unit.size++);
    check(each(ask(twice), preserving(size), grow, liar).using(total));
    assertThatThrownBy(() -> check(each(ask(size), liar)))
        .isInstanceOf(StepRejectedException.class)
        .hasMessage(
            "step 001_liar on f preserves the analysis 'size', but the result is no longer true:\n  kept:  2\n  fresh: 3");
    assertThatThrownBy(() -> check(each(liar).using(total)))
        .hasMessageStartingWith("step 001_liar on f preserves the analysis 'total'");
    assertThatThrownBy(() -> check(idle((unit, scope) -> unit.size++)))
        .hasMessage("step 000_idle called unchanged(), but changed the IR");
    assertThat(warnings).isEmpty();
    check(ask(Analysis.of("opaque", unit -> new Object())));
    assertThat(warnings).singleElement().asString().contains("can't check the analysis 'opaque'");
  }

  @Test
  void theModulesResultStaysToTheEndThoughOneThatItUsedHasFallen() {
    Analysis<Unit, Integer> sum =
        Analysis.withScope(
            "sum", (unit, scope) -> scope.analysis(size, f) + scope.analysis(size, g));
    List<Integer> seen = new ArrayList<>();
    Pass<Unit> read = idle((unit, scope) -> seen.add(scope.outer(sum)));
    computations(each(grow, read).using(sum), each(read).using(sum));
    assertThat(seen).containsExactly(0, 0, 2, 2);
  }
}
