package dev.flipbook.dump.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.flipbook.dump.DumpIR;
import dev.flipbook.pipeline.IrAdapter;
import dev.flipbook.pipeline.IrView;
import dev.flipbook.pipeline.Option;
import dev.flipbook.pipeline.Pass;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.pipeline.PassInfo;
import dev.flipbook.pipeline.PassInstrument;
import dev.flipbook.pipeline.Remark;
import dev.flipbook.pipeline.Sequential;
import dev.flipbook.pipeline.Step;
import dev.flipbook.pipeline.StepHandle;
import dev.flipbook.pipeline.StepRejectedException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Reads what {@link DumpIR} wrote. */
class OwnRunTest extends RecordedRuns {
  @Test
  void findBlamesAChildStepAndNotItsParent(@TempDir Path dumps) {
    Pass<String> child = Pass.of("child", ir -> ir + "call a\n");
    try (PassContext context = PassContext.builder().instruments(new DumpIR(dumps)).enter()) {
      Pass.<String>of("parent", ir -> child.apply(ir) + "call b\n").apply("x\n");
    }
    try (Run run = Run.open(dumps)) {
      assertThat(run.find(Pattern.compile("call a")).map(finding -> finding.step().name()))
          .containsExactly("child");
      assertThat(run.find(Pattern.compile("call b")).map(finding -> finding.step().name()))
          .containsExactly("parent");
    }
  }

  @Test
  void selectsStepsAndDiffsThem() {
    Pass<String> off = Pass.of(PassInfo.of("off").withOptLevel(3), ir -> ir);
    Run run = run(INPUT, List.of(IDLE, off, REDUCE, IDLE, ZERO));
    assertThat(run.steps())
        .map(RunStep::label)
        .containsExactly("000_idle", "off", "001_reduce", "002_idle", "003_zero");
    assertThat(run.steps().get(1).skipReason()).get().asString().contains("opt level 3");
    assertThat(run.textAfter(run.steps().get(1))).contains(INPUT);
    assertThat(run.select("idle#2")).isEqualTo(run.select("2")).isEqualTo(run.select("002_idle"));
    assertThat(run.change(run.select("reduce").get(0)).orElseThrow().unified("a", "b", false))
        .contains("-  %t = mul %x, 2\n+  %t = shl %x, 1\n");
    Change both = run.between(run.select("0").get(0), run.select("3").get(0)).orElseThrow();
    assertThat(List.of(both.added(), both.removed())).containsExactly(2, 2);
    assertThatThrownBy(() -> run.select("redcue")).hasMessageContaining("did you mean 'reduce'");
    assertThatThrownBy(() -> run.select("idle#3")).hasMessageContaining("the last is idle#2");
  }

  @Test
  void narrowsToAFunction() {
    Run run = run(INPUT, List.of(REDUCE, ZERO)).onlyUnits("A.g"::equals);
    assertThat(run.steps())
        .map(step -> run.changed(step).orElseThrow())
        .containsExactly(false, true);
    assertThat(run.textAfter(run.steps().get(1)))
        .contains("func @A.g(%y: int) -> int {\n  return 0\n}\n");
  }

  @Test
  void aParentIsDiffedAgainstItsOwnInput() {
    Run run = run(INPUT, List.of(Pass.of("outer", ir -> ZERO.apply(REDUCE.apply(ir)))));
    assertThat(run.steps())
        .map(step -> run.change(step).orElseThrow().added())
        .containsExactly(2, 1, 1);
    assertThat(run.steps().get(2).parent()).hasValue(0);
  }

  @Test
  void findsWhereLinesCameAndWentButNotWhereTheyMoved() {
    Pass<String> indent = replacing("indent", "  %t =", "    %t =");
    Run run = run(INPUT, List.of(ZERO, REDUCE, indent, replacing("drop", "shl", "add")));
    assertThat(run.find(Pattern.compile("shl")))
        .map(found -> found.step() + " " + found.appeared().size() + " " + found.vanished().size())
        .containsExactly("001_reduce 1 0", "003_drop 0 1");
  }

