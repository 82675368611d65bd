package dev.flipbook.dump.read;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Logs that invite a wrong reading. Nothing may be shown that the log does not prove. */
class MisreadsTest extends Logs {
  private static String llvm(String header, String body) {
    return "; *** IR Dump After " + header + " ***\n" + body;
  }

  private static String define(String name, String... lines) {
    return "define void @"
        + name
        + "() {\n"
        + Stream.of(lines).map(line -> line + "\n").collect(Collectors.joining())
        + "}\n";
  }

  private static String mlir(String pass, String body) {
    return "// -----// IR Dump After P (" + pass + ") //----- //\n" + body + "\n";
  }

  private static String region(String operation, String... inside) {
    return operation + " {\n" + String.join("\n", inside).indent(2) + "}";
  }

  @Test
  void aNumberInQuotesIsTextAndOneOutsideIsNot() {
    String call = "  call void @g(ptr c\"slot #1 !2\") #4, !dbg !7";
    Run run =
        open(
            llvm("A on f", define("f", call))
                + llvm("B on f", define("f", call.replace("#4, !dbg !7", "#5, !dbg !9")))
                + llvm("C on f", define("f", call.replace("#1", "#2"))));
    assertThat(verdicts(run)).containsExactly("A f ?", "B f ?", "C f y");
    assertThat(run.change(run.steps().get(1)).orElseThrow().isEmpty()).isTrue();
  }

  @Test
  void aModulePassIsNotBlamedForWhatFunctionPassesDeclared() {
    String head = "; ModuleID = 'm'\n";
    String after = head + define("f", "  call void @g()") + "declare void @g()\n";
    Run run =
        open(
            llvm("A on [module]", head + define("f", "  nop"))
                + llvm("B on f", define("f", "  call void @g()"))
                + llvm("C on [module]", after)
                + llvm("D on [module]", after + "declare void @h()\n"));
    assertThat(verdicts(run)).containsExactly("A ?", "B f y", "C ?", "D y");
    assertThat(findings(run, "declare")).containsExactly("D");
    assertThat(run.blame())
        .filteredOn(line -> line.line().contains("declare"))
        .map(BlamedLine::isCertain)
        .containsExactly(false, true);
  }

  @Test
  void aPassThatDeletesItsLoopIsNotBlamedForTheRestOfTheModule() {
    String head = "; ModuleID = 'm'\n";
    Run run =
        open(
            llvm("A on [module]", head + define("f", "  loop") + define("g", "  old"))
                + llvm("B on f", define("f", "  loop"))
                + llvm(
                    "Delete on loop %l in function f (invalidated)",
                    head + define("f", "  done") + define("g", "  new")));
    assertThat(run.change(run.steps().get(2)).orElseThrow().unified("", "", false))
        .contains("-  loop\n+  done\n")
        .doesNotContain("old");
  }

  @Test
  void aLoopOfNumberedBlocksHasNoMadeUpInput() {
    String function = llvm("A on f", define("f", "1:", "  one", "2:", "  two"));
    String header = "L on loop %<unnamed loop> in function f";
    Run moved = open(function + llvm(header, "\n; Loop:\n1:\n  two\n"));
    assertThat(moved.textBefore(moved.steps().get(1))).isEmpty();
    assertThat(verdicts(open(function + llvm(header, "\n; Loop:\n2:\n  two\n Running pass 3\n"))))
        .last()
        .asString()
        .endsWith(" n");
  }

  @Test
  void aSecondInputStartsAfresh() {
    Run run =
        open(
            llvm("A on [module]", "; ModuleID = 'a'\n" + define("one"))
                + llvm("A on [module]", "; ModuleID = 'b'\n" + define("two")));
    assertThat(verdicts(run)).containsExactly("A ?", "A ?");
    assertThat(run.notices()).singleElement().asString().contains("more than one input");
    Run split =
        open(
            mlir("a", region("module", region("func.func @one()", "x.y")))
                + mlir("a", region("module", region("func.func @two()", "x.y"))));
    assertThat(verdicts(split)).containsExactly("a ?", "a ?");
  }

  @Test
  void dumpsThatThreadsMixedAreLeftOut() {
    Run run =
        open(
            llvm("A on f", define("f", "  x"))
                + llvm(
                    "B on f", "define void @f() {\n  %1 = " + llvm("C on g", define("g", "  y"))));
    assertThat(verdicts(run)).containsExactly("A f ?", "B f ?");
    assertThat(run.notices()).singleElement().asString().contains("threads").doesNotContain("diff");
  }

  @Test
  void onlyACrashIsCalledAFailure() {
    String log =
        mlir("a", region("module", "x.one")).replace("After", "Before")
            + mlir("a", region("module", "x.two"))
            + mlir("b", region("module", "x.two")).replace("After", "Before");
    assertThat(open(log).steps()).allMatch(step -> step.failure().isEmpty());
    assertThat(open(log + "PLEASE submit a bug report\n").steps().get(1).failure()).isPresent();
  }

