package dev.flipbook.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.flipbook.pipeline.internal.flags.FlagParser;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** How contexts nest, inherit, change their instruments and cross threads. */
class ContextTest extends Fixture {
  private final Pass<String> a = append("a");

  @Test
  void anInnerContextReplacesTheOuterButSharesItsNumbers() {
    try (PassContext outer = context(x).disable("a").enter()) {
      assertThat(append("b").apply("")).isEqualTo("b");
      assertThat(run(context(y), a)).isEqualTo("a");
      assertThat(a.apply("")).isEmpty();
      assertThat(PassContext.current()).isSameAs(outer);
    }
    assertThat(log).contains("y.after 001_a").doesNotContain("x.after 001_a");
  }

  @Test
  void anHeirKeepsSettingsAndInstrumentsWithoutEnteringThemAgain() {
    try (PassContext outer = context(x).optLevel(0).disable("a").enter()) {
      assertThat(
              run(
                  context(y).inherit(),
                  Sequential.of("s", a, append(PassInfo.of("h").withOptLevel(1)), append("b"))))
          .isEqualTo("b");
    }
    assertThat(events("enter", "after", "exit")).containsExactly("enter", "after 000_b", "exit");
    assertThat(warnings).isEmpty();
  }

  @Test
  void instrumentsCanBeReplacedAndHeirsFollow() {
    try (PassContext outer = context(x).enter();
        PassContext heir = context().inherit().enter()) {
      a.apply("");
      outer.replaceInstruments(y);
      a.apply("");
      assertThat(outer.instruments()).containsExactly(y);
    }
    assertThat(log)
        .filteredOn(line -> line.matches("..(enter|exit|after).*"))
        .containsExactly(
            "x.enter", "x.after 000_a", "x.exit", "y.enter", "y.after 001_a", "y.exit");
  }

  @Test
  void contextsCloseInnermostFirstAndTwiceIsHarmless() {
    PassContext outer = context(x).enter();
    PassContext inner = context(y).enter();
    outer.close();
    inner.close();
    outer.close();
    assertThat(log).containsExactly("x.enter", "y.enter", "y.exit", "x.exit");
    assertThat(PassContext.current()).isNotIn(outer, inner);
    assertThatThrownBy(() -> outer.replaceInstruments(y)).hasMessage("the context is closed");
  }

  @Test
  void aClosedHeirIsUnwatched() {
    try (PassContext outer = context(x).enter()) {
      PassContext heir = context().inherit().build();
      heir.close();
      assertThat(heir.call(() -> a.apply(""))).isEqualTo("a");
    }
    assertThat(x.ended).isEmpty();
  }

  @Test
  void anExceptionThatIsThrownAgainAndAgainStopsGrowing() {
    RuntimeException bailout = new RuntimeException();
    for (int i = 0; i < 100; i++) {
      assertThatThrownBy(() -> throwing("p", bailout).apply("")).isSameAs(bailout);
    }
    assertThat(bailout.getSuppressed()).hasSize(16);
  }

  @Test
  void aBuiltContextIsBoundOnlyForACall() {
    try (PassContext context = context().disable("a").build()) {
      assertThat(a.apply("")).isEqualTo("a");
      assertThat(context.call(() -> a.apply(""))).isEmpty();
      assertThat(a.apply("")).isEqualTo("a");
    }
  }

  @Test
  void eightThreadsGetUniqueNumbersAndOccurrences() throws InterruptedException {
    ExecutorService pool = Executors.newFixedThreadPool(8);
    try (PassContext context = context(x).build()) {
      Executor bound = context.wrap(pool);
      for (int i = 0; i < 2000; i++) {
        bound.execute(() -> a.apply(""));
      }
      pool.shutdown();
      assertThat(pool.awaitTermination(1, TimeUnit.MINUTES)).isTrue();
    }
    assertThat(x.ended.stream().mapToLong(Step::number).sorted().toArray())
        .isEqualTo(LongStream.range(0, 2000).toArray());
    assertThat(x.ended.stream().mapToLong(Step::occurrence).sorted().toArray())
        .isEqualTo(LongStream.rangeClosed(1, 2000).toArray());
    assertThat(x.ended).allMatch(step -> step.parent().isEmpty());
  }

