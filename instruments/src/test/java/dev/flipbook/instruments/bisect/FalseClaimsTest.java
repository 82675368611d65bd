package dev.flipbook.instruments.bisect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.flipbook.pipeline.Pass;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.pipeline.PassInfo;
import dev.flipbook.pipeline.Sequential;
import dev.flipbook.pipeline.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Programs on which a plain search by prefixes gives an answer that is not true. */
class FalseClaimsTest {
  private static final Pass<String> BUG = adding("bug", () -> "BAD");

  private static Pass<String> adding(String name, Supplier<String> line) {
    return Pass.of(name, ir -> ir + line.get() + "\n");
  }

  private static Pass<String> fine(String name) {
    return adding(name, () -> name);
  }

  private static Bisect of(Pass<String> pipeline) {
    return Bisect.of(() -> !pipeline.apply("").contains("BAD"));
  }

  private static boolean isWatched() {
    return Step.current().isPresent();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aStepWhoseOutputDecidesTheVerdictIsTheAnswer(boolean mandatory) {
    PassInfo info = mandatory ? PassInfo.of("coin").asMandatory() : PassInfo.of("coin");
    Random random = new Random(9);
    for (int search = 0; search < 10; search++) {
      Pass<String> coin =
          Pass.of(info, ir -> ir + (!isWatched() || random.nextBoolean() ? "BAD" : "ok"));
      assertThatThrownBy(of(Sequential.of("p", fine("a"), coin, fine("b"), fine("c")))::run)
          .isInstanceOf(NotDeterministicException.class)
          .hasMessageStartingWith("001_coin is not deterministic: it gave 2 different outputs");
    }
  }

  @Test
  void aStepThatVariesAndDoesNoHarmDoesNotHideTheFault() {
    AtomicInteger counter = new AtomicInteger();
    Pass<String> stamp = adding("stamp", () -> "at " + counter.incrementAndGet());
    Culprit culprit = of(Sequential.of("p", stamp, BUG, fine("a"))).run();
    assertThat(culprit.render())
        .startsWith("first bad step: 001_bug\n000_stamp is not deterministic");
  }

  @Test
  void aHashCodeInTheTextIsNoOtherOutput() {
    Pass<String> node = adding("node", () -> new Object().toString());
    assertThat(of(Sequential.of("p", node, BUG)).run().notDeterministic()).isEmpty();
  }

  @Test
  void aStepIsNotBlamedForWhatAStepInsideItWasRefused() {
    Pass<String> outer = Pass.of("outer", ir -> BUG.apply(fine("a").apply(ir)));
    Culprit culprit = of(outer).run();
    assertThat(culprit.step()).isEqualTo("002_bug");
    assertThat(culprit.notDeterministic()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void itSaysWhenWatchingAloneChangesTheVerdict(boolean badWhenWatched) {
    assertThatThrownBy(of(adding("shy", () -> isWatched() == badWhenWatched ? "BAD" : "ok"))::run)
        .hasMessageStartingWith(
            badWhenWatched
                ? "the command is good unwatched, but bad when watched"
                : "the command is bad unwatched, but good when watched");
  }

  @Test
  void flagsThatDoNotRepeatTheRunsAreNotGiven() {
    List<String> progress = new ArrayList<>();
    // The program turns bad for good once the search has had its last trial.
    int trials = of(BUG).run().runs() - 2;
    Culprit culprit =
        Bisect.of(
                () ->
                    !BUG.apply("").contains("BAD")
                        && (progress.size() < trials || progress.size() > trials + 1))
            .progress(progress::add)
            .run();
    assertThat(culprit.step()).isEqualTo("000_bug");
    assertThat(culprit.firstBadVariable()).isEmpty();
    assertThat(culprit.toJson()).containsPattern("\"first_bad_flags\": ?null");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aCacheThatSkipsTheCompileIsNamed(boolean anotherIsDoneEachTime) {
    AtomicReference<String> cache = new AtomicReference<>();
    AtomicBoolean cached = new AtomicBoolean();
    Bisect bisect =
        Bisect.of(
            () -> {
              if (!cached.getAndSet(true)) {
                cache.set(compile("library", BUG));
              }
              if (anotherIsDoneEachTime) {
                compile("test", fine("a"));
              }
              return !cache.get().contains("BAD");
            });
    assertThatThrownBy(bisect::run)
        .hasMessageContainingAll("no step ran", "build cache")
        .hasMessageNotContaining("mandatory");
  }

  private static String compile(String name, Pass<String> pipeline) {
    try (PassContext context = PassContext.builder().name(name).enter()) {
      return pipeline.apply("");
    }
  }
}