  @Test
  void unnamedOperationsKeepTheirIdentities() {
    String first = region("util.initializer", "x.open");
    String second = region("util.initializer", "x.start");
    String third = region("util.initializer", "x.stop");
    Run run =
        open(
            mlir("a", region("module", first, second, third))
                + mlir("b", third)
                + mlir("b", first)
                + mlir("b", second)
                + mlir("drop", region("module", second, third))
                + mlir("c", second.replace("start", "begin"))
                + mlir("d", region("module", second.replace("start", "begin"), third)));
    assertThat(verdicts(run))
        .containsExactly(
            "a ?",
            "b util.initializer#3 n",
            "b util.initializer n",
            "b util.initializer#2 n",
            "drop y",
            "c util.initializer ?",
            "d ?");
    assertThat(findings(run, "x\\.open")).containsExactly("drop");
    assertThat(findings(run, "x\\.(start|stop)")).isEmpty();
  }

  @Test
  void functionsInsideOtherOperationsGoByTheirPaths() {
    UnaryOperator<String> inside = body -> region("hal.variant @v", region("builtin.module", body));
    String f = region("func.func @f()", "x.old");
    String g = region("func.func @f(%a: i32)", "x.other");
    UnaryOperator<String> module =
        body ->
            region(
                "module @top",
                region("hal.executable @a", inside.apply(body)),
                region("hal.executable @b", inside.apply(g)));
    Run run =
        open(
            mlir("a", module.apply(f))
                + mlir("b", f.replace("old", "new"))
                + mlir("b", g)
                + mlir("c", module.apply(f.replace("old", "new"))));
    assertThat(verdicts(run))
        .containsExactly("a ?", "b a/v/builtin.module/f y", "b b/v/builtin.module/f n", "c n");
    assertThat(run.onlyUnits("a"::equals).steps()).hasSize(3);
  }

  @Test
  void anAliasCountsByWhatItStandsFor() {
    String use = region("module", region("func.func @f()", "x.apply #map"));
    Run run =
        open(
            mlir("a", "#map = m<1>\n" + use)
                + mlir("b", "#map1 = m<1>\n" + use.replace("#map", "#map1"))
                + mlir("c", "#map1 = m<2>\n" + use.replace("#map", "#map1")));
    assertThat(verdicts(run)).containsExactly("a ?", "b n", "c y");
    assertThat(run.change(run.steps().get(2)).orElseThrow().unified("", "", false))
        .contains("-    x.apply m<1>\n+    x.apply m<2>\n");
  }

  @Test
  void anEmptyOrMissingFileOfTvmIsNoEmptyProgram() {
    Map.of(
            "000_a.py",
            "x = 1\n",
            "001_b.py",
            "",
            "002_c.py",
            "x = 2\n",
            "004_e.py",
            "x = 2\n",
            "005_f.py",
            "x = 3\n")
        .forEach((name, text) -> write("tvm/" + name, text));
    Run run = open(temporary.resolve("tvm"));
    assertThat(verdicts(run)).containsExactly("a ?", "b ?", "c ?", "e n", "f y");
    assertThat(run.steps().get(1).note()).get().asString().contains("failed to print");
    assertThat(run.notices()).containsExactly("there is no file for step 3");
  }

  @Test
  void dumpsOfSingleUnitsAreNotComparedWithEachOther() {
    List<String> texts =
        List.of(define("f", "  a"), define("g", "  b"), define("f", "  a"), define("g", "  c"));
    IntStream.range(0, 4)
        .forEach(i -> write("copy/00" + i + "_" + (i < 2 ? "one" : "two") + ".ll", texts.get(i)));
    Run run = open(temporary.resolve("copy"));
    assertThat(verdicts(run)).containsExactly("one f ?", "one g ?", "two f n", "two g y");
    assertThat(run.notices()).singleElement().asString().contains(".flipbook");
  }

  @Test
  void aSearchThatStartsWithAnyTextFindsTheSameLines() {
    Run run =
        open(
            llvm("A on f", define("f", "  a"))
                + llvm("B on f", define("f", "  mul", "  " + "x".repeat(200_000))));
    for (String regex : List.of(".*mul.*", "(?i).*?MUL", ".*nothing|mul")) {
      assertThat(run.find(Pattern.compile(regex)).flatMap(found -> found.appeared().stream()))
          .map(Finding.Match::line)
          .containsExactly("  mul");
    }
  }

  @Test
  void aDumpOfTheWholeModuleDoesNotTellNamesakesApart() {
    String function = "    func.func @f() {\n      return\n    }\n  }\n";
    String module = "module {\n  module @a {\n" + function + "  module @b {\n" + function + "}\n";
    String header = "// -----// IR Dump %s CSE (cse) ('func.func' operation: @f) //----- //\n";
    Run run = open(header.formatted("Before") + module + header.formatted("After") + module);
    assertThat(run.steps().get(0).note()).contains("the log does not tell which f this is");
    assertThat(run.onlyUnits("a/f"::equals).steps()).hasSize(1);
  }
}