  @Test
  void keepsFailuresRejectionsStatisticsAndRemarks() {
    Pass<String> talk =
        Pass.withScope(
            PassInfo.of("talk").withOptions(Option.ofBoolean("loud", false)),
            (ir, scope) -> {
              scope.count("folded", 3);
              scope.remark("A.f", () -> "said \"so\"\n");
              return ir;
            });
    Pass<String> crash =
        Pass.of(
            "crash",
            ir -> {
              throw new IllegalStateException("boom");
            });
    PassInstrument verifier =
        new PassInstrument() {
          @Override
          public void afterPass(Step step, IrView ir) {
            throw new StepRejectedException("verify", "ill-typed");
          }
        };
    Run run =
        Run.open(
            record(
                context -> {
                  assertThatThrownBy(() -> talk.with("loud", "true").apply(INPUT))
                      .hasMessage("ill-typed");
                  assertThatThrownBy(() -> crash.apply(INPUT)).hasMessage("boom");
                },
                verifier));
    assertThat(run.steps())
        .map(step -> step.failure().orElseThrow())
        .containsExactly("ill-typed", "java.lang.IllegalStateException: boom");
    assertThat(run.steps()).map(RunStep::isRejected).containsExactly(true, false);
    assertThat(run.steps().get(0).options()).isEqualTo(Map.of("loud", "true"));
    assertThat(run.steps().get(0).statistics()).isEqualTo(Map.of("folded", 3L));
    assertThat(run.steps().get(0).remarks())
        .map(Remark::toString)
        .containsExactly("A.f: said \"so\"\n");
    assertThat(run.textBefore(run.steps().get(1))).contains(INPUT);
  }

  @Test
  void aStepsPlaceTimesAndOmissionAreReadBack() {
    AtomicLong now = new AtomicLong();
    Pass<String> child = Pass.of("child", ir -> ir + now.addAndGet(5));
    Pass<String> parent = Pass.of("parent", ir -> child.apply(ir) + now.addAndGet(2));
    Path out = temporary.resolve("timed");
    try (PassContext context =
        PassContext.builder()
            .clock(now::get)
            .instruments(DumpIR.builder(out).onlyPasses("child").build())
            .enter()) {
      Sequential.of("outer", Sequential.of("inner", parent)).apply("");
    }
    try (Run run = Run.open(out)) {
      RunStep first = run.steps().get(0);
      assertThat(first.groups()).containsExactly("outer", "inner");
      assertThat(List.of(first.totalNanos().getAsLong(), first.selfNanos().getAsLong()))
          .containsExactly(7L, 2L);
      assertThat(first.parent()).isEmpty();
      assertThat(first.note()).contains("not dumped: left out by a filter");
      assertThat(run.changed(first)).isEmpty();
      assertThat(run.textAfter(first)).isEmpty();
      assertThat(run.between(first, run.steps().get(1))).isEmpty();
      assertThat(run.notices()).isEmpty();
      assertThatThrownBy(() -> run.select("9"))
          .hasMessageEndingWith("has no step '9'; the last is 1");
      assertThatThrownBy(() -> run.select("001_parent")).hasMessageContaining("has no step");
    }
  }

  @Test
  void aStepOnOneUnitIsComparedWithinThatUnit() {
    Run run =
        Run.open(
            record(
                context -> {
                  for (String pass : List.of("one", "two")) {
                    for (String unit : List.of("a", "b")) {
                      StepHandle step = context.ask(PassInfo.of(pass), unit, null, () -> null);
                      if (pass.equals("two") && unit.equals("b")) {
                        step.skip("not needed");
                      } else {
                        step.begin(() -> unit + "\n");
                        step.end(() -> unit + " " + pass + "\n");
                      }
                    }
                  }
                }));
    List<RunStep> steps = run.steps();
    assertThat(run.between(steps.get(0), steps.get(2)).orElseThrow().unified("", "", false))
        .endsWith("@@ -1 +1 @@\n-a one\n+a two\n");
    assertThat(run.textAfter(steps.get(3))).contains("b one\n");
    assertThat(run.change(steps.get(3)).orElseThrow().isEmpty()).isTrue();
    assertThat(run.onlyUnits("b"::equals).steps()).map(RunStep::number).containsExactly(1L, 3L);
  }

