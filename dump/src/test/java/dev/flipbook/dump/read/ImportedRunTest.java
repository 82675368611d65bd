package dev.flipbook.dump.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.flipbook.pipeline.InputException;
import dev.flipbook.testing.Checkout;
import dev.flipbook.testing.Installed;
import dev.flipbook.testing.Shell;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Reads what the real tools print. */
class ImportedRunTest {

  private static final String MLIR_PASSES =
      "-pass-pipeline=builtin.module(func.func(cse,canonicalize),symbol-dce)";

  @TempDir Path temporary;
  private final List<Run> opened = new ArrayList<>();

  @AfterEach
  void closeRuns() {
    opened.forEach(Run::close);
  }

  private String print(String tool, String flags) {
    List<String> command =
        new ArrayList<>(List.of(Installed.program(tool).toString(), "-o", "out"));
    command.add(
        Checkout.path("examples/sample." + (tool.startsWith("mlir") ? "mlir" : "ll")).toString());
    command.addAll(List.of(flags.split(" ")));
    return Shell.in(temporary).run(command).err();
  }

  private Run open(Path path) {
    opened.add(Run.open(path));
    return opened.get(opened.size() - 1);
  }

  private Run open(byte[] log) throws IOException {
    return open(Files.write(temporary.resolve("log" + opened.size()), log));
  }

  private Run open(String log) throws IOException {
    return open(log.getBytes(UTF_8));
  }

  private static List<String> changers(Run run) {
    return run.steps().stream()
        .filter(step -> run.changed(step).orElse(false) && step.note().isEmpty())
        .map(step -> (step.name() + " on " + step.unit()).strip())
        .toList();
  }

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

  @Test
  void readsMlirInEachScope() throws IOException {
    String flags = MLIR_PASSES + " -mlir-disable-threading -mlir-print-ir-after-all";
    Run run = open(print("mlir-opt-22", flags));
    assertThat(changers(run)).containsExactly("canonicalize on g", "symbol-dce on");
    assertThat(run.changed(run.steps().get(0))).isEmpty();
    assertThat(changers(open(print("mlir-opt-22", flags).replace("\n", " \n"))))
        .isEqualTo(changers(run));
    assertThat(run.change(run.select("SymbolDCE").get(0)).orElseThrow().removed()).isEqualTo(3);

    Run scoped =
        open(
            print("mlir-opt-22", flags + " -mlir-print-ir-before-all -mlir-print-ir-module-scope"));
    assertThat(changers(scoped)).containsExactly("cse on f", "canonicalize on g", "symbol-dce on");

    print("mlir-opt-22", flags + " -mlir-print-ir-tree-dir=tree");
    Run tree = open(temporary.resolve("tree"));
    assertThat(changers(tree)).isEqualTo(changers(run));
    assertThat(tree.compare(scoped, List.of()).step()).isEmpty();
  }

