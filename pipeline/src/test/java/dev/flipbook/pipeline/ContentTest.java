package dev.flipbook.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.flipbook.pipeline.internal.ir.TextAdapter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What "changed" means, what instruments see of the IR, and what is never computed. */
class ContentTest extends Fixture {
  private final AtomicInteger prints = new AtomicInteger();
  private final IrAdapter<StringBuilder> counting =
      IrAdapter.of(
          StringBuilder.class,
          "sb",
          ir -> {
            prints.incrementAndGet();
            return ir.toString();
          });

  private static final class Opaque {
    int rounds;
  }

  private static PassInstrument after(BiConsumer<Step, IrView> hook) {
    return new PassInstrument() {
      @Override
      public void afterPass(Step step, IrView ir) {
        hook.accept(step, ir);
      }
    };
  }

  @Test
  void changeIsDecidedByContentNotByReference() {
    try (PassContext context = context(x.needing(Needs.CHANGED)).enter()) {
      Pass.<StringBuilder>of("in place", ir -> ir.append('!')).apply(new StringBuilder());
      Pass.<StringBuilder>of("copy", StringBuilder::new).apply(new StringBuilder("a"));
      Pass.<String>of("same hash", ir -> "BB").apply("Aa");
      Pass.<String>of("equal", ir -> ir.substring(0, 1) + "a").apply("Aa");
      Pass.<Runnable>of("unknown", ir -> ir).apply(() -> {});
    }
    assertThat(x.ended)
        .extracting(step -> step.changed().orElse(null))
        .containsExactly(true, false, true, false, null);
  }

  @Test
  void theSameImmutableReferenceIsNeverPrinted() {
    IrAdapter<Opaque> immutable =
        new IrAdapter<>() {
          @Override
          public Class<Opaque> type() {
            return Opaque.class;
          }

          @Override
          public String print(Opaque ir) {
            throw new AssertionError("printed");
          }

          @Override
          public boolean isImmutable() {
            return true;
          }
        };
    try (PassContext context =
        context(x.needing(Needs.CHANGED.and(Needs.INPUT))).adapter(immutable).enter()) {
      Fixpoint.of("f", Pass.<Opaque>of("nothing", ir -> ir)).apply(new Opaque());
    }
    assertThat(x.ended).extracting(Step::changed).containsExactly(Optional.of(false));
  }

  @Test
  void textIsMadeOnDemandOncePerEventAndExpires() {
    List<IrView> views = new ArrayList<>();
    PassInstrument reader =
        after(
            (step, ir) -> {
              views.add(ir);
              log.add(
                  ir.text()
                      + " "
                      + ir.fingerprint().substring(0, 8)
                      + " "
                      + ir.adapter().extension());
            });
    Pass<StringBuilder> pass = Pass.of("p", ir -> ir);
    try (PassContext context =
        context(new Recorder("z", new ArrayList<>())).adapter(counting).enter()) {
      pass.apply(new StringBuilder());
      assertThat(prints).hasValue(0);
      context.replaceInstruments(reader, reader);
      pass.apply(new StringBuilder("abc"));
    }
    assertThat(prints).hasValue(1);
    assertThat(log).containsExactly("abc ba7816bf sb", "abc ba7816bf sb"); // FIPS 180's example.
    assertThatThrownBy(views.get(0)::text).hasMessageContaining("only during its hook");
  }

  @Test
  void theInputOfAMutableIrIsKeptAsItWas() {
    try (PassContext context =
        context(
                x.needing(Needs.INPUT),
                after((step, ir) -> log.add(step.input().text() + ">" + ir.text())))
            .enter()) {
      Pass.<StringBuilder>of("p", ir -> ir.append('b')).apply(new StringBuilder("a"));
    }
    assertThat(log).contains("a>ab");
    assertThatThrownBy(x.ended.get(0)::input).isInstanceOf(IllegalStateException.class);
  }

  @Test
  void theMostSpecificAdapterWins() {
    try (PassContext context =
        context()
            .adapter(IrAdapter.of(CharSequence.class, "cs", Object::toString))
            .adapter(counting)
            .adapter(IrAdapter.of(Object.class, "any", Object::toString))
            .enter()) {
      assertThat(
              Stream.<Object>of(new StringBuilder().reverse(), "", 1)
                  .map(ir -> context.adapterFor(ir).extension()))
          .containsExactly("sb", "cs", "any");
    }
  }

  @Test
  void checkingModeNamesAnInstrumentThatAltersTheIr() {
    PassInstrument vandal =
        after((step, ir) -> ir.as(StringBuilder.class).orElseThrow().append('!'));
    try (PassContext context = context(vandal, x).checkInstruments().enter()) {
      assertThatThrownBy(() -> Pass.<StringBuilder>of("p", ir -> ir).apply(new StringBuilder()))
          .hasMessage(
              vandal.getClass().getName()
                  + " failed in afterPass of step 000_p: it altered the IR");
    }
  }

