package dev.flipbook.dump.read;

import static org.assertj.core.api.Assertions.assertThat;

import dev.flipbook.testing.Checkout;
import dev.flipbook.testing.Installed;
import dev.flipbook.text.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The cases in {@code resources/logs}, each of which invites a wrong reading. Those in the folders
 * go, kotlin, scala and spark are what Go 1.26, Kotlin 2.4, Scala 2.13 and 3, and Spark 3.5
 * printed.
 */
class CollectedLogsTest extends Logs {
  private static final Path CASES = Checkout.path("read/src/test/resources/logs");

  private Run openCase(String name) {
    return open(CASES.resolve(name));
  }

  /** Runs a tool on a file of a case, which stands for the word FILE. */
  private String run(String command, String file) {
    return tool(
        command.replace(
            "FILE",
            write(Path.of(file).getFileName().toString(), TextFiles.read(CASES.resolve(file)))
                .getFileName()
                .toString()));
  }

  private Run gcc(String flags, String file) throws IOException {
    Path dumps = Files.createTempDirectory(temporary, "dumps");
    run("gcc -O2 -c FILE -o out.o -dumpdir " + dumps.getFileName() + "/ " + flags, file);
    return open(dumps);
  }

  /** Returns for each step its pass, and its counts of lines or its verdict. */
  private static List<String> outcomes(Run run) {
    return run.steps().stream()
        .map(
            step ->
                step.name()
                    + " "
                    + run.changed(step)
                        .map(
                            changed ->
                                changed
                                    ? run.change(step)
                                        .map(lines -> "+" + lines.added() + " -" + lines.removed())
                                        .orElse("y")
                                    : "n")
                        .orElse("?"))
        .toList();
  }

  private static List<String> unitsOf(Run run, String pass) {
    return run.steps().stream()
        .filter(step -> step.name().equals(pass))
        .map(RunStep::unit)
        .toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          llc-slot-indexes/log                         | stack-coloring f n                 |
          llvm-legacy-loop/log                         | Simplify the CFG spin ?            |
          llvm-module-pass-blamed/log                  | NoOpModulePass ?                   |
          llvm-old-loop-header/log                     | IndVarSimplifyPass loop for.body in function total y |
          llvm-pass-numbers/log2                       | InstCombinePass total ?            |
          llvm-two-files/log                           | ForceFunctionAttrsPass ?           | more than one input
          mlir-nested-module/log                       | cse right n                        |
          mlir-stale-tree/tree                         | canonicalize ?                     | share a number
          mlir-unnamed-ops/log                         | third n                            |
          rustc-interleaved/log.gz                     | Annotation2MetadataPass ?          | threads
          """)
  void aStepHasItsVerdict(String name, String verdict, @Nullable String notice) {
    Run run = openCase(name);
    assertThat(verdicts(run)).contains(verdict);
    assertThat(run.notices().stream().findFirst().orElse("none"))
        .contains(notice == null ? "none" : notice);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          gcc-unset-asm-name/dumps                    | omplower ?, omplower ?, omplower ?, lower +2 -0, lower +2 -0, lower +2 -0
          llvm-changed-and-after-all/log              | InstCombinePass +1 -2
          llvm-print-changed-diff/log                 | InstCombinePass +6 -7
          mlir-alias-noise/log                        | cse ?, cse n, cse n, cse n
          mlir-alias-noise/log--mlir-print-debuginfo  | cse ?, cse n, cse n, cse n
          mlir-alias-noise/log--mlir-print-op-generic | cse ?, cse n, cse n, cse n
          mlir-before-all-after-change/log            | symbol-dce +0 -3, cse ?
          mlir-inner-module-first/log                 | symbol-dce ?, cse +2 -3, symbol-dce n, canonicalize +3 -5, cse n
          mlir-nested-module-spelling/log             | cse ?, cse n, cse n
          numbered-two-digits/run                     | source ?, SymbolDCE +0 -1
          prefixed-numbered-files/dumps               | Inliner ?, CSE +0 -1
          rust-mir/mir_dump                           | GVN +3 -3, CopyProp +1 -4
          scalac-unchanged/log                        | parser ?, namer n, typer +1 -1
          spark-plan-change/log                       | FoldOne +1 -1, DropFilter +1 -2
          xla-names/dumps                             | algsimp +1 -3
          go/dumps                                    | build ?, number lines +3 -3, early phielim and copyelim +4 -7, early deadcode +1 -1, short circuit n, decompose user n, pre-opt deadcode n, opt n
          kotlin/dumps                                | ConstEvaluationLowering +1 -3, ForLoopsLowering n
          kotlin/log                                  | ConstEvaluationLowering +1 -3, ForLoopsLowering n
          scala/2.log                                 | parser ?, parser ?, namer n, namer n, typer +3 -3, typer +4 -3
          scala/3.log                                 | parser ?, parser ?, typer +3 -2, typer +3 -2, posttyper +4 -1, posttyper +4 -1, pickler n, pickler n
          """)
  void aRunReadsTheSameHoweverItWasSaved(String name, String outcomes) throws IOException {
    Run plain = openCase(name);
    assertThat(String.join(", ", outcomes(plain))).isEqualTo(outcomes);
    assertThat(plain.notices()).isEmpty();
    for (UnaryOperator<String> saving : SAVINGS) {
      Run other = open(savedAgain(CASES.resolve(name), saving));
      assertThat(verdicts(other)).isEqualTo(verdicts(plain));
      assertThat(outcomes(other)).isEqualTo(outcomes(plain));
      assertThat(other.notices()).isEmpty();
    }
  }