  @Test
  void readsGzipCrlfAndUtf16() throws IOException {
    String log = print("opt-22", "-O1 -print-after-all");
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write(log.getBytes(UTF_8));
    }
    Run plain = open(log);
    String windows = "\uFEFF" + log.replace("\n", "\r\n");
    for (Run run :
        List.of(
            open(packed.toByteArray()),
            open(windows),
            open(windows.getBytes(StandardCharsets.UTF_16LE)))) {
      assertThat(run.steps()).hasSameSizeAs(plain.steps());
      assertThat(run.compare(plain, List.of()).step()).isEmpty();
    }
    assertThat(open(Arrays.copyOf(packed.toByteArray(), packed.size() / 2)).notices())
        .contains("the gzip stream is cut off");
  }

  @Test
  void colourCodesLoseNoStepAndChangeNoLine() throws IOException {
    for (String log :
        List.of(
            print("opt-22", "-O1 -print-after-all"),
            print("mlir-opt-22", MLIR_PASSES + " -mlir-print-ir-after-all"))) {
      Run plain = open(log);
      RunStep last = plain.steps().get(plain.steps().size() - 1);
      int lastHeader = log.lastIndexOf('\n', log.lastIndexOf("IR Dump")) + 1;
      String everyLine = log.replaceAll("(?m)^.+$", "\033[1;38;5;2m$0\033(B\033[m");
      for (Run run :
          List.of(
              open(everyLine),
              open(("\uFEFF" + everyLine).getBytes(StandardCharsets.UTF_16LE)),
              open(log.replace("IR Dump", "\033[01;31m\033[KIR Dump\033[m\033[K")),
              open(new StringBuilder(log).insert(lastHeader, "\033[0m").toString()),
              open("a broken code: \033[1\n" + log))) {
        assertThat(run.steps()).hasSameSizeAs(plain.steps());
        assertThat(run.compare(plain, List.of()).step()).isEmpty();
        assertThat(run.textAfter(run.steps().get(run.steps().size() - 1)))
            .isEqualTo(plain.textAfter(last));
        assertThat(run.notices()).isEmpty();
      }
    }
  }

  @Test
  void aCutLogKeepsItsWholeStepsAndSaysSo() throws IOException {
    String log = print("opt-22", "-passes=sroa -print-after=sroa");
    int last = log.lastIndexOf("; *** IR Dump");
    for (int cut = last + 3; cut < log.lastIndexOf('}'); cut++) {
      Run run = open(log.substring(0, cut));
      assertThat(run.steps()).map(RunStep::unit).containsExactly("triple", "sum", "even", "odd");
      assertThat(run.notices()).singleElement().asString().contains("cut off");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          *** IR Dump After Require<a::B, c> on f ***                        | Require<a::B, c> | false
          *** IR Dump After Work on loops (work) ***define void @f() {       | work             | false
          // *** IR Dump After CSE ***                                       | CSE              | false
          // -----// IR Dump After CanonicalizerPass: canon{a=1} //----- //  | canon            | false
          // -----// IR Dump After CSE Failed (cse) //----- //               | cse              | true
          """)
  void readsTheHeadersOfOtherVersions(String header, String pass, boolean failed)
      throws IOException {
    String start =
        header.startsWith("//")
            ? "func.func @f() {\n"
            : header.endsWith("{") ? "" : "define void @f() {\n";
    RunStep step = open(header + "\n" + start + "}\n").steps().get(0);
    assertThat(List.of(step.name(), step.unit())).containsExactly(pass, "f");
    assertThat(step.failure().isPresent()).isEqualTo(failed);
  }

  @Test
  void readsTvmDirectories() throws IOException {
    String script =
        """
        @I.ir_module
        class Module:
            @T.prim_func
            def add(A: T.Buffer((8,), "float32")):
                A[0] = A[0] + 0

            @T.prim_func
            def main():
                T.evaluate(0)
        """;
    Files.writeString(temporary.resolve("999_tir.Flatten.py"), script);
    Files.writeString(temporary.resolve("1000_tir.Simplify.PY"), script.replace(" + 0", ""));
    Run run = open(temporary);
    assertThat(run.units()).containsExactly("add", "main");
    assertThat(changers(run)).containsExactly("tir.Simplify on");
    assertThat(changers(run.onlyUnits("main"::equals))).isEmpty();
  }

  @Test
  void whatIsNoRunGetsTheListOfWhatIs() {
    assertThatThrownBy(() -> open(temporary)).hasMessageContaining("TVM");
    Map.of(
            "",
            "is empty",
            "\0".repeat(64),
            "is a binary file",
            "int main() {}\n",
            "has no line such as")
        .forEach(
            (content, cause) ->
                assertThatThrownBy(() -> open(content))
                    .isInstanceOf(InputException.class)
                    .hasMessageContainingAll(cause, "-print-after-all"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2026-01-31T09:15:02.1234567Z ",
        "[2026-01-31T09:15:02.123Z] ",
        "[09:15:02] ",
        "2026-01-31 09:15:02,123+01:00 ",
        "\r"
      })
  void aLogFromCiOrWithLoneReturnsReadsAsThePlainOne(String mark) throws IOException {
    for (String log :
        List.of(
            print("opt-22", "-O1 -print-after-all"),
            print("mlir-opt-22", MLIR_PASSES + " -mlir-print-ir-after-all"))) {
      Run plain = open(log);
      Run saved =
          open(
              mark.equals("\r")
                  ? log.replace('\n', '\r')
                  : "\uFEFF" + log.stripTrailing().replaceAll("(?m)^", mark));
      assertThat(saved.steps().stream().map(saved::textAfter))
          .containsExactlyElementsOf(plain.steps().stream().map(plain::textAfter).toList());
      assertThat(saved.notices()).isEmpty();
    }
  }

  private static List<String> code(String text) {
    return text.lines().filter(line -> !line.isBlank()).toList();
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
  void aLogOfDiffsSaysThatItCannotBeRead() throws IOException {
    Installed.program("diff");
    assertThat(open(print("opt-22", "-passes=instcombine -print-changed=diff")).notices())
        .anyMatch(notice -> notice.contains("-print-changed=diff"));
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
  void aLineMayBeLongerThanTheBuffer() throws IOException {
    String function = "define void @f() {\n  ; " + "x".repeat(600_000) + "\n}\n";
    Run run = open("; *** IR Dump After P on f ***\n" + function);
    assertThat(run.textAfter(run.steps().get(0))).contains(function);
  }

  private Run openFile(String name, String text) throws IOException {
    Path directory = Files.createTempDirectory(temporary, "dumps");
    Files.writeString(directory.resolve(name), text);
    return open(directory);
  }

  private static String textOf(Run run, String unit) {
    return run.onlyUnits(unit::equals).textAfter(run.steps().get(0)).orElseThrow();
  }

  @Test
  void aPythonFunctionRunsFromItsDecoratorsToItsLastLine() throws IOException {
    String first =
        "    @T.prim_func\n    @other\n    def f(\n        a,\n    ):\n        x = 1\n\n        def inner():\n            pass\n";
    String second = "    def g():\n        pass\n";
    Run run =
        openFile("000_p.py", "class Module:\n    size = 1\n" + first + second + "# metadata\n");
    assertThat(run.units()).containsExactly("f", "g");
    assertThat(List.of(textOf(run, "f"), textOf(run, "g"))).containsExactly(first, second);
  }

  @Test
  void functionsAreFoundInFilesOfLlvmAndMlir() throws IOException {
    String function = "define void @\"a b\"() {\n  ret void\n}\n";
    assertThat(textOf(openFile("000_p.ll", "@g = global i32 0\n" + function + "!0 = !{}\n"), "a b"))
        .isEqualTo(function);
    assertThat(openFile("000_p.mlir", "module {\n  func.func @f() {\n    return\n  }\n}\n").units())
        .containsExactly("f");
  }

  @Test
  void aFunctionOfMlirIsIndentedAsTheDumpThatItIsComparedWith() throws IOException {
    Run run =
        open(
            print(
                "mlir-opt-22", MLIR_PASSES + " -mlir-disable-threading -mlir-print-ir-after-all"));
    RunStep last = run.select("symbol-dce").get(0);
    assertThat(code(run.textBefore(last).orElseThrow()))
        .containsSubsequence(code(Files.readString(temporary.resolve("out"))));
    assertThat(run.onlyUnits("g"::equals).change(last).orElseThrow().isEmpty()).isTrue();
  }

  @Test
  void withOnlyDumpsBeforeAPassTheNextDumpShowsWhatItDid() throws IOException {
    String passes =
        "-passes=function(sroa,instcombine,simplifycfg),globalopt,verify -print-before-all";
    Run before = open(print("opt-22", passes));
    Run both = open(print("opt-22", passes + " -print-after-all"));
    for (String pass : List.of("SROAPass", "InstCombinePass", "SimplifyCFGPass")) {
      assertThat(
              before.select(pass).stream()
                  .map(step -> before.textAfter(step).map(ImportedRunTest::code)))
          .containsExactlyElementsOf(
              both.select(pass).stream()
                  .map(step -> both.textAfter(step).map(ImportedRunTest::code))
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

  @Test
  void aLogFromAWebPageLosesNoStepToItsSpaces() throws IOException {
    String log = print("opt-22", "-passes=sroa -print-after=sroa").replace("\n}", " ; ¢ é\n}");
    Run plain = open(log);
    Run pasted = open(log.replace(' ', '\u00a0'));
    assertThat(pasted.steps().stream().map(pasted::textAfter))
        .isNotEmpty()
        .containsExactlyElementsOf(plain.steps().stream().map(plain::textAfter).toList());
  }
}