  @Test
  void aFixpointRepeatsUntilAMutableIrStopsChanging() {
    Pass<StringBuilder> grow = Pass.of("grow", ir -> ir.length() < 3 ? ir.append('x') : ir);
    try (PassContext context = context(x).enter()) {
      assertThat(Fixpoint.of("f", grow).apply(new StringBuilder())).hasToString("xxx");
    }
    assertThat(x.ended).hasSize(4);
    assertThat(warnings).isEmpty();
  }

  @Test
  void aFixpointOverAPlainClassGoesByItsFields() {
    Pass<Opaque> bump =
        Pass.of(
            "bump",
            each -> {
              each.rounds = Math.min(each.rounds + 1, 3);
              return each;
            });
    assertThat(Fixpoint.of("f", bump).apply(new Opaque()).rounds).isEqualTo(3);
  }

  @Test
  void aFixpointAtItsBoundNamesThePassesThatKeepChanging() {
    Pass<String> idle = Pass.of("idle", ir -> ir);
    assertThat(
            run(
                context(),
                Fixpoint.of("f", idle, Sequential.of("s", append("a"), idle), append("b"))
                    .withBound(3)))
        .isEqualTo("ababab");
    assertThat(warnings)
        .containsExactly("fixpoint 'f' reached its bound of 3 rounds; still changing the IR: a, b");
  }

  @Test
  void withNoInstrumentNothingIsAllocatedAndNoClockIsRead() {
    com.sun.management.ThreadMXBean threads =
        (com.sun.management.ThreadMXBean) java.lang.management.ManagementFactory.getThreadMXBean();
    Pass<String> pipeline =
        Sequential.of(
            "s",
            Pass.of("p", ir -> ir),
            Pass.withScope(
                PassInfo.of("q"),
                (ir, scope) -> {
                  scope.count("n", 1);
                  scope.remark(
                      "",
                      () -> {
                        throw new AssertionError("nobody listens");
                      });
                  return ir;
                }));
    try (PassContext context =
        context()
            .clock(
                () -> {
                  throw new AssertionError("clock");
                })
            .enter()) {
      pipeline.apply("");
      long before = threads.getCurrentThreadAllocatedBytes();
      for (int i = 0; i < 20_000; i++) {
        pipeline.apply("");
      }
      // One object per step would be 640,000 bytes; the JIT may allocate a few on this thread.
      assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(5_000);
      context.replaceInstruments(x);
      pipeline.apply("");
      assertThat(x.ended)
          .extracting(Step::selfNanos, Step::statistics)
          .containsOnly(org.assertj.core.groups.Tuple.tuple(0L, Map.of()));
    }
  }

  @Test
  void cutsGoFromAllToEachSingleElement() {
    assertThat(IrAdapter.Shrinking.cuts(List.of(1, 2, 3)))
        .containsExactly(
            List.of(), List.of(1), List.of(2, 3), List.of(1, 2), List.of(1, 3), List.of(2, 3));
  }

  private record Block(List<Opaque> nodes) {}

  @SuppressWarnings("ArrayRecordComponent") // It is the mistake that is to be found.
  private record Table(int[] cells) {}

  @Test
  void anIrThatShowsItsPartsOnlyByIdentityGetsAWarning() {
    try (PassContext context =
        context().adapter(IrAdapter.of(Record.class, "txt", Record::toString)).enter()) {
      Fixpoint.of("f", Pass.<Block>of("p", ir -> ir)).apply(new Block(List.of(new Opaque())));
      Fixpoint.of("f", Pass.<StringBuilder>of("p", ir -> ir)).apply(new StringBuilder("call f@12"));
      context.replaceInstruments(x.needing(Needs.CHANGED));
      Pass.<Table>of("p", ir -> ir).apply(new Table(new int[1]));
    }
    assertThat(x.ended.get(0).changed()).isEmpty();
    assertThat(warnings)
        .satisfiesExactly(
            first -> assertThat(first).contains("$Block: it holds a", "$Opaque", "IrAdapter"),
            second -> assertThat(second).contains("$Table: it holds a [I"));
  }

  @Test
  void anAdapterThatThrowsEndsTheStepAndNamesIt() {
    IrAdapter<Integer> broken = IrAdapter.of(Integer.class, "n", n -> "" + 1 / n);
    try (PassContext context = context(x.needing(Needs.CHANGED)).adapter(broken).enter()) {
      assertThatThrownBy(() -> Pass.<Integer>of("zero", n -> 0).apply(1))
          .hasMessageStartingWith("can't print the output of step 000_zero");
      assertThat(context.lastFailedStep()).isPresent();
    }
    assertThat(events("before", "after", "failed"))
        .containsExactly("before 000_zero", "failed 000_zero");
  }

  @Test
  void aFixpointComparesImmutableIrsByContent() {
    run(
        context(x),
        Fixpoint.of("f", Pass.<String>of("copy", ir -> "ab".substring(0, 1))).withBound(9));
    assertThat(x.ended).hasSize(2);
    assertThat(Fixpoint.of("f", Pass.<String>of("same", ir -> ir)).withBound(1).apply("a"))
        .isEqualTo("a");
  }

  @Test
  void aStringIrShrinksByLines() {
    assertThat(new TextAdapter().shrink("a\nb")).containsExactly("", "a\n", "b");
    assertThat(new TextAdapter().shrink("")).isEmpty();
  }
}
