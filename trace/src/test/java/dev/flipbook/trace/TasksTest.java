package dev.flipbook.trace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.flipbook.pipeline.Analysis;
import dev.flipbook.pipeline.AnalysisUse;
import dev.flipbook.pipeline.IrView;
import dev.flipbook.pipeline.Needs;
import dev.flipbook.pipeline.Pass;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.pipeline.PassInfo;
import dev.flipbook.pipeline.PassInstrument;
import dev.flipbook.pipeline.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class TasksTest {
  private static final Domain D = Domain.create("d");

  @Test
  void mistakesAreErrorsWithNobodyListening() {
    assertThatThrownBy(() -> Tasks.startTask("plain")).hasMessageContaining("'domain::task'");
    assertThatThrownBy(() -> Tasks.startTask("::x")).hasMessageContaining("'domain::task'");
    assertThatThrownBy(() -> Domain.create("a::b")).hasMessageContaining("'a::b'");
    assertThatThrownBy(() -> Tasks.endTask("d")).hasMessageContaining("no task of the domain 'd'");
    assertThatThrownBy(() -> Tasks.endTask("d::x")).hasMessageContaining("the domain alone");
  }

  @Test
  void aTaskEndsInTheStyleInWhichItBegan() {
    Tasks.startTask("d::named");
    assertThatThrownBy(() -> Tasks.taskEnd(D))
        .hasMessage(
            "the task 'd::named' began with startTask, so it must end with endTask, not taskEnd");
    Tasks.taskBegin(Domain.create("d"), "handled");
    assertThatThrownBy(() -> Tasks.endTask("d")).hasMessageContaining("'d::handled'");
    Tasks.taskEnd(D);
    Tasks.endTask(String.valueOf(new char[] {'d'}));
    assertThatThrownBy(() -> Tasks.taskEnd(D)).hasMessageContaining("no task");
  }

  @Test
  void aResourceClosesOnceAndOnItsOwnThread() {
    Task first = D.task("first");
    assertThatThrownBy(() -> CompletableFuture.runAsync(first::close).join())
        .hasMessageContaining("its own thread");
    first.close();
    try (Task second = D.task("second")) {
      first.close();
      assertThatThrownBy(() -> Tasks.taskEnd(D)).hasMessageContaining("'d::second'");
    }
  }

  @Test
  void anAnalysisKnowsTheTaskThatAskedForItOnAnyWorker() {
    List<String> heard = new CopyOnWriteArrayList<>();
    PassInstrument timer =
        new PassInstrument() {
          @Override
          public Needs needs() {
            return Needs.TASKS.and(Needs.ANALYSES);
          }

          @Override
          public void afterAnalysis(Step step, AnalysisUse use) {
            heard.add(use.enclosing().toString());
          }
        };
    Analysis<String, Integer> length = Analysis.of("length", String::length);
    Pass<String> pass =
        Pass.withScope(
            PassInfo.of("p"),
            (ir, scope) -> {
              try (Task task = D.task("outer")) {
                D.task("over").close();
                scope.map(List.of("a", "b", "c"), unit -> scope.analysis(length, unit));
              }
              scope.analysis(length, ir);
              return ir;
            });
    try (PassContext context = PassContext.builder().threads(3).instruments(timer).enter()) {
      pass.apply("");
    }
    assertThat(heard).containsExactly("[d::outer]", "[d::outer]", "[d::outer]", "[]");
  }

  @Test
  void tasksReachTheirStepByPath() {
    List<Step> steps = new ArrayList<>();
    PassInstrument timer =
        new PassInstrument() {
          @Override
          public Needs needs() {
            return Needs.TIME.and(Needs.TASKS);
          }

          @Override
          public void afterPass(Step step, IrView ir) {
            steps.add(step);
          }
        };
    Pass<String> pass =
        Pass.of(
            "p",
            ir -> {
              for (String outer : List.of("a", "b", "a")) {
                try (Task task = D.task(outer)) {
                  D.task("inner").close();
                }
              }
              return ir;
            });
    try (Task outside = D.task("outside");
        PassContext context = PassContext.builder().instruments(timer).enter()) {
      pass.apply("");
    }
    Map<List<String>, Long> tasks = steps.get(0).tasks();
    assertThat(tasks)
        .containsOnlyKeys(
            List.of(
                List.of("d::a"),
                List.of("d::b"),
                List.of("d::a", "d::inner"),
                List.of("d::b", "d::inner")));
    assertThat(tasks.get(List.of("d::a")) + tasks.get(List.of("d::b")))
        .isBetween(tasks.get(List.of("d::a", "d::inner")), steps.get(0).totalNanos());
  }
}