  /** Spark prints only the rules that changed the plan, though its text need not show how. */
  @Test
  void sparksLogHasBothSidesOfEachRule() {
    Run run = openCase("spark/log");
    assertThat(run.notices()).isEmpty();
    assertThat(outcomes(run))
        .endsWith("ResolveTimeZone +0 -0", "ConstantFolding +2 -2", "PruneFilters +1 -2");
    assertThat(run.textBefore(run.select("PruneFilters").get(0)))
        .isEqualTo(run.textAfter(run.select("ConstantFolding").get(0)));
  }

  @Test
  void gosLogHasValuesAndBlocks() throws IOException {
    Run run = openCase("go/log");
    assertThat(run.notices()).isEmpty();
    assertThat(run.steps())
        .hasSize(
            (int)
                TextFiles.read(CASES.resolve("go/log"))
                    .lines()
                    .filter(line -> line.matches("  pass .* begin|genssa F"))
                    .count());
    assertThat(findings(run, "Lsh64")).startsWith("middle opt");
    assertThat(run.flowChanged(run.select("early deadcode").get(0))).contains(false);
    assertThat(run.onlySource("p.go", 5).textAfter(run.select("opt").get(0)).orElseThrow())
        .contains("Mul64")
        .doesNotContain("Less64");
    for (UnaryOperator<String> saving : SAVINGS) {
      assertThat(outcomes(open(savedAgain(CASES.resolve("go/log"), saving))))
          .isEqualTo(outcomes(run));
    }
  }

  @Test
  void aCallKeepsItsIdentityAndDebugRecordsAreNoChange() {
    Run calls =
        open(run(
                "clang-22 -O2 -S -emit-llvm FILE -o out.ll -mllvm -print-after-all",
                "llvm-call-result/in.c"))
            .onlyUnits("pick"::equals);
    RunStep first = calls.steps().get(0);
    assertThat(
            Pattern.compile("(%\\d+) = call ptr")
                .matcher(calls.textAfter(first).orElseThrow())
                .results()
                .map(call -> calls.history(first, call.group(1))))
        .hasSize(2)
        .allMatch(
            events ->
                events.stream()
                    .noneMatch(
                        event ->
                            event.kind() == ValueEvent.Kind.VANISHED
                                && event.step().orElseThrow().name().equals("SROAPass")));
    Run records =
        open(run(
                "clang-22 -g -O1 -S -emit-llvm FILE -o out.ll -mllvm -print-after-all",
                "llvm-debug-records/in.c"))
            .ignoringRenames();
    assertThat(
            records
                .change(records.select("SROAPass").get(0))
                .orElseThrow()
                .unified("", "", false)
                .lines())
        .noneMatch(line -> line.matches("[-+] *#dbg.*"));
  }

  @Test
  void dumpsMayComeBeforeTheirPass() {
    Run.Builder reader =
        Run.builder(CASES.resolve("header-before-dumps/log"))
            .header(Pattern.compile("^About to run: (?<pass>\\w+)"));
    assertThat(keep(reader.open()).notices()).singleElement().asString().contains("--dumps before");
    Run run = keep(reader.dumpsBefore(true).open());
    assertThat(outcomes(run)).containsExactly("fold +1 -1", "print ?");
    assertThat(run.notices()).isEmpty();
  }

  @Test
  void aPatternNamesTheFilesOfAnyDirectory() {
    write("d/fold-9.txt", "x = 1 + 2\n");
    write("d/dce-10.txt", "x = 3\n");
    write("d/notes.txt", "no dump\n");
    Run run =
        keep(
            Run.builder(temporary.resolve("d"))
                .files(Pattern.compile("(?<pass>\\w+)-(?<number>\\d+)"))
                .dumpsBefore(false)
                .open());
    assertThat(outcomes(run)).containsExactly("fold ?", "dce +1 -1");
    assertThat(run.notices()).singleElement().asString().endsWith(": notes.txt");
  }

