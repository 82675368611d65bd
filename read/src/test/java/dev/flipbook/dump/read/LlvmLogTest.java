package dev.flipbook.dump.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.flipbook.testing.Installed;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Reads what {@code opt} and {@code llc} print. */
class LlvmLogTest extends Logs {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "-print-after-all",
        "-print-before-all",
        "-print-changed",
        "-print-after-all -print-module-scope",
        "-print-before-all -print-after-all",
        "-print-after-all -pass-remarks=.* -pass-remarks-missed=.*"
      })
  void findsThePassThatRemovedACall(String flags) throws IOException {
    Run run = open(print("opt-22", "-O2 " + flags));
    assertThat(
            run.find(Pattern.compile("call.*@triple")).filter(found -> found.appeared().isEmpty()))
        .map(found -> found.step().name() + " " + found.vanished().get(0).unit())
        .containsExactly("InlinerPass sum");
    assertThat(run.notices()).isEmpty();
    assertThat(run.steps()).map(RunStep::unit).contains("twice on top", "(twice on top)");
  }

  /** The headers are as clang 14 prints them. */
  @Test
  void aLoopThatNamesNoFunctionIsInThatOfTheStepBefore() {
    Run run =
        open(
            """
            *** IR Dump After LCSSAPass on f omitted because no change ***
            *** IR Dump After LICMPass on Loop at depth 1 containing: %5<header><latch><exiting> omitted because no change ***
            *** IR Pass LoopDeletionPass invalidated ***
            """);
    assertThat(run.onlyUnits("f"::equals).steps())
        .map(RunStep::name)
        .containsExactly("LCSSAPass", "LICMPass", "LoopDeletionPass");
  }

  @Test
  void agreesWithLlvmOnWhichStepsChangedTheIr() throws IOException {
    List<String> saidByLlvm =
        print("opt-22", "-O2 -print-changed=quiet")
            .lines()
            .filter(line -> line.startsWith("*** IR Dump After "))
            .map(line -> line.replaceAll("\\*\\*\\* IR Dump After | \\*\\*\\*| \\[module]", ""))
            .toList();
    Run paired = open(print("opt-22", "-O2 -print-before-all -print-after-all -pass-remarks=.*"));
    // LLVM names a loop or a component as the pass left it here, and as the pass found it
    // elsewhere.
    assertThat(changers(paired))
        .hasSizeGreaterThan(50)
        .map(step -> step.split(" ", 2)[0])
        .isEqualTo(saidByLlvm.stream().map(step -> step.split(" ", 2)[0]).toList());

    Run afterOnly = open(print("opt-22", "-O2 -print-after-all"));
    assertThat(changers(afterOnly)).isSubsetOf(changers(paired)).hasSize(saidByLlvm.size() - 1);
    assertThat(afterOnly.onlyUnits("sum"::equals).select("SimplifyCFGPass#5").get(0).note())
        .get()
        .asString()
        .contains("loop passes");
    assertThat(afterOnly.find(Pattern.compile("^head:")))
        .last()
        .extracting(found -> found.step().name())
        .isEqualTo("LoopRotatePass");

    print("opt-22", "-O2 -print-after-all -ir-dump-directory=dumps");
    assertThat(open(temporary.resolve("dumps")).compare(paired, List.of()).step()).isEmpty();
  }

  @Test
  void readsMachinePasses() throws IOException {
    Run run = open(print("llc-22", "-mtriple=x86_64 -print-after-all")).onlyUnits("sum"::equals);
    assertThat(run.find(Pattern.compile("= COPY ")))
        .last()
        .extracting(found -> found.step().name())
        .isEqualTo("postrapseudos");
    assertThat(run.textAfter(run.select("X86 DAG->DAG Instruction Selection").get(0)))
        .get()
        .asString()
        .startsWith("# Machine code for function sum:");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"-print-after-all", "-print-after-all -print-module-scope", "-print-changed"})
  void theLastTextIsTheModuleThatLlvmWrote(String flags) throws IOException {
    Run run =
        open(
            print(
                    "opt-22",
                    "-S -passes=function(sroa,instcombine),globalopt -pass-remarks=.* " + flags)
                + "warning: not IR\n");
    RunStep last = run.select("GlobalOptPass").get(0);
    assertThat(code(run.textAfter(last).orElseThrow()))
        .isEqualTo(code(Files.readString(temporary.resolve("out"))));
  }

  @Test
  void aStepThatLlvmCallsUnchangedHasTheTextOfTheOneBefore() throws IOException {
    Run run =
        open(
            print(
                "opt-22",
                "-passes=function(instcombine,instcombine),globalopt,globalopt -print-changed"));
    for (String pass : List.of("InstCombinePass", "GlobalOptPass")) {
      List<RunStep> both =
          run.select(pass).stream()
              .filter(step -> Set.of("", "sum").contains(step.unit()))
              .toList();
      assertThat(both).map(step -> run.changed(step).orElseThrow()).containsExactly(true, false);
      assertThat(run.textBefore(both.get(1))).isPresent().isEqualTo(run.textAfter(both.get(0)));
    }
  }

  @Test
  void aLogThatEndsInsideAPassBlamesIt() throws IOException {
    String log = print("opt-22", "-passes=sroa -print-before=sroa -print-after=sroa");
    assertThat(open(log).steps()).allMatch(step -> step.failure().isEmpty());
    assertThat(open(log.substring(0, log.lastIndexOf("; *** IR Dump After"))).steps())
        .last()
        .extracting(step -> step.failure().orElseThrow())
        .isEqualTo("the log ends inside this pass");
  }

  @Test
  void aLogOfDiffsHasTheChangesOfALogOfDumps() {
    Installed.program("diff");
    String passes =
        "-passes=function(sroa,instcombine),inline,function(simplifycfg) -print-changed=";
    Run diffs = open(print("opt-22", passes + "cdiff"));
    Run dumps = open(print("opt-22", passes.replace("changed=", "changed")));
    assertThat(changers(diffs)).isNotEmpty().isEqualTo(changers(dumps));
    assertThat(findings(diffs, "call.*@triple"))
        .isEqualTo(findings(dumps, "call.*@triple"))
        .contains("InlinerPass");
    assertThat(diffs.units()).contains("sum", "triple");
  }

  @Test
  void runsInDifferentScopesAreComparedByTheirFunctions() throws IOException {
    String flags = "-passes=instcombine -print-after=instcombine";
    Run scoped = open(print("opt-22", flags + " -print-module-scope"));
    Run edited = open(print("opt-22", flags).replace("@even(", "@even(i1 %extra, "));
    assertThat(open(print("opt-22", flags)).compare(scoped, List.of()).step()).isEmpty();
    assertThat(edited.compare(scoped, List.of()).step()).map(RunStep::unit).contains("even");
  }

  @Test
  void withOnlyDumpsBeforeAPassTheNextDumpShowsWhatItDid() throws IOException {
    String passes =
        "-passes=function(sroa,instcombine,simplifycfg),globalopt,verify -print-before-all";
    Run before = open(print("opt-22", passes));
    Run both = open(print("opt-22", passes + " -print-after-all"));
    for (String pass : List.of("SROAPass", "InstCombinePass", "SimplifyCFGPass")) {
      assertThat(before.select(pass).stream().map(step -> before.textAfter(step).map(Logs::code)))
          .containsExactlyElementsOf(
              both.select(pass).stream()
                  .map(step -> both.textAfter(step).map(Logs::code))
                  .toList());
    }
  }

  @Test
  void aFunctionIsConcernedByItsLoopsAndItsComponent() throws IOException {
    Run run = open(print("opt-22", "-O2 -print-after-all"));
    assertThat(run.onlyUnits("sum"::equals).steps())
        .map(RunStep::unit)
        .contains("(sum)")
        .anyMatch(unit -> unit.startsWith("loop "))
        .noneMatch(unit -> unit.contains("even"));
    assertThat(run.onlyUnits("odd"::equals).steps())
        .map(RunStep::unit)
        .anyMatch(unit -> unit.matches("\\((even, odd|odd, even)\\)"));
    assertThatThrownBy(() -> run.select("instcombine"))
        .hasMessageContaining("did you mean 'InstCombinePass'");
    assertThat(run.find(Pattern.compile("call.*@triple")).map(Finding::isFirstSight))
        .containsExactly(true, false, false);
  }
}
