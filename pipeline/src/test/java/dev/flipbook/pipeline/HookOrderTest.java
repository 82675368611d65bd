package dev.flipbook.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The order of hooks, when all goes well and under every failure. */
class HookOrderTest extends Fixture {
  private static final List<String> HOOKS =
      List.of(
          "never", "enter", "exit", "ask", "before", "after", "failed", "skipped", "open", "close",
          "abort");

  @Test
  void beforeGoesInOrderAndAfterInReverse() {
    run(context(x, y), Sequential.of("s", append("a")));
    assertThat(log)
        .containsExactly(
            "x.enter",
            "y.enter",
            "x.open s",
            "y.open s",
            "x.ask 000_a",
            "y.ask 000_a",
            "x.before 000_a",
            "y.before 000_a",
            "y.after 000_a",
            "x.after 000_a",
            "y.close s",
            "x.close s",
            "y.exit",
            "x.exit");
  }

  @Test
  void aFailedEntryExitsThoseAlreadyEnteredInReverse() {
    PassContext outer = PassContext.current();
    assertThatThrownBy(() -> context(x, y, new Recorder("z", log).breakingAt("enter")).enter())
        .hasMessageContaining("Recorder failed in enterContext");
    assertThat(log).containsExactly("x.enter", "y.enter", "z.enter", "y.exit", "x.exit");
    assertThat(PassContext.current()).isSameAs(outer);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aPassesExceptionArrivesAsTheSameObjectWithANote(boolean watched) {
    RuntimeException boom = new RuntimeException("boom");
    Pass<String> inner = throwing("inner", boom);
    try (PassContext context = (watched ? context(x) : context()).enter()) {
      assertThat(context.lastFailedStep()).isEmpty();
      assertThatThrownBy(
              () -> Sequential.of("s", append("a"), Pass.of("outer", inner::apply)).apply(""))
          .isSameAs(boom);
      assertThat(boom.getSuppressed())
          .extracting(Throwable::getMessage)
          .containsExactly("in step 002_inner");
      assertThat(context.lastFailedStep().map(Step::label)).contains("002_inner");
      assertThat(append("b").apply("")).isEqualTo("b");
    }
  }

  @Test
  void theContextKnowsTheStepEvenIfTheExceptionTakesNoNote() {
    RuntimeException mute =
        new RuntimeException("mute", null, false, false) {
          private static final long serialVersionUID = 1L;
        };
    try (PassContext context = context().enter()) {
      assertThatThrownBy(() -> throwing("p", mute).apply("")).isSameAs(mute);
      assertThat(context.lastFailedStep().map(Step::name)).contains("p");
      assertThatThrownBy(() -> Pass.<String>of("nothing", ir -> null).apply(""))
          .hasMessage("nothing returned null instead of an IR");
    }
  }

  @Test
  void anInstrumentsExceptionNamesTheInstrumentTheHookAndTheStep() {
    assertThatThrownBy(() -> run(context(x, y.breakingAt("after")), append("a")))
        .isInstanceOf(InstrumentException.class)
        .hasMessage(
            "Recorder failed in afterPass of step 000_a: java.lang.IllegalStateException: broken y");
    assertThat(log).endsWith("y.after 000_a", "x.after 000_a", "y.exit", "x.exit");
  }

  @Test
  void aRejectionComesAfterEveryEndingAndBlamesThePass() {
    StepRejectedException verdict = new StepRejectedException("check", "wrong");
    PassInstrument check =
        new PassInstrument() {
          @Override
          public void afterPass(Step step, IrView ir) {
            throw verdict;
          }
        };
    try (PassContext context = context(x, check).enter()) {
      assertThatThrownBy(() -> append("a").apply("")).isSameAs(verdict);
      assertThat(context.lastFailedStep().map(Step::label)).contains("000_a");
    }
    assertThat(events("after", "failed", "rejected"))
        .containsExactly("after 000_a", "rejected 000_a");
  }

  @Property(seed = "1", tries = 600)
  void everyOpeningGetsOneEndingInReverseOrder(
      @ForAll long seed, @ForAll @IntRange(min = 1, max = 4) int count) {
    Random random = new Random(seed);
    List<String> events = new ArrayList<>();
    PassContext.Builder builder = context().disable("p1#2");
    for (int i = 0; i < count; i++) {
      String hook = random.nextInt(3) == 0 ? HOOKS.get(random.nextInt(HOOKS.size())) : "never";
      String where =
          random.nextBoolean() && List.of("ask", "before", "after").contains(hook)
              ? " 00" + random.nextInt(6)
              : "";
      builder.instruments(
          new Recorder("i" + i, events).breakingAt(hook + where).vetoing("p" + random.nextInt(12)));
    }
    Throwable thrown = catchThrowable(() -> run(builder, pipeline(random, 3)));

    Map<String, String> opens =
        Map.of(
            "exit", "enter", "after", "before", "failed", "before", "close", "open", "abort",
            "open");
    Deque<String> open = new ArrayDeque<>();
    for (String event : events) {
      String hook = event.split("[. ]", -1)[1];
      if (opens.containsValue(hook)) {
        open.push(event);
      } else if (opens.containsKey(hook)) {
        if (hook.equals("exit") && !events.contains(open.element().replace("enter", "exit"))) {
          assertThat(thrown).hasMessageContaining("enterContext");
          open.pop();
        }
        assertThat(open.pop())
            .as("%s", events)
            .isEqualTo(event.replace("." + hook, "." + opens.get(hook)));
      }
    }
    // An instrument that failed to enter is not exited.
    if (!events.equals(List.of("i0.enter"))) {
      assertThat(open).as("%s", events).isEmpty();
    }
  }

  private static Pass<String> pipeline(Random random, int depth) {
    String name = "p" + random.nextInt(6);
    return switch (random.nextInt(depth == 0 ? 2 : 6)) {
      case 0 -> random.nextInt(4) == 0 ? throwing(name, new RuntimeException()) : append(name);
      case 1 ->
          append(PassInfo.of(name).withOptLevel(random.nextInt(4)))
              .requiring(append("p" + random.nextInt(6)));
      case 2 -> Pass.of(name, pipeline(random, depth - 1)::apply);
      case 3 -> Fixpoint.of("f", pipeline(random, depth - 1)).withBound(2);
      default -> Sequential.of("s", pipeline(random, depth - 1), pipeline(random, depth - 1));
    };
  }

  @ParameterizedTest
  @CsvSource({
    "open,beforeGroup of group s",
    "close,afterGroup of group s",
    "skipped,passSkipped of step 000_a",
    "ask,shouldRun of step 000_a",
    "exit,exitContext"
  })
  void noHooksFailureIsSwallowed(String hook, String place) {
    Throwable thrown =
        catchThrowable(
            () -> run(context(x.vetoing("a").breakingAt(hook)), Sequential.of("s", append("a"))));
    assertThat(thrown).hasMessageStartingWith("Recorder failed in " + place + ":");
    assertThat(append("a").apply("")).isEqualTo("a");
  }

  @Test
  void laterFailuresOfInstrumentsAreKeptOnTheFirst() {
    assertThat(
            catchThrowable(
                    () -> run(context(x.breakingAt("after"), y.breakingAt("after")), append("a")))
                .getSuppressed())
        .singleElement()
        .asString()
        .contains("broken x");
    RuntimeException boom = new RuntimeException();
    assertThatThrownBy(
            () ->
                run(
                    context(x.breakingAt("failed"), y.breakingAt("abort")),
                    Sequential.of("s", throwing("p", boom))))
        .isSameAs(boom);
    assertThat(Arrays.toString(boom.getSuppressed())).contains("passFailed", "groupFailed");
  }

  @Test
  void stepsAfterASkipAFailureOrAGroupAreStillWatched() {
    try (PassContext context = context(x).disable("off").enter()) {
      assertThatThrownBy(
              () ->
                  Sequential.of("s", append("off"), throwing("p", new RuntimeException()))
                      .apply(""))
          .isInstanceOf(RuntimeException.class);
      Sequential.of("s", append("a")).apply("");
      append("a").apply("");
    }
    assertThat(events("after")).containsExactly("after 001_a", "after 002_a");
  }
}