  @Test
  void closingFromAnotherThreadFailsTheRunningStepOnce() {
    PassContext context = context(x).build();
    Pass<String> stuck =
        Pass.of(
            "stuck",
            ir -> {
              CompletableFuture.runAsync(context::close).join();
              return ir;
            });
    assertThat(context.call(() -> Sequential.of("s", stuck, a).apply(""))).isEqualTo("a");
    assertThat(events("before", "after", "failed", "exit"))
        .containsExactly("before 000_stuck", "failed 000_stuck", "exit");
  }

  @Test
  void aPassAppliedInAHookIsNoStep() {
    PassInstrument busy =
        new PassInstrument() {
          @Override
          public void afterPass(Step step, IrView ir) {
            log.add(append("inside").apply(""));
          }
        };
    run(context(x, busy), Sequential.of("s", a, a));
    assertThat(events("after")).containsExactly("after 000_a", "after 001_a");
    assertThat(log).contains("inside");
  }

  @Test
  void stepsKnowTheirParentAndGroup() {
    Pass<String> calls = Pass.of("outer", Sequential.of("in", a)::apply);
    run(context(x), Sequential.of("top", Sequential.of("mid", calls)));
    Step child = x.ended.get(0);
    Step parent = x.ended.get(1);
    assertThat(child.parent()).containsSame(parent);
    Group in = child.group().orElseThrow();
    assertThat(in.name()).isEqualTo("in");
    assertThat(in.group()).isEmpty();
    assertThat(in.parent()).containsSame(parent);
    assertThat(parent.group().flatMap(Group::group).orElseThrow().name()).isEqualTo("top");
  }

  @Test
  void anOuterContextClosesEvenIfAnInnerOneFailsTo() {
    PassContext outer = context(x).enter();
    PassContext inner = context(y.breakingAt("exit")).enter();
    assertThatThrownBy(outer::close).hasMessageContaining("broken y");
    assertThat(log).containsExactly("x.enter", "y.enter", "y.exit", "x.exit");
    assertThat(PassContext.current()).isNotIn(outer, inner);
  }

  @Test
  void anInstrumentThatCannotSayWhatItNeedsIsNamedAndExited() {
    assertThatThrownBy(() -> context(x, y.needing(null)).enter())
        .isInstanceOf(InstrumentException.class)
        .hasMessageContainingAll("Recorder failed in needs", "it returned null");
    assertThat(log).containsExactly("x.enter", "y.enter", "y.exit", "x.exit");
    try (PassContext context = context().enter()) {
      PassInstrument nameless =
          new PassInstrument() {
            @Override
            public Collection<String> passNames() {
              throw new IllegalStateException("none");
            }
          };
      assertThatThrownBy(() -> context.replaceInstruments(nameless))
          .hasMessageContaining("failed in passNames");
      assertThat(context.instruments()).isEmpty();
      assertThat(a.apply("")).isEqualTo("a");
    }
  }

  @Test
  void flagsThatArePutTogetherInCodeAreCheckedToo() {
    assertThatThrownBy(() -> context().flags(Flags.NONE.with("disabel", "a")))
        .hasMessageContaining("did you mean 'disable'");
    assertThatThrownBy(() -> context().flags(Flags.NONE.with("disable", "")))
        .hasMessageContaining("needs a value");
  }

  @Test
  void aChainIsDescribedByItsPassesThatAreOn() {
    Lowering<String, Integer> chain =
        Sequential.of("s", a, append(PassInfo.of("h").withOptLevel(3)))
            .then(Lowering.between("size", String::length));
    assertThat(chain.describe(2)).isEqualTo("a,size");
  }

  @Test
  void aBuiltContextThatWasNeverBoundSaysSo() {
    try (PassContext context = context(x).build()) {
      assertThat(context.call(() -> a.apply(""))).isEqualTo("a");
    }
    assertThat(warnings).isEmpty();
    try (PassContext context = context(x).build()) {
      a.apply("");
    }
    assertThat(warnings).singleElement().asString().contains("closed unused", "enter()");
  }