  @Test
  void longWorkSaysHowFarItIs() {
    List<String> progress = new ArrayList<>();
    Run run = Run.open(record(context -> ZERO.apply(REDUCE.apply(INPUT))), progress::add);
    assertThat(run.find(Pattern.compile("shl"))).hasSize(1);
    assertThat(run.compare(run, List.of()).step()).isEmpty();
    assertThat(progress)
        .containsExactly(
            "searching step 0 of 2",
            "searching step 1 of 2",
            "comparing step 0 of 2",
            "comparing step 1 of 2");
  }

  @Test
  void theUnitsOfAUsersAdapterAreFoundWithoutIt() throws IOException {
    class Blocks implements IrAdapter.Splitting<String> {
      @Override
      public Class<String> type() {
        return String.class;
      }

      @Override
      public String extension() {
        return ".ir";
      }

      @Override
      public String print(String ir) {
        return "module\n" + ir.indent(2) + "end";
      }

      @Override
      public Map<String, String> printUnits(String ir, Predicate<String> filter) {
        Map<String, String> units = new LinkedHashMap<>();
        Stream.of(ir.split("\n\n"))
            .forEach(block -> units.put(block.substring(0, 1), block + "\n"));
        return units;
      }
    }
    Path out = temporary.resolve("blocks");
    for (String first : List.of("e", "f")) {
      try (PassContext context =
          PassContext.builder().adapter(new Blocks()).instruments(new DumpIR(out, true)).enter()) {
        replacing("shift", "mul", "shl").apply(first + ":\n add\n\ng:\n mul\n ret");
      }
    }
    try (Run run = Run.open(out)) {
      RunStep step = run.steps().get(0);
      assertThat(run.units()).containsExactly("f", "g");
      assertThat(run.onlyUnits("g"::equals).textAfter(step)).contains("  g:\n   shl\n   ret\n");
      assertThat(run.onlyUnits("f"::equals).changed(step)).contains(false);
      assertThat(run.find(Pattern.compile("mul")))
          .map(found -> found.vanished().get(0).unit())
          .containsExactly("g");
    }
    Files.writeString(out.resolve(".flipbook/units/000_shift.ir.json"), "{");
    assertThatThrownBy(() -> Run.open(out).units().count())
        .hasMessageContaining("000_shift.ir.json: is damaged");
  }

  @Test
  void findCountsEqualLinesAndShowsThem() {
    Run run = run("x 1\nx 1\nx 2\n", List.of(Pass.of("p", ir -> "x 1\nx 3\nx 3\nx 2\n")));
    Finding found = run.find(Pattern.compile("x")).findFirst().orElseThrow();
    assertThat(found.vanished()).map(Finding.Match::line).containsExactly("x 1");
    assertThat(found.appeared()).map(Finding.Match::line).containsExactly("x 3", "x 3");
  }

  @Test
  void anAdapterSaysWhatIsRenamableAndTheDumpKeepsThat() {
    class Plans implements IrAdapter<String> {
      @Override
      public Class<String> type() {
        return String.class;
      }

      @Override
      public String extension() {
        return "plan";
      }

      @Override
      public String print(String ir) {
        return ir;
      }

      @Override
      public List<String> renamable() {
        return List.of("(?<defines>#\\d+)");
      }

      @Override
      public List<String> decoration() {
        return List.of("^[ :+-]*", ", id=\\d+");
      }
    }
    Path out = temporary.resolve("plans");
    try (PassContext context =
        PassContext.builder().adapter(new Plans()).instruments(new DumpIR(out)).enter()) {
      Pass.<String>of("wrap", ir -> "Limit\n+- Project a#9, id=4\n   +- Scan a#9, b#3\n")
          .apply("Project a#1, id=2\n+- Scan a#1, b#2\n");
    }
    Run run = Run.open(out).ignoringRenames();
    Change change = run.change(run.steps().get(0)).orElseThrow();
    assertThat(List.of(change.added(), change.removed())).containsExactly(1, 0);
    assertThat(run.find(Pattern.compile("Scan"))).isEmpty();
  }
}
