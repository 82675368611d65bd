package dev.flipbook.instruments.bisect;

import static org.assertj.core.api.Assertions.assertThat;

import dev.flipbook.instruments.bisect.trial.Plan;
import dev.flipbook.instruments.bisect.trial.RecordedRun;
import dev.flipbook.instruments.bisect.trial.Scope;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RunIdentityTest {
  private static RecordedRun process(String id, String... traits) {
    return RecordedRun.withTraits(id, "", List.of(traits), "java " + String.join(" ", traits));
  }

  private static String saved(RecordedRun... runs) {
    return PlanFile.text(Plan.NONE, RunIdentity.forSaving(List.of(runs)), Scope.ALL);
  }

  @Test
  void aSavedPlanIsTheSameWhateverItsProcessesShare() {
    assertThat(saved(process("0", "TOKEN=hunter2", "a"), process("1", "TOKEN=hunter2", "b")))
        .isEqualTo(saved(process("0", "TOKEN=other", "a"), process("1", "TOKEN=other", "b")))
        .doesNotContain("java");
    assertThat(saved(process("0", "TOKEN=hunter2"))).isEqualTo(saved(process("0", "a")));
  }

  @Test
  void manyValuesGiveTheSamePlanWhereProcessesDiffer() {
    RecordedRun other = process("1", "b");
    String plan = saved(process("0", "PIN=271828"), other);
    assertThat(
            IntStream.range(200_000, 300_000)
                .filter(pin -> saved(process("0", "PIN=" + pin), other).equals(plan))
                .count())
        .isGreaterThan(10);
  }

  @Test
  void aSavedPlanStillTellsItsProcessesApart() {
    List<RecordedRun> runs =
        List.of(
            process("0", "HOME=/h", "0 a.c", "1 -O2"),
            process("1", "HOME=/h", "0 a.c"),
            process("2", "HOME=/h", "0 b.c"),
            process("3", "HOME=/h", "0 b.c", "MODE=fast"));
    Stream.of(runs, RunIdentity.forSaving(runs))
        .forEach(
            known ->
                assertThat(runs)
                    .map(run -> RunIdentity.matches(run, known).get(0).id())
                    .containsExactly("0", "1", "2", "3"));
  }
}
