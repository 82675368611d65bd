package dev.flipbook.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.flipbook.pipeline.internal.selection.Selector;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Which passes run: levels, names, prerequisites and vetoes. */
class SelectionRulesTest extends Fixture {
  private final Pass<String> a = append("a");
  private final Pass<String> high = append(PassInfo.of("h").withOptLevel(3));
  private final Pass<String> must = append(PassInfo.of("m").withOptLevel(9).asMandatory());

  @Test
  void disabledBeatsRequiredWhichBeatsLevel() {
    assertThat(run(context(), high)).isEmpty();
    assertThat(run(context().optLevel(3), high)).isEqualTo("h");
    assertThat(run(context().require("h"), high)).isEqualTo("h");
    assertThat(run(context().optLevel(3).require("h").disable("h"), high)).isEmpty();
  }

  @Test
  void withNoContextTheLevelIsTwo() {
    assertThat(Sequential.of("s", append(PassInfo.of("two").withOptLevel(2)), high, must).apply(""))
        .isEqualTo("twom");
  }

  @Test
  void aMandatoryPassIsNotAskedAndCannotBeDisabled() {
    assertThat(run(context(x.vetoing("m")), must)).isEqualTo("m");
    assertThat(events("ask")).isEmpty();
    assertThatThrownBy(() -> run(context().disable("m"), must))
        .hasMessage("can't disable m: it is mandatory");
    try (PassContext context = context().disable("a").enter()) {
      assertThatThrownBy(() -> context.check(must.requiring(a)))
          .hasMessage("can't disable a: a mandatory pass needs it");
      assertThatThrownBy(() -> must.requiring(a).apply(""))
          .hasMessage("can't disable a: a mandatory pass needs it");
    }
  }

  @Test
  void aLoweringChangesTheTypeAndIsMandatory() {
    Lowering<String, Integer> chain =
        a.then(Lowering.between("count", String::length)).then(Pass.of("double", n -> 2 * n));
    try (PassContext context = context(x.vetoing("count")).enter()) {
      assertThat(chain.apply("xy")).isEqualTo(6);
    }
    assertThat(events("after"))
        .containsExactly("after 000_a", "after 001_count", "after 002_double");
    assertThat(chain.passes())
        .extracting(PassInfo::isMandatory)
        .containsExactly(false, true, false);
    try (PassContext context = context().disable("count").enter()) {
      assertThatThrownBy(() -> chain.apply("")).hasMessageContaining("can't disable count");
    }
  }

  @Test
  void oneOccurrenceCanBeNamedAndSkipsCount() {
    assertThat(
            run(context(x).disable("a#2").require("h#2"), Sequential.of("s", a, high, a, high, a)))
        .isEqualTo("aha");
    assertThat(events("after", "skipped"))
        .containsExactly(
            "after 000_a", "skipped h level", "skipped a disabled", "after 001_h", "after 002_a");
    assertThat(x.ended).extracting(Step::occurrence).containsExactly(1L, 2L, 3L);
    assertThat(warnings).isEmpty();
  }

  @Test
  void prerequisitesRunFirstTransitivelyOnceAndWhateverTheirLevel() {
    Pass<String> top =
        append("t").requiring(append("l").requiring(high), append("r").requiring(high));
    assertThat(run(context(x), top)).isEqualTo("hlrt");
    assertThat(events("after"))
        .containsExactly("after 000_h", "after 001_l", "after 002_r", "after 003_t");
    assertThat(top.apply("")).isEqualTo("hlrt");
    assertThat(top.withoutPrerequisites().apply("")).isEqualTo("t");
    assertThat(high.requiring(a).apply("")).isEmpty();
  }

  @Test
  void aMissingPrerequisiteSkipsThePassThatNeedsIt() {
    Pass<String> pipeline = Sequential.of("s", append("b").requiring(a), append("c"));
    assertThat(run(context(x).disable("a"), pipeline)).isEqualTo("c");
    assertThat(events("skipped", "after"))
        .containsExactly("skipped a disabled", "skipped b prerequisite", "after 000_c");
    log.clear();
    assertThat(run(context(x.vetoing("a")), pipeline)).isEqualTo("c");
    assertThat(events("skipped", "after"))
        .containsExactly("skipped 000_a vetoed", "skipped 001_b prerequisite", "after 002_c");
  }

  @Test
  void prerequisitesOfARequiredPassCannotBeVetoed() {
    assertThat(run(context(x.vetoing("a", "h")).require("h"), high.requiring(a))).isEqualTo("ah");
    assertThat(run(context(x), must.requiring(a))).isEqualTo("am");
  }

  @Test
  void everyInstrumentIsAskedEvenAfterAVeto() {
    assertThat(run(context(x.vetoing("a"), y), a)).isEmpty();
    assertThat(log)
        .containsSubsequence(
            "x.ask 000_a", "y.ask 000_a", "x.skipped 000_a vetoed", "y.skipped 000_a vetoed")
        .doesNotContain("x.before 000_a");
  }

  @Test
  void aMisspeltNameIsAnErrorWhenCheckedAndOtherwiseAWarning() {
    Pass<String> pipeline = Sequential.of("s", append("dce"), append("cse"));
    try (PassContext context = context().disable("dec").enter()) {
      assertThatThrownBy(() -> context.check(pipeline))
          .isInstanceOf(InputException.class)
          .hasMessage("no pass in the pipeline is named 'dec'; did you mean 'dce'?");
    }
    assertThat(warnings).isEmpty();
    run(context().disable("dec", "cse#2").require("inline"), pipeline);
    assertThat(warnings)
        .containsExactly(
            "no pass named 'dec' was reached; did you mean 'dce'?",
            "'cse#2' matched nothing: the last one was cse#1",
            "no pass named 'inline' was reached; there are cse, dce");
  }

  @Test
  void badSettingsAreRefusedAtOnce() {
    assertThatThrownBy(() -> PassInfo.of("")).isInstanceOf(IllegalArgumentException.class);
    assertThatThrownBy(() -> PassInfo.of("p").withOptLevel(-1))
        .isInstanceOf(IllegalArgumentException.class);
    assertThatThrownBy(() -> context().optLevel(-1)).isInstanceOf(IllegalArgumentException.class);
    assertThatThrownBy(() -> context().threads(0)).isInstanceOf(IllegalArgumentException.class);
    assertThatThrownBy(() -> Fixpoint.of("f", a).withBound(0))
        .isInstanceOf(IllegalArgumentException.class);
    assertThatThrownBy(() -> a.requiring(Sequential.of("s", a)))
        .hasMessage("s is a group, and a group can't be a prerequisite");
  }

  @Test
  void selectorsReadEveryDigitAndNothingElse() {
    assertThat(
            Stream.of("a#190", "a", "a#19", "a#x", "a#", "ab#190", "a#1#190")
                .filter(
                    text ->
                        Selector.parse(text, "a") != null
                            && Selector.parse(text, "a").matches(190, UnitPath.WHOLE)))
        .containsExactly("a#190", "a");
    assertThat(Selector.parse("a#0", "a")).isNull();
  }
}
