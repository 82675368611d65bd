package dev.flipbook.dump.read;

import static org.assertj.core.api.Assertions.assertThat;

import dev.flipbook.dump.DumpIR;
import dev.flipbook.pipeline.IrAdapter;
import dev.flipbook.pipeline.Pass;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.pipeline.PassInfo;
import dev.flipbook.pipeline.StepHandle;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The IR at a step is what a full record of the same run shows, or else it is not given. */
class BetweenStepsTest extends Logs {

  private static List<String> signed(Change change) {
    return change
        .unified("", "", false)
        .lines()
        .skip(2)
        .filter(line -> line.matches("[-+].*\\S.*"))
        .toList();
  }

  /** Holds every diff of two steps to the true one, and returns how many are given. */
  private static int assertTrueOrAbsent(Run partial, Run truth) {
    int given = 0;
    for (int i = 0; i < truth.steps().size(); i++) {
      for (int j = i + 1; j < truth.steps().size(); j++) {
        Optional<Change> change = partial.between(partial.steps().get(i), partial.steps().get(j));
        if (change.isPresent()) {
          given++;
          assertThat(signed(change.get()))
              .as("from %s to %s", truth.steps().get(i), truth.steps().get(j))
              .isEqualTo(
                  signed(truth.between(truth.steps().get(i), truth.steps().get(j)).orElseThrow()));
        }
      }
    }
    return given;
  }

  private Run dump(String name, UnaryOperator<DumpIR.Builder> options) {
    Path out = temporary.resolve(name);
    try (PassContext context =
        PassContext.builder()
            .warnings(unused -> {})
            .instruments(options.apply(DumpIR.builder(out)).build())
            .enter()) {
      Map<String, String> units = new HashMap<>(Map.of("f", "f\n", "g", "g\n"));
      for (String step :
          List.of("a f", "a g", "b f", "off f", "c g", "c f", "off g", "b g", "a f")) {
        String unit = step.substring(step.length() - 1);
        StepHandle handle = context.ask(PassInfo.of(step.split(" ", 2)[0]), unit, null, () -> null);
        if (step.startsWith("off")) {
          handle.skip("not needed");
        } else {
          handle.begin(() -> units.get(unit));
          units.merge(unit, step + "\n", String::concat);
          handle.end(() -> units.get(unit));
        }
      }
    }
    return open(out);
  }

  @Test
  void aStepThatWasNotDumpedLeavesItsUnitUnknown() {
    Run truth = dump("all", all -> all);
    for (Run partial :
        List.of(
            dump("passes", some -> some.onlyPasses("a", "c")),
            dump("budget", some -> some.budget(20)))) {
      assertThat(assertTrueOrAbsent(partial, truth)).isPositive();
      assertThat(partial.textAfter(partial.steps().get(3))).isEmpty();
    }
    assertThat(truth.textAfter(truth.steps().get(3))).contains("f\na f\nb f\n");
  }

  @Test
  void theInputIsNotGivenTheWorkOfTheFirstPass() {
    Path out = temporary.resolve("late");
    String old = "func @f() {\n  old\n}\n";
    String now = old.replace("old", "new");
    try (PassContext context = PassContext.builder().instruments(new DumpIR(out)).enter()) {
      context.ask(PassInfo.of("off"), "", null, () -> null).skip("not needed");
      StepHandle whole = context.ask(PassInfo.of("whole"), "", null, () -> null);
      whole.begin(() -> old);
      whole.end(() -> now);
      StepHandle one = context.ask(PassInfo.of("one"), "f", null, () -> null);
      one.begin(() -> now);
      one.end(() -> now);
    }
    Run run = open(out);
    assertThat(run.textAfter(run.steps().get(0))).contains(old);
    assertThat(signed(run.between(run.steps().get(0), run.steps().get(1)).orElseThrow()))
        .containsExactly("-  old", "+  new");
  }

  @Test
  void aChildStepIsSeenInTheIrThatItsParentWasGiven() {
    Path out = temporary.resolve("nested");
    String f = "func @f() {\n  f\n}\n";
    String g = "func @g() {\n  g\n}\n";
    String h = "func @h() {\n  h\n}\n";
    try (PassContext context =
        PassContext.builder()
            .adapter(IrAdapter.of(String.class, "ir", ir -> ir))
            .instruments(new DumpIR(out))
            .enter()) {
      Pass.<String>of("first", ir -> ir).apply(f + g);
      // No step adds h.
      StepHandle parent = context.ask(PassInfo.of("parent"), "", null, () -> null);
      parent.begin(() -> f + g + h);
      StepHandle child = context.ask(PassInfo.of("child"), "f", parent, () -> null);
      child.begin(() -> f);
      child.end(() -> f);
      parent.end(() -> f + g + h);
    }
    Run run = open(out);
    RunStep child = run.select("child").get(0);
    assertThat(signed(run.between(child, run.select("parent").get(0)).orElseThrow())).isEmpty();
    assertThat(signed(run.between(run.steps().get(0), child).orElseThrow()))
        .containsExactly("+func @h() {", "+  h", "+}");
  }

