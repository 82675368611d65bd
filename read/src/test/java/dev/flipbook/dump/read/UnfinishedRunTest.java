package dev.flipbook.dump.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.flipbook.dump.DumpIR;
import dev.flipbook.pipeline.Pass;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.pipeline.PassInfo;
import dev.flipbook.pipeline.Sequential;
import dev.flipbook.pipeline.StepHandle;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Reads dumps that are still being written, were cut off, or have lost files. */
class UnfinishedRunTest extends RecordedRuns {
  @Test
  void readsARunThatIsStillBeingWrittenAndIsThenWidened() {
    List<Run> live = new ArrayList<>();
    Pass<String> shout = Pass.of("shout", ir -> ir + "!");
    record(
        context -> {
          Sequential.of("all", Collections.nCopies(1001, shout)).apply("");
          live.add(Run.open(temporary.resolve("run0")));
        });
    Run run = live.get(0);
    assertThat(run.notices()).singleElement().asString().contains("still being written");
    assertThat(run.textAfter(run.select("2").get(0))).contains("!!!");
  }

  @Test
  void aDumpWhoseInstrumentWasDroppedIsUnfinished() throws IOException {
    Path out = temporary.resolve("out");
    List<String> warnings = new ArrayList<>();
    try (PassContext watcher =
            PassContext.builder()
                .watchInnerContexts()
                .warnings(warnings::add)
                .instruments(new DumpIR(out))
                .enter();
        PassContext program = PassContext.builder().enter()) {
      IDLE.apply(INPUT);
      Files.createDirectories(out.resolve(".flipbook/1.tmp/in the way"));
      REDUCE.apply(INPUT);
      ZERO.apply(INPUT);
    }
    assertThat(warnings).singleElement().asString().contains("the program goes on without it");
    Run run = Run.open(out);
    assertThat(run.steps()).map(RunStep::name).hasSize(2);
    assertThat(run.notices()).singleElement().asString().contains("dumping it failed");
  }

  @Test
  void halfALastLineIsForgivenAndOtherDamageIsLocated() throws IOException {
    Path out = record(context -> ZERO.apply(REDUCE.apply(INPUT)));
    Path manifest = out.resolve(".flipbook/manifest.jsonl");
    String whole = Files.readString(manifest);
    for (int cut = whole.lastIndexOf("{\"step\"") + 1; cut < whole.length() - 1; cut++) {
      Files.writeString(manifest, whole.substring(0, cut));
      assertThat(Run.open(out).steps()).hasSize(1);
    }
    Files.writeString(manifest, whole.replace("\"output\":\"000", "\"output\":\"../000"));
    assertThatThrownBy(() -> Run.open(out)).hasMessageContaining("manifest.jsonl:2:1: damaged");
    Files.writeString(manifest, whole.replace("\"version\":1", "\"version\":2"));
    assertThatThrownBy(() -> Run.open(out)).hasMessageContaining("format version 2");
  }

  @Test
  void anUnfinishedRunNamesTheStepsThatItWasIn() {
    List<Run> live = new ArrayList<>();
    Pass<String> look =
        Pass.of(
            "look",
            ir -> {
              live.add(Run.open(temporary.resolve("run0")));
              return ir;
            });
    Path out = record(context -> Pass.<String>of("outer", look::apply).apply(IDLE.apply(INPUT)));
    assertThat(live.get(0).unfinishedSteps())
        .map(RunStep::label)
        .containsExactly("001_outer", "002_look");
    assertThat(live.get(0).notices())
        .singleElement()
        .asString()
        .endsWith("it was in 001_outer, 002_look");
    assertThat(Run.open(out).isUnfinished()).isFalse();
    assertThat(Run.runsIn(temporary)).containsExactly(out);
    assertThat(Run.runsIn(out)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 70})
  void aStepThatHasEndedIsNotRunningThoughNoOtherHasBegun(int count) {
    record(
        context -> {
          List<StepHandle> steps = new ArrayList<>();
          for (int i = 0; i < count; i++) {
            steps.add(context.ask(PassInfo.of("p"), "u" + i, null, () -> null));
            steps.get(i).begin(() -> "in");
          }
          for (int i = count - 1; i > 0; i--) {
            steps.get(i).end(() -> "out");
          }
          try (Run live = Run.open(temporary.resolve("run0"))) {
            assertThat(live.unfinishedSteps()).map(RunStep::unit).containsExactly("u0");
          }
          steps.get(0).end(() -> "out");
        });
  }

  @Test
  void aManifestThatLostItsLineFeedsIsNotTakenForAnEmptyRun() throws IOException {
    Path out = record(context -> REDUCE.apply(INPUT));
    Path manifest = out.resolve(".flipbook/manifest.jsonl");
    Files.writeString(manifest, Files.readString(manifest).replace('\n', '\r'));
    assertThatThrownBy(() -> Run.open(out))
        .hasMessageContaining("manifest.jsonl:1:1: damaged manifest");
  }
}
