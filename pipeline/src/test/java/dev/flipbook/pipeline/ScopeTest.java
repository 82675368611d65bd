package dev.flipbook.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.concurrent.Phaser;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Options, analyses, statistics, remarks and workers. */
class ScopeTest extends Fixture {
  private static final Option<Integer> TIMES = Option.ofInt("times", 2, 1, 9);
  private static final Option<Boolean> LOUD = Option.ofBoolean("loud", false);
  static final Pass<String> REPEAT =
      Pass.withScope(
          PassInfo.of("repeat").withOptions(TIMES, LOUD),
          (ir, scope) -> ir.repeat(scope.get(TIMES)) + (scope.get(LOUD) ? "!" : ""));

  @Test
  void optionsAreTypedAndChecked() {
    assertThat(REPEAT.apply("a")).isEqualTo("aa");
    assertThat(REPEAT.with("times", "9").with("loud", "true").apply("a")).isEqualTo("aaaaaaaaa!");
    assertThat(REPEAT.with("times", "1").apply("a")).isEqualTo("a");
    assertThatThrownBy(() -> REPEAT.with("times", "10"))
        .hasMessage("bad value '10' for times of repeat: expected a whole number from 1 to 9");
    assertThatThrownBy(() -> REPEAT.with("loud", "yes"))
        .hasMessageEndingWith("expected true or false");
    assertThatThrownBy(() -> REPEAT.with("time", "1"))
        .hasMessage("repeat has no option 'time'; it takes times, loud");
  }