  @Test
  void aTildeInADirectoryIsTheHome() {
    List<Flag> known =
        List.of(Flag.of("out", "DIR", "A directory."), Flag.of("name", "TEXT", "A name."));
    assertThat(new FlagParser("out=~/a,out=~b,name=~/c", "test", known).parse())
        .extracting(Map.Entry::getValue)
        .containsExactly(System.getProperty("user.home") + "/a", "~b", "~/c");
  }

  @Test
  void aPassAppliedWhileAnInstrumentEntersIsNoStep() {
    PassInstrument busy =
        new PassInstrument() {
          @Override
          public void enterContext(PassContext context) {
            context.warnOnce(a.apply(""));
            context.warnOnce("a");
          }
        };
    try (PassContext outer = context(x).enter();
        PassContext inner = context(busy).enter()) {
      assertThat(x.ended).isEmpty();
    }
    assertThat(warnings).containsExactly("a");
  }

  @Test
  void anInstrumentThatAltersTheInputIsNamed() {
    PassInstrument vandal =
        new PassInstrument() {
          @Override
          public void beforePass(Step step, IrView ir) {
            ir.as(StringBuilder.class).orElseThrow().append('!');
          }
        };
    try (PassContext context =
        context(vandal).flags(Flags.parse("check-instruments", "test")).enter()) {
      assertThatThrownBy(() -> Pass.<StringBuilder>of("p", ir -> ir).apply(new StringBuilder()))
          .hasMessageContainingAll("beforePass", "it altered the IR");
    }
  }

  @Test
  void aContextCanWatchThoseThatACompilerOpensInsideIt() {
    try (PassContext watcher = context(x).watchInnerContexts().enter()) {
      run(context(y).ignoreOutsideFlags(), a);
      try (PassContext built = context().build()) {
        assertThat(built.call(() -> a.apply(""))).isEqualTo("a");
      }
      run(context().name("req"), a);
    }
    assertThat(events("after")).containsExactly("after 000_a", "after 001_a", "after 000_a");
    assertThat(x.ended.get(2).context().name()).contains("req");
  }

  @Test
  void numbersGoOnWhenAnInstrumentArrivesLate() {
    try (PassContext context = context().enter()) {
      Sequential.of("s", Collections.nCopies(9, append("a"))).apply("");
      context.replaceInstruments(x);
      Sequential.of("s", Collections.nCopies(92, append("a"))).apply("");
    }
    assertThat(x.ended).extracting(Step::label).contains("009_a", "010_a", "099_a", "100_a");
  }

  @Test
  void aBuiltContextStartsItsOwnNumbers() {
    try (PassContext outer = context().enter();
        PassContext built = context(x).build()) {
      append("a").apply("");
      built.call(() -> append("a").apply(""));
    }
    assertThat(events("after")).containsExactly("after 000_a");
  }

  @Test
  void aStepIsOneObjectThatAnswersEachInstrumentWithItsOwnCount() {
    try (PassContext watcher = context(x).watchInnerContexts().enter()) {
      for (int i = 0; i < 2; i++) {
        try (PassContext built = context(y).build()) {
          built.call(() -> a.apply(""));
        }
      }
    }
    assertThat(log)
        .containsSubsequence("y.after 000_a", "x.after 000_a", "y.after 000_a", "x.after 001_a");
    Step second = x.ended.get(1);
    assertThat(second).isSameAs(y.ended.get(1));
    assertThat(List.of(second.numberSeenBy(x), second.numberSeenBy(y))).containsExactly(1L, 0L);
  }

  @Test
  void anInstrumentThatOnlyAddsUpCostsTwoReadingsOfTheClockAtAnyDepth() {
    AtomicLong readings = new AtomicLong();
    Pass<String> inner = Pass.of("inner", Sequential.of("s", Collections.nCopies(10, a))::apply);
    PassInstrument sums =
        new PassInstrument() {
          @Override
          public Needs needs() {
            return Needs.TIME.sumsOnly();
          }

          @Override
          public void afterPass(Step step, IrView ir) {
            log.add(step.name() + " " + step.selfNanos() + " " + step.totalNanos());
          }
        };
    run(context(sums).clock(readings::incrementAndGet), Pass.of("outer", inner::apply));
    assertThat(readings).hasValue(2 * 12);
    assertThat(log).endsWith("a 1 1", "inner 11 21", "outer 2 23");
  }
}