  @Test
  void aLineThatIsNothingKnownIsCounted() {
    String log = TextFiles.read(CASES.resolve("llvm-print-changed-diff/log"));
    assertThat(
            open("a.c:1:2: warning: unused\n    1 | int x;\n      |     ^\n"
                    + log
                    + "1 warning generated.\n")
                .notices())
        .isEmpty();
    assertThat(open(log + "what is this\nand this\n").notices())
        .singleElement()
        .asString()
        .contains("2 lines", "what is this");
  }

  @Test
  void theOlderCasesOfLlvmAndMlir() {
    Run numbers = openCase("llvm-pass-numbers/log");
    assertThat(numbers.textAfter(numbers.select("LoopRotatePass").get(0)).orElseThrow())
        .doesNotContain("Running pass");
    assertThat(
            openCase("llvm-mask-hides-text/a.log")
                .compare(openCase("llvm-mask-hides-text/b.log"), List.of())
                .step())
        .isPresent();
    assertThat(verdicts(openCase("llvm-undefined-name/log").ignoringRenames()))
        .last()
        .asString()
        .endsWith(" y");
    Run loop = openCase("llvm-unnamed-loop-blocks/log");
    assertThat(loop.textBefore(loop.select("LoopRotatePass").get(0))).isEmpty();
    Run aliases = openCase("mlir-trailing-aliases/log");
    assertThat(aliases.textAfter(aliases.steps().get(0)).orElseThrow()).contains("#loc3 = ");
    assertThat(findings(openCase("mlir-inner-module-first/log"), "arith.muli"))
        .contains("cse")
        .doesNotContain("symbol-dce");
    assertThat(
            open("// -----// IR Dump After P (p) //----- //\ndev.image @img, arch = \"toy\" {\n}\n")
                .steps()
                .get(0)
                .unit())
        .isEqualTo("img");
  }

  @Test
  void aFunctionMayHaveAnyName() {
    Run run =
        open(
            run(
                "opt-22 -passes=instcombine -print-before-all -print-after-all -disable-output FILE",
                "llvm-odd-function-names/in.ll"));
    assertThat(unitsOf(run, "InstCombinePass"))
        .containsExactly(
            "\1-[Foo(Cat) bar:]",
            "main.(*T).Foo",
            "kfun:foo on bar (x)",
            "größe",
            "f(int, int)",
            "0");
    assertThat(run.units()).containsExactlyElementsOf(unitsOf(run, "InstCombinePass"));
  }

  @Test
  void numbersThatADumpDoesNotDefineProveNothing() {
    String opt =
        "opt-22 -passes=instcombine -print-before-all -print-after-all -disable-output FILE";
    Run call = open(run(opt, "llvm-numbers-hide-a-change/call.ll"));
    assertThat(verdicts(call)).containsExactly("InstCombinePass f ?");
    assertThat(call.blindSpot(call.steps().get(0)).orElseThrow()).contains("-print-module-scope");
    assertThat(
            verdicts(open(run(opt + " -print-module-scope", "llvm-numbers-hide-a-change/call.ll"))))
        .containsExactly("InstCombinePass f y");
    Comparison ranges =
        open(run(opt, "llvm-numbers-hide-a-change/range1.ll"))
            .compare(open(run(opt, "llvm-numbers-hide-a-change/range2.ll")), List.of());
    assertThat(ranges.doubt().orElseThrow()).contains("-print-module-scope");
  }

  @Test
  void whatChangesBetweenTwoDumpsIsNoWorkOfAPass() {
    String clang = "clang-22 -O2 -c FILE -o out.o -mllvm -print-module-scope -mllvm ";
    for (String option : List.of("-print-after-all", "-print-changed")) {
      Run run = open(run(clang + option, "llvm-module-scope-deletion/in.c"));
      assertThat(
              run.find(Pattern.compile("define.*@tri")).filter(found -> found.appeared().isEmpty()))
          .singleElement()
          .matches(found -> !found.isCertain());
    }
    Run filtered =
        open(
            run(
                clang + "-print-after-all -mllvm -filter-print-funcs=sum",
                "llvm-module-scope-deletion/in.c"));
    assertThat(filtered.onlyUnits("other"::equals).blame())
        .filteredOn(line -> line.line().contains("shl"))
        .singleElement()
        .matches(line -> !line.isCertain());
  }