  @Test
  void anAnalysisIsSharedUntilItsUnitChanges() {
    AtomicInteger computed = new AtomicInteger();
    Analysis<StringBuilder, Integer> length =
        Analysis.of(
            unit -> {
              computed.incrementAndGet();
              return unit.length();
            });
    Pass<StringBuilder> ask =
        Pass.withScope(
            PassInfo.of("ask"),
            (ir, scope) -> {
              log.add("" + scope.analysis(length, ir));
              scope.unchanged();
              return ir;
            });
    try (PassContext context = context().enter()) {
      Sequential.of("s", ask, ask, Pass.of("grow", ir -> ir.append('x')), ask, ask)
          .apply(new StringBuilder());
    }
    assertThat(log).containsExactly("0", "0", "1", "1");
    assertThat(computed).hasValue(2);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 4})
  void resultsStatisticsAndRemarksDoNotDependOnThreads(int threads) {
    List<String> units = IntStream.range(100, 200).mapToObj(String::valueOf).toList();
    Pass<String> pass =
        Pass.withScope(
            PassInfo.of("each"),
            (ir, scope) ->
                String.join(
                    "",
                    scope.map(
                        units,
                        unit -> {
                          scope.count("seen in " + Step.current().orElseThrow().name(), 2);
                          scope.remark(unit, () -> "done");
                          return append("!").apply(unit);
                        })));
    assertThat(run(context(x.needing(Needs.STATISTICS.and(Needs.REMARKS))).threads(threads), pass))
        .isEqualTo(String.join("!", units) + "!");
    assertThat(x.ended).hasSize(1);
    assertThat(x.ended.get(0).statistics()).isEqualTo(Map.of("seen in each", 200L));
    assertThat(x.ended.get(0).remarks()).extracting(Remark::unit).isEqualTo(units);
  }

  @Test
  void aPassAppliedByAWorkerKeepsTheLevelAndTheNames() {
    Pass<String> inner =
        Sequential.of(
            "s",
            append(PassInfo.of("high").withOptLevel(1)),
            append("off"),
            append("on"),
            append(PassInfo.of("asked").withOptLevel(9)));
    Pass<String> pass =
        Pass.withScope(
            PassInfo.of("each"),
            (ir, scope) -> String.join("", scope.map(List.of("1", "2"), inner::apply)));
    assertThat(run(context().threads(2).optLevel(0).disable("off").require("asked"), pass))
        .isEqualTo("1onasked2onasked");
  }

  @Test
  void theEarliestUnitsFailureIsTheOneThrown() {
    Pass<String> pass =
        Pass.withScope(
            PassInfo.of("each"),
            (ir, scope) ->
                scope
                    .<Integer, String>map(
                        IntStream.range(0, 99).boxed().toList(),
                        unit -> {
                          if (unit >= 40) {
                            throw new IllegalStateException("unit " + unit);
                          }
                          return ir;
                        })
                    .get(0));
    assertThatThrownBy(() -> run(context().threads(4), pass)).hasMessage("unit 40");
  }

  @Test
  void aLoweringCanCountAndIsMandatoryWhateverItsLevel() {
    Lowering<String, Integer> size =
        Lowering.between(
            PassInfo.of("size").withOptLevel(9),
            (ir, scope) -> {
              scope.count("chars", ir.length());
              return ir.length();
            });
    try (PassContext context = context(x.needing(Needs.STATISTICS)).enter()) {
      assertThat(size.apply("abc")).isEqualTo(3);
    }
    assertThat(x.ended.get(0).statistics()).containsEntry("chars", 3L);
  }

  @Test
  void workersKeepTheAdaptersAndWholeNamesButNoOccurrence() {
    IrAdapter<String> adapter = IrAdapter.of(String.class, "own", ir -> ir);
    Pass<String> spread =
        Pass.withScope(
            PassInfo.of("spread"),
            (ir, scope) ->
                scope
                    .map(
                        List.of(ir),
                        unit ->
                            Sequential.of("s", append("a"), append("b")).apply(unit)
                                + PassContext.current().adapterFor(unit).extension())
                    .get(0));
    assertThat(run(context().adapter(adapter).disable("a", "b#1"), spread)).isEqualTo("bown");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void aRewriteIsKnownByItsUnitKindAndCountWhateverTheThreads(int threads) {
    PassInstrument refuser =
        new PassInstrument() {
          @Override
          public Needs needs() {
            return Needs.REWRITES;
          }

          @Override
          public boolean shouldRewrite(Step step, Rewrite rewrite) {
            return !(rewrite.position() + " " + rewrite + " " + rewrite.description())
                .equals("[1] a#2 g");
          }
        };
    Pass<String> pass =
        Pass.withScope(
            PassInfo.of("p"),
            (ir, scope) ->
                String.join(
                    " ",
                    scope.map(
                        List.of("f", "g", "h"),
                        unit ->
                            Stream.of("a", "b", "a")
                                .filter(kind -> scope.shouldRewrite(kind, () -> unit))
                                .collect(Collectors.joining()))));
    assertThat(run(context(refuser, x).threads(threads), pass)).isEqualTo("aba ab aba");
    assertThat(x.ended.get(0).rewrites()).isEqualTo(Map.of("a", 5L, "b", 3L));
  }

  @Test
  void aStepsPassRunsAgainWithItsOptions() {
    try (PassContext context = context(x).enter()) {
      REPEAT.with("times", "3").apply("");
    }
    @SuppressWarnings("unchecked")
    Lowering<String, String> again = (Lowering<String, String>) x.ended.get(0).pass().orElseThrow();
    assertThat(again.apply("a")).isEqualTo("aaa");
    assertThat(x.ended.get(0).options()).isEqualTo(Map.of("times", "3"));
    assertThat(REPEAT.with("loud", "false").apply("a")).isEqualTo("aa");
  }

  @Test
  void workersReallyRunAtTheSameTime() {
    Phaser together = new Phaser(3);
    Pass<String> pass =
        Pass.withScope(
            PassInfo.of("each"),
            (ir, scope) ->
                String.join(
                    "",
                    scope.map(
                        List.of("1", "2", "3"),
                        unit -> {
                          try {
                            together.awaitAdvanceInterruptibly(
                                together.arrive(), 1, TimeUnit.MINUTES);
                          } catch (InterruptedException | TimeoutException e) {
                            throw new AssertionError(e);
                          }
                          return unit;
                        })));
    assertThat(run(context(x).threads(3), Sequential.of("s", pass, append("a")))).isEqualTo("123a");
    assertThat(x.ended).hasSize(2);
  }
}
