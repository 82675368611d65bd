package dev.flipbook.instruments;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.flipbook.pipeline.Analysis;
import dev.flipbook.pipeline.AnalysisUse;
import dev.flipbook.pipeline.ForEach;
import dev.flipbook.pipeline.Needs;
import dev.flipbook.pipeline.Pass;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.pipeline.PassInfo;
import dev.flipbook.pipeline.PassInstrument;
import dev.flipbook.pipeline.Sequential;
import dev.flipbook.pipeline.Step;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TimingTest {
  private final AtomicLong now = new AtomicLong();
  private final PassTimingInstrument timing = new PassTimingInstrument();

  private Pass<String> taking(String name, long micros) {
    return Pass.of(name, ir -> spend(micros, ir));
  }

  private String spend(long micros, String ir) {
    now.addAndGet(micros * 1000);
    return ir;
  }

  private PassContext enter(PassInstrument... instruments) {
    return PassContext.builder().clock(now::get).instruments(instruments).enter();
  }

  private Pass<String> nested() {
    Pass<String> inner = Sequential.of("helpers", taking("inner", 30));
    return Sequential.of(
        "all",
        taking("a", 10),
        Pass.of("outer", ir -> spend(15, inner.apply(spend(5, ir)))),
        taking("a", 40));
  }

  private static final String NESTED =
      """
      all: 100us [0us] (100.00%; 100.00%)
      \ta: 50us [50us] (50.00%; 50.00%)
      \touter: 50us [20us] (50.00%; 50.00%)
      \t\thelpers: 30us [0us] (30.00%; 60.00%)
      \t\t\tinner: 30us [30us] (30.00%; 100.00%)
      """;

  @Test
  void selfTimesAddUpAndTheReportOutlivesItsContext() {
    try (PassContext context = enter(timing)) {
      nested().apply("");
      assertThat(timing.render()).isEqualTo(NESTED);
    }
    assertThat(timing.render()).isEqualTo(NESTED);
    assertThat(timing.toJson())
        .startsWith("[{\"name\":\"all\",\"runs\":null,")
        .contains(
            "{\"name\":\"a\",\"runs\":2,\"total_ns\":50000,\"self_ns\":50000,\"children\":[]}");
  }

  @Test
  void aSlowInstrumentIsChargedToNoPass() {
    PassInstrument sleeper =
        (PassInstrument)
            java.lang.reflect.Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {PassInstrument.class},
                (proxy, method, arguments) -> {
                  spend(50_000, "");
                  return java.lang.reflect.InvocationHandler.invokeDefault(
                      proxy, method, arguments);
                });
    try (PassContext context = enter(sleeper, timing, sleeper)) {
      nested().apply("");
    }
    assertThat(timing.render()).isEqualTo(NESTED);
  }

  @Test
  void afterAPassThrowsTheNextPipelineIsTimedCorrectly() {
    Pass<String> crash =
        Pass.of(
            "crash",
            ir -> {
              throw new IllegalStateException(spend(25, ir));
            });
    try (PassContext context = enter(timing)) {
      assertThatThrownBy(() -> Sequential.of("first", crash).apply(""))
          .isInstanceOf(IllegalStateException.class);
      spend(1000, "");
      Sequential.of("second", taking("b", 75)).apply("");
    }
    assertThat(timing.render())
        .isEqualTo(
            """
        first: 25us [0us] (25.00%; 25.00%)
        \tcrash: 25us [25us] (25.00%; 100.00%)
        second: 75us [0us] (75.00%; 75.00%)
        \tb: 75us [75us] (75.00%; 100.00%)
        """);
  }

  @ParameterizedTest
  @CsvSource({"60,40,60", "400,0,100"})
  void tasksShowUnderTheirStepAndNeverExceedIt(long task, long self, long shown) {
    try (PassContext context = enter(timing)) {
      Pass.<String>of(
              "p",
              ir -> {
                Step.current().orElseThrow().addTaskTime(List.of("d::t"), task * 1000);
                return spend(100, ir);
              })
          .apply("");
    }
    assertThat(timing.render())
        .startsWith("p: 100us [" + self + "us]")
        .contains("\n\td::t: " + shown + "us [" + shown + "us]");
  }

  @ParameterizedTest
  @CsvSource({"true,50,20", "false,30,0"})
  void anAnalysisInsideATaskIsCountedOnce(boolean ends, long total, long self) {
    Analysis<String, String> slow = Analysis.of("slow", ir -> spend(30, ir));
    try (PassContext context = enter(timing)) {
      Pass.<String>withScope(
              PassInfo.of("p"),
              (ir, scope) -> {
                Step step = Step.current().orElseThrow();
                step.setOpenTask(List.of("d::t"));
                spend(20, scope.analysis(slow, ir));
                if (ends) {
                  step.addTaskTime(List.of("d::t"), 50_000);
                }
                return spend(10, ir);
              })
          .apply("");
    }
    assertThat(timing.render())
        .startsWith("p: 60us [" + (60 - total) + "us]")
        .contains("\n\td::t: " + total + "us [" + self + "us]")
        .contains("\n\t\tslow (0 hits, 1 miss): 30us");
  }

  @Test
  void aTaskInsideAnAnalysisIsCountedOnce() {
    Analysis<String, String> inner = Analysis.of("inner", ir -> spend(10, ir));
    Analysis<String, String> outer =
        Analysis.withScope(
            "outer",
            (ir, scope) -> {
              Step step = Step.current().orElseThrow();
              step.setOpenTask(List.of("d::a", "d::b"));
              spend(20, scope.analysis(inner, ir));
              step.addTaskTime(List.of("d::a", "d::b"), 30_000);
              step.setOpenTask(List.of("d::a"));
              return spend(15, ir);
            });
    try (PassContext context = enter(timing)) {
      Pass.<String>withScope(
              PassInfo.of("p"),
              (ir, scope) -> {
                Step step = Step.current().orElseThrow();
                step.setOpenTask(List.of("d::a"));
                spend(5, scope.analysis(outer, ir));
                step.addTaskTime(List.of("d::a"), 50_000);
                return spend(50, ir);
              })
          .apply("");
    }
    assertThat(timing.render().replaceAll(" \\([\\d.]+%.*", ""))
        .isEqualTo(
            """
            p: 100us [50us]
            \td::a: 50us [5us]
            \t\touter (0 hits, 1 miss): 45us [15us]
            \t\t\td::b: 30us [20us]
            \t\t\t\tinner (0 hits, 1 miss): 10us [10us]
            """);
  }

  @Test
  void aTaskHoldsNoTimeOfAnInstrumentOrAChildStep() {
    Analysis<String, String> flow = Analysis.of("flow", ir -> spend(30, ir));
    PassInstrument slow =
        new PassInstrument() {
          @Override
          public Needs needs() {
            return Needs.ANALYSES;
          }

          @Override
          public void afterAnalysis(Step step, AnalysisUse use) {
            spend(500, "");
          }
        };
    try (PassContext context = enter(timing, slow)) {
      Pass.<String>withScope(
              PassInfo.of("p"),
              (ir, scope) -> {
                taking("before", 7).apply(ir);
                Step step = Step.current().orElseThrow();
                step.setOpenTask(List.of("d::t"));
                taking("child", 40).apply(spend(20, scope.analysis(flow, ir)));
                step.addTaskTime(List.of("d::t"), 590_000);
                return spend(10, ir);
              })
          .apply("");
    }
    assertThat(timing.render())
        .startsWith("p: 107us [10us]")
        .contains("\n\td::t: 50us [20us]", "\n\t\tflow (0 hits, 1 miss): 30us");
  }

  @Test
  void theSummaryCountsRunsChangesAndAllocation() {
    TimeSummary summary = new TimeSummary();
    Pass<String> big = Pass.of("big", ir -> spend(3000, ir.isEmpty() ? "x".repeat(1_000_000) : ir));
    try (PassContext context = enter(summary)) {
      Sequential.of("s", taking("idle", 1000), big, big).apply("");
    }
    assertThat(summary.render().replaceAll(" +", " "))
        .matches(
            "pass runs changed time share allocated\nbig 2 1 6.00 ms 85.7% 1,0\\d\\d,\\d+ B\nidle 1 0 1.00 ms 14.3% [\\d,]{1,6} B\ntotal 3 1 7.00 ms 100.0% .*\n");
    assertThat(summary.toJson())
        .startsWith(
            "[{\"pass\":\"big\",\"runs\":2,\"changed\":1,\"self_ns\":6000000,\"allocated_bytes\":10");
  }

  @Test
  void anAnalysisHasItsOwnLineAndIsNoStep() {
    AtomicLong clock = new AtomicLong();
    Analysis<String, Long> inner = Analysis.of("inner", ir -> clock.addAndGet(1000));
    Analysis<String, Long> outer =
        Analysis.withScope(
            "outer", (ir, scope) -> clock.addAndGet(2000) + scope.analysis(inner, ir));
    Pass<String> pass =
        Pass.withScope(
            PassInfo.of("p"),
            (ir, scope) -> scope.analysis(outer, ir) + clock.addAndGet(500) > 0 ? ir : "");
    PassTimingInstrument tree = new PassTimingInstrument();
    try (PassContext context = PassContext.builder().clock(clock::get).instruments(tree).enter()) {
      pass.then(pass).apply("a");
    }
    assertThat(tree.render())
        .isEqualTo(
            """
            p: 4us [1us] (100.00%; 100.00%)
            \touter (1 hit, 1 miss): 3us [2us] (75.00%; 75.00%)
            \t\tinner (0 hits, 1 miss): 1us [1us] (25.00%; 33.33%)
            """);
    assertThat(tree.timings())
        .extracting(Timing::name, Timing::runs, Timing::totalNanos)
        .containsExactly(org.assertj.core.groups.Tuple.tuple("p", 2L, 4000L));
  }

  @Test
  void anAnalysisThatAForEachComputesFirstHasItsTime() {
    Analysis<String, String> calls = Analysis.of("calls", ir -> spend(2000, ir));
    Pass<String> read =
        Pass.withScope(
            PassInfo.of("read"), (ir, scope) -> spend(5, scope.outer(calls).isEmpty() ? "" : ir));
    try (PassContext context = enter(timing)) {
      Sequential.of(
              "all",
              ForEach.<String, String>of("line", ir -> ir.lines().toList(), line -> line, read)
                  .using(calls))
          .apply("a\nb");
    }
    assertThat(timing.render())
        .startsWith("all: 2010us")
        .contains(
            "\tcompute-calls: 2000us [0us]",
            "\t\tcalls (0 hits, 1 miss): 2000us",
            "\t\tread: 10us");
  }
}