  @Test
  void aModuleThatIsCutBetweenFunctionsLosesNone() {
    String log =
        run(
            "clang-22 -O2 -S -emit-llvm FILE -o out.ll -mllvm -print-after=globalopt",
            "llvm-module-scope-deletion/in.c");
    Run cut =
        open(log.substring(0, log.lastIndexOf("; Function Attrs", log.lastIndexOf("@other"))));
    assertThat(cut.notices()).singleElement().asString().contains("cut off");
    assertThat(findings(cut, "@other")).isEmpty();
    String bare =
        "; *** IR Dump After A on [module] ***\n; ModuleID = 'm'\n\ndefine void @f() {\n}\n";
    assertThat(verdicts(open(bare + "\ndefine void @g() {\n}\n" + bare)))
        .containsExactly("A ?", "A ?");
  }

  @Test
  void gccLosesNoFunction() throws IOException {
    Run usual = gcc("-fdump-tree-all", "gcc-lost-text/split.c");
    assertThat(unitsOf(usual, "fnsplit")).contains("report.part.0", "report");
    assertThat(findings(usual, "printf")).doesNotContain("fixup_cfg3");
    assertThat(unitsOf(gcc("-fdump-tree-all-gimple", "gcc-lost-text/split.c"), "optimized"))
        .isEqualTo(unitsOf(usual, "optimized"));
    assertThat(unitsOf(gcc("-fdump-rtl-all -fdump-unnumbered", "gcc-lost-text/split.c"), "final"))
        .isEqualTo(unitsOf(usual, "optimized"));
    Installed.program("g++");
    Run names = gcc("-fdump-tree-all", "gcc-lost-text/names.cpp");
    assertThat(unitsOf(names, "original")).hasSize(10).doesNotHaveDuplicates();
    assertThat(unitsOf(names, "gimple"))
        .hasSize(10)
        .containsExactlyInAnyOrderElementsOf(unitsOf(names, "omplower"));
    assertThat(
            openCase("gcc-unset-asm-name/dumps")
                .find(Pattern.compile("__printf_chk"))
                .flatMap(found -> found.appeared().stream()))
        .map(Finding.Match::unit)
        .contains("printf");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "struct s { int lane_1, lane_2; }; int f(struct s *p) { return p->lane_N; }",
        "struct s { int lane_1, lane_2; }; int f(struct s v) { return v.lane_N; }",
        "extern int lane_71, lane_72; void f(int x) { lane_7N = 7; }",
        "__attribute__((aligned(N * 64))) int f(void) { return 1; }"
      })
  void gccProgramsThatDifferAreNotAlike(String program) {
    List<Run> runs = new ArrayList<>();
    for (String n : List.of("1", "2")) {
      write(n + "/a.c", program.replace("N", n));
      tool("gcc -O2 -c " + n + "/a.c -o " + n + "/a.o -fdump-tree-optimized");
      runs.add(open(temporary.resolve(n)).ignoringRenames());
    }
    assertThat(runs.get(0).compare(runs.get(1), List.of()).step()).isPresent();
  }

  @Test
  void theFilesOfAnOlderCompileMakeNoChange() throws IOException {
    Files.createDirectories(temporary.resolve("d"));
    String gcc = "gcc -c FILE -o out.o -dumpdir d/ -fdump-tree-all ";
    run(gcc + "-O0", "gcc-stale-files/in.c");
    try (Stream<Path> files = Files.list(temporary.resolve("d"))) {
      for (Path file : files.toList()) {
        Files.setLastModifiedTime(
            file, FileTime.fromMillis(Files.getLastModifiedTime(file).toMillis() - 2000));
      }
    }
    run(gcc + "-O2", "gcc-stale-files/in.c");
    Run mixed = open(temporary.resolve("d"));
    assertThat(mixed.notices()).singleElement().asString().contains("older compile", "veclower");
    Run clean = gcc("-fdump-tree-all", "gcc-stale-files/in.c");
    assertThat(changers(mixed)).isEqualTo(changers(clean));
    assertThat(verdicts(mixed)).containsAll(verdicts(clean));
  }

  /** GCC closes the file of {@code original} last, however long the compile takes. */
  @Test
  void theFilesOfOneLongCompileAreNotStale() throws IOException {
    Files.createDirectories(temporary.resolve("d"));
    run("gcc -O2 -c FILE -o out.o -dumpdir d/ -fdump-tree-all", "gcc-stale-files/in.c");
    try (Stream<Path> files = Files.list(temporary.resolve("d"))) {
      for (Path file :
          files
              .filter(each -> each.toString().matches(".*(original|[12]\\d\\dt\\.\\w+)"))
              .toList()) {
        Files.setLastModifiedTime(
            file, FileTime.fromMillis(Files.getLastModifiedTime(file).toMillis() + 4000));
      }
    }
    assertThat(open(temporary.resolve("d")).notices()).isEmpty();
  }
}