  private Run loops(String flags) {
    write(
        "in.ll",
        """
      define i32 @f(i32 %n, i32 %k) {
      entry:
        br label %loop
      loop:
        %i = phi i32 [ 0, %entry ], [ %next, %loop ]
        %step = mul i32 %k, 3
        %next = add i32 %i, %step
        %more = icmp slt i32 %next, %n
        br i1 %more, label %loop, label %exit
      exit:
        %last = phi i32 [ %next, %loop ]
        ret i32 %last
      }
      """);
    return open(
        tool(
            "opt-22 -disable-output in.ll -passes=function(no-op-function,loop-mssa(licm),no-op-function),no-op-module "
                + flags));
  }

  @ParameterizedTest
  @ValueSource(strings = {"-print-after-all", "-print-changed"})
  void theWorkOfALoopPassIsNotLeftOut(String flag) {
    Run truth = loops("-print-after-all -print-module-scope");
    RunStep first = truth.steps().get(0);
    assertThat(signed(truth.between(first, truth.select("LICMPass").get(0)).orElseThrow()))
        .contains("+  %step = mul i32 %k, 3");
    Run run = loops(flag);
    for (RunStep later :
        run.steps()
            .subList(run.steps().indexOf(run.select("LICMPass").get(0)), run.steps().size())) {
      run.between(run.steps().get(0), later)
          .ifPresent(
              change ->
                  assertThat(signed(change)).as("%s", later).contains("+  %step = mul i32 %k, 3"));
      run.textAfter(later)
          .ifPresent(
              text ->
                  assertThat(text.indexOf("%step ="))
                      .as("%s", later)
                      .isLessThan(text.indexOf("loop:")));
    }
    assertThat(run.between(run.steps().get(0), run.select("LICMPass").get(0))).isEmpty();
  }

  @Test
  void twoUnnamedLoopsAreNotTakenForOne() {
    write(
        "a.c",
        "void g(int);\nvoid f(int n) { for (int i = 0; i < n; i++) g(1); for (int i = 0; i < n; i++) g(2); }\n");
    tool("clang-22 -O1 -Xclang -disable-llvm-passes -S -emit-llvm a.c");
    Run run =
        open(
            tool(
                "opt-22 -disable-output a.ll -passes=sroa,loop(no-op-loop,loop-rotate) -print-after-all"));
    List<RunStep> idle = run.select("NoOpLoopPass");
    List<RunStep> rotations = run.select("LoopRotatePass");
    assertThat(run.between(idle.get(0), idle.get(1))).isEmpty();
    assertThat(run.between(idle.get(0), rotations.get(0)).map(BetweenStepsTest::signed))
        .isPresent()
        .isEqualTo(run.change(rotations.get(0)).map(BetweenStepsTest::signed));
  }

  @Test
  void aPassIsNotGivenTheWorkOfTheLoopPassesAfterIt() {
    Run truth = loops("-print-after-all -print-module-scope");
    assertThat(
            signed(
                truth
                    .between(truth.steps().get(0), truth.select("LCSSAPass").get(0))
                    .orElseThrow()))
        .isEmpty();
    Run run = loops("-print-before-all");
    assertThat(run.between(run.steps().get(0), run.select("LCSSAPass").get(0))).isEmpty();
    assertThat(run.select("LCSSAPass").get(0).note())
        .contains("includes the work of the loop passes next to it");
  }

  private Run twoFunctions(String flags) {
    write(
        "two.ll",
        """
        @n = global i32 0
        define i32 @f(i32 %x) {
          %dead = add i32 %x, 1
          ret i32 %x
        }
        define i32 @g(i32 %x) {
          %dead = add i32 %x, 2
          ret i32 %x
        }
        """);
    return open(
        tool(
            "opt-22 -disable-output two.ll -passes=function(no-op-function,dce),no-op-module "
                + flags));
  }

  @Test
  void aUnitThatHasNotBeenPrintedYetIsNotShownAsAdded() {
    Run truth = twoFunctions("-print-after-all -print-module-scope");
    Run outputs = twoFunctions("-print-after-all");
    assertThat(assertTrueOrAbsent(outputs, truth)).isPositive();
    assertThat(outputs.between(outputs.steps().get(0), outputs.steps().get(4))).isEmpty();
    // With each pass's input too, all ten pairs of the five steps are known.
    assertThat(assertTrueOrAbsent(twoFunctions("-print-before-all -print-after-all"), truth))
        .isEqualTo(10);
  }
}
